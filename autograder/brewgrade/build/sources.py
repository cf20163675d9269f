"""The built files that are committed: both notebooks of each assignment, and its public tests."""

from pathlib import Path

from brewgrade.build.notebooks import read_lesson, render
from brewgrade.build.public_tests import public_test, read_cases
from brewgrade.formats.native import Course
from brewgrade.formats.native.assignment import read_question
from brewgrade.formats.native.source import AuthoringError, SourceFile
from brewgrade.grading.known_answers import symptoms_of
from brewgrade.model import Assignment, Execution


def built_files(course: Course, assignment: str) -> dict[Path, bytes]:
    cells = read_lesson(course, assignment)
    questions = [cell.name for cell in cells if cell.tag == "exercise"]
    for path in sorted(course.folder(assignment).glob("*/*.py")):
        if path.parent.name in ("tests", "answers") and path.stem not in questions:
            raise AuthoringError(path, 1, f"The lesson has no exercise `{path.stem}`.")
    files = {
        course.template_path(assignment): render(cells, solved=False),
        course.solution_path(assignment): render(cells, solved=True),
    }
    for name in questions:
        read_cases(SourceFile(course.test_path(assignment, name)))  # Its errors say most.
    # The built notebooks do not exist yet, so this is as much as running a mistake needs.
    asked = tuple(read_question(course, assignment, name) for name in questions)
    execution = Execution(import_from=(course.root, course.public))
    outline = Assignment(assignment, assignment, asked, execution=execution)
    for question in asked:
        path = course.test_path(assignment, question.name)
        hints = {m: symptoms_of(outline, question, m, False) for m in question.mistakes}
        built = course.public_tests(assignment) / path.name
        files[built] = public_test(path, hints)
    return files


def out_of_date(course: Course, assignment: str, files: dict[Path, bytes]) -> list[Path]:
    """The files that differ from `files`, or that should no longer exist."""
    present = set(course.public_tests(assignment).glob("*.py"))
    changed = [path for path in files if not path.exists() or path.read_bytes() != files[path]]
    return changed + sorted(present - files.keys())


def write_built_files(course: Course, assignment: str) -> None:
    files = built_files(course, assignment)
    for path in out_of_date(course, assignment, files):
        if path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[path])
        else:
            path.unlink()
