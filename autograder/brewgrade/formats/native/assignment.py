"""Reads a course of our own format into assignments."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from brewgrade.formats.native.files import files_under
from brewgrade.formats.native.layout import Course, find_course, read_points
from brewgrade.model import Assignment, Cell, Execution, Origin, Question, Test
from brewgrade.sandbox.spec import Spec


def read(origin: Origin, names: Collection[str] | None = None) -> list[Assignment]:
    course = find_course(Path(origin.path) if origin.path else None)
    return [
        read_assignment(course, name, origin)
        if names is None or name in names
        else replace(course.assignment(name), template=_template(course, name), origin=origin)
        for name in course.names()
    ]


def read_assignment(course: Course, name: str, origin: Origin | None = None) -> Assignment:
    settings, outline = course.settings, course.assignment(name)
    origin = origin or Origin("native", str(course.root))
    sandbox = Spec(
        settings.limits.changed(origin.limits),
        preload=settings.preload,
        heavy=settings.preload_if_imported,
        warm_up=settings.warm_up,
        packages=(course.package,),
        private=(course.reference, course.root / "solutions"),
    )
    execution = Execution(
        sandbox,
        solution=course.cells(course.solution_path(name)),
        import_from=(course.root, course.public),
        requirements=settings.requirements,
    )
    files = _digest(_digest_of(course.reference), _digest_of(course.package), _others(course, name))
    questions = tuple(
        replace(read_question(course, name, q.name), basis=files) for q in outline.questions
    )
    return replace(
        outline,
        questions=questions,
        template=_template(course, name),
        origin=origin,
        execution=execution,
    )


def _template(course: Course, name: str) -> tuple[Cell, ...]:
    path = course.template_path(name)
    setup, skipped = course.cells(path, "setup"), course.cells(path, "otter_ignore")
    names = (question.name for question in course.assignment(name).questions)
    answers = dict(zip(course.cells(path, "exercise"), names, strict=True))
    return tuple(
        replace(cell, role="answer", question=answers[cell])
        if cell in answers
        else replace(cell, role="setup" if cell in setup else "", skipped=cell in skipped)
        for cell in course.cells(path)
    )


def read_question(course: Course, assignment: str, name: str) -> Question:
    path = course.test_path(assignment, name)
    return Question(
        name,
        read_points(path),
        test=Test(course.test_source(assignment, name), name, str(path)),
        solution=_standalone(course, name),
        mistakes=course.answers(assignment, name).mistakes,
    )


def _standalone(course: Course, question: str) -> str:
    """The reference's function with its imports and the exercises that it calls, and no more."""
    exercise = course.exercise(question)
    earlier = [_standalone(course, name) for name in course.exercises_used_by(question)]
    return "\n\n".join([*earlier, *exercise.imports, exercise.solution])


def _others(course: Course, name: str) -> str:
    """A digest of the assignment's files that any test may read, such as its data."""
    own = {
        f"{folder}/{q.name}.py"
        for q in course.assignment(name).questions
        for folder in ("tests", "answers")
    }
    prose = {"lesson.py", "lesson.ipynb", "solution.ipynb", "written.toml"}
    files = files_under(course.folder(name), course.folder(name))
    return _digest(
        *((path, data) for path, data in sorted(files.items()) if path not in own | prose)
    )


@cache
def _digest_of(folder: Path) -> str:
    return _digest(*sorted(files_under(folder, folder).items()))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
