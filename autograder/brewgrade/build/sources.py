"""The built files that are committed: both notebooks of each assignment, and its tests."""

from collections.abc import Sequence
from pathlib import Path

from brewgrade.build.notebook_pair import Marking, NotebookPair
from brewgrade.build.public_tests import public_test, read_cases
from brewgrade.digests import digest_of_all
from brewgrade.formats.native import Course
from brewgrade.formats.native.assignment import standalone_answers
from brewgrade.formats.native.built import parse_built, read_built
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.files import (
    data_files,
    digest_of_files,
    files_under,
    package_files,
    with_unix_lines,
)
from brewgrade.formats.native.layout import BUNDLED, read_points
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.formats.native.parts import read_parts
from brewgrade.formats.native.source import SourceFile, read_text
from brewgrade.grading.known_answers import symptoms_of
from brewgrade.grading.light_otter import light_otter
from brewgrade.model import Assignment, Execution, Question, Test


def write_built_files(course: Course, assignment: str) -> dict[str, Marking]:
    """Returns how each question is marked, in the lesson's order."""
    if not (build := _build(course, assignment, may_run=course.root != BUNDLED)):
        return {}
    files, markings = build
    for path in _out_of_date(course, assignment, files):
        if path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[path])
        else:
            path.unlink()
    return markings


def summary(course: Course, name: str, markings: dict[str, Marking]) -> list[str]:
    """What the build made of each question, unless the author's own files have settled them all."""
    if not any(marking.test or marking.kind in ("figure", "code") for marking in markings.values()):
        return []
    assignment = course.assignment(name)
    points = {each.name: each.points for each in assignment.questions}
    points |= {each.name: each.points for each in assignment.written}
    width = max(map(len, markings))
    lines = []
    for question, marking in markings.items():
        how = f"{marking.kind}, marked by eye" if marking.is_by_eye else marking.kind
        lines.append(f"{question:{width}} {points[question]:4g}  {how}. {marking.note}".rstrip())
    return lines


def stale_files(course: Course, assignment: str) -> list[Path]:
    """The built files that a build would change. The lesson is not run to find that out."""
    if not (build := _build(course, assignment, may_run=False)):
        return [course.solution_path(assignment)]
    return _out_of_date(course, assignment, build[0])


def _out_of_date(course: Course, assignment: str, files: dict[Path, bytes]) -> list[Path]:
    folders = (course.public_tests(assignment), course.built_tests(assignment))
    present = {path for folder in folders for path in folder.glob("*.py")}
    changed = [
        path
        for path, content in files.items()
        if not path.exists() or with_unix_lines(path.read_bytes()) != content
    ]
    return changed + sorted(present - files.keys())


@light_otter()
def _build(
    course: Course, assignment: str, may_run: bool
) -> tuple[dict[Path, bytes], dict[str, Marking]] | None:
    """None if the lesson has changed since it was last run, and may not be run now."""
    lesson = read_parts(course, assignment)
    exercises = [cell for cell in lesson if isinstance(cell, ExerciseCell)]
    own = [each for each in exercises if course.has_own_test(assignment, each.name)]
    for exercise in own:
        path = course.test_path(assignment, exercise.name)
        read_cases(SourceFile(path))  # Its errors say more than those from running the file.
        if exercise.options.points not in (None, read_points(path, read_text(path))):
            raise exercise.error(f"Its points differ from those in {path}.")
    markings, details = {each: Marking(each.defines) for each in own}, {}
    if own != exercises:
        made_from = _digest_of_sources(course, assignment, lesson, own)
        if may_run:
            from brewgrade.build.question_kinds import run_and_decide

            markings = run_and_decide(course, assignment, lesson)
        elif not (markings := _as_last_run(course, assignment, exercises, made_from)):
            return None
        outcome = [[each.kind, digest_of_all([each.test])] for each in markings.values()]
        details = {"made_from": made_from, "exercises": outcome}
    pair = NotebookPair(course.folder(assignment), lesson, markings)
    solved = pair.render(solved=True, details=details)
    by_name = {cell.name: cell.marking for cell in pair.cells if cell.marking}
    files = {
        course.template_path(assignment): pair.render(solved=False),
        course.solution_path(assignment): solved,
    }
    return files | _test_files(course, assignment, by_name, solved), by_name


def _digest_of_sources(
    course: Course, assignment: str, lesson: Sequence[LessonCell], own: Sequence[ExerciseCell]
) -> str:
    code = [
        (cell.source, cell.options) if isinstance(cell, ExerciseCell) else (cell.role, cell.source)
        for cell in lesson
        if cell.kind == "code"
    ]
    folder = course.folder(assignment)
    files = data_files(course, assignment) | files_under(folder / "hidden", folder)
    names = [each.name for each in own]
    # The package counts only if the lesson mentions it.
    files |= package_files(course) if course.settings.package in repr(code) else {}
    return digest_of_files(files, repr((code, names)))


def _as_last_run(
    course: Course, assignment: str, exercises: Sequence[ExerciseCell], made_from: str
) -> dict[ExerciseCell, Marking]:
    """What the last build decided of each exercise. Empty if anything has changed since."""
    path = course.solution_path(assignment)
    details = read_built(path).details if path.exists() else {}
    if details.get("made_from") != made_from:
        return {}
    markings = {}
    for exercise, (kind, known) in zip(exercises, details["exercises"], strict=True):
        path = course.built_tests(assignment) / f"{exercise.name}.py"
        is_built = known != digest_of_all([""]) and path.exists()
        test = read_text(path) if is_built else ""
        if digest_of_all([test]) != known:
            return {}
        markings[exercise] = Marking(kind, test)
    return markings


def _test_files(
    course: Course, assignment: str, markings: dict[str, Marking], solved: bytes
) -> dict[Path, bytes]:
    """The tests that the build wrote, and the public part of every test."""
    tested = {name: marking for name, marking in markings.items() if not marking.is_by_eye}
    solutions = standalone_answers([each.cell for each in parse_built(solved).cells])
    files, questions = {}, []
    for name, marking in tested.items():
        path = course.test_path(assignment, name)
        if marking.test:
            files[path] = marking.test.encode()
        test = Test(marking.test or course.test_source(assignment, name), name, str(path))
        mistakes = course.answers(assignment, name, marking.kind).mistakes
        questions.append(Question(name, 0, test=test, solution=solutions[name], mistakes=mistakes))
    # The built notebooks do not exist yet, so this is as much as running a mistake needs.
    execution = Execution(
        files=data_files(course, assignment), import_from=(course.root, course.public)
    )
    outline = Assignment(assignment, assignment, tuple(questions), execution=execution)
    for question in questions:
        path = course.test_path(assignment, question.name)
        hints = {m: symptoms_of(outline, question, m, False) for m in question.mistakes}
        public = public_test(path, hints, tested[question.name].test or None)
        files[course.public_tests(assignment) / path.name] = public
    return files
