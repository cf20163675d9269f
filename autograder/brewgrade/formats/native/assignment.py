"""Reads a course of our own format into assignments."""

import ast
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from brewgrade.checks.lines import lines_of
from brewgrade.digests import digest_of_all
from brewgrade.formats.native.built import read_built
from brewgrade.formats.native.excerpts import needed_for
from brewgrade.formats.native.files import data_files, digest_of_files, files_under
from brewgrade.formats.native.layout import Course, find_course
from brewgrade.formats.native.lesson import parse_cell
from brewgrade.limits import Limits
from brewgrade.model import Assignment, Cell, Execution, Origin, Question, Test
from brewgrade.sandbox.spec import Spec


def read(origin: Origin, names: Collection[str] | None = None) -> list[Assignment]:
    """Assignments that `names` leaves out are read without their tests, which is quicker."""
    course = find_course(Path(origin.path) if origin.path else None)
    return [
        read_assignment(course, name, origin)
        if names is None or name in names
        else replace(course.assignment(name), origin=origin)
        for name in course.names()
    ]


def read_assignment(course: Course, name: str, origin: Origin | None = None) -> Assignment:
    settings, outline = course.settings, course.assignment(name)
    origin = origin or Origin("native", str(course.root))
    packages = tuple(filter(None, [course.package]))
    sandbox = Spec(
        _with_time_for(outline.questions, settings.limits).changed(origin.limits),
        preload=settings.modules,
        warm_up=settings.warm_up,
        packages=packages,
        private=(course.reference, course.root / "solutions"),
    )
    execution = Execution(
        sandbox,
        files=data_files(course, name),
        solution=tuple(each.cell for each in read_built(course.solution_path(name)).cells),
        import_from=(course.root, course.public),
        requirements=settings.requirements,
    )
    shared = [_digest_of(folder) for folder in (course.reference, *packages)]
    basis = digest_of_all([*shared, _digest_of_shared_files(course, outline)])
    solutions = standalone_answers(execution.solution)
    questions = tuple(
        replace(
            question,
            basis=basis,
            test=_test(course, name, question.name),
            solution=solutions[question.name],
            mistakes=course.answers(name, question.name, question.kind).mistakes,
        )
        for question in outline.questions
    )
    return replace(outline, questions=questions, origin=origin, execution=execution)


def _test(course: Course, assignment: str, question: str) -> Test:
    path = course.test_path(assignment, question)
    return Test(course.test_source(assignment, question), question, str(path))


def _with_time_for(questions: Sequence[Question], limits: Limits) -> Limits:
    """A question's own time limit holds for its cell too, where a value or a model is made."""
    seconds = [question.case_seconds or 0 for question in questions]
    return replace(
        limits,
        statement_seconds=max([limits.statement_seconds, *seconds]),
        cells_seconds=limits.cells_seconds + 2 * sum(seconds),
        submission_seconds=limits.submission_seconds + 10 * sum(seconds),
    )


def standalone_answers(solved: Sequence[Cell]) -> dict[str, str]:
    """For each question, its model answer with all the earlier statements that it needs."""
    texts: dict[ast.stmt, str] = {}
    answers = {}
    for cell in (cell for cell in solved if cell.kind == "code" and not cell.skipped):
        lines = cell.source.split("\n")
        for node in parse_cell(cell.source):
            span = lines_of(node)
            text = "\n".join(lines[span.start : span.stop])
            is_alone = isinstance(node, ast.FunctionDef) or not (";" in text or text[0] in "%!")
            texts[node] = text if is_alone else ast.unparse(node)
        if cell.question:
            needed = needed_for([cell.question], list(texts))
            answers[cell.question] = "\n".join(texts[node] for node in needed)
    return answers


def _digest_of_shared_files(course: Course, outline: Assignment) -> str:
    """A digest of the assignment's files that any test may read, such as its data."""
    folders = ("tests", "built_tests", "answers")
    own = {f"{folder}/{q.name}.py" for q in outline.questions for folder in folders}
    own |= {"lesson.py", "lesson.ipynb", "solution.ipynb", "written.toml", "quiz.py"}
    files = files_under(course.folder(outline.name), course.folder(outline.name))
    return digest_of_files({name: data for name, data in files.items() if name not in own})


@cache
def _digest_of(folder: Path) -> str:
    return digest_of_files(files_under(folder, folder))
