"""The built files are current, and no handout gives anything away."""

import ast
from collections.abc import Iterator

from brewgrade.build.archives import handout_files
from brewgrade.build.public_tests import read_cases
from brewgrade.build.sources import built_files, out_of_date
from brewgrade.formats.native import Course
from brewgrade.formats.native.source import SourceFile, imports_reference


def stale_files(course: Course, assignment: str) -> Iterator[str]:
    for path in out_of_date(course, assignment, built_files(course, assignment)):
        yield f"{path.relative_to(course.root)} is out of date. Run `brewgrade build`."


def leaks(course: Course, assignment: str) -> Iterator[str]:
    texts = {
        name: data.decode(errors="replace")
        for name, data in handout_files(course, assignment).items()
    }
    notebook = course.assignment(assignment).template
    texts[f"{assignment}.ipynb"] = "\n".join(cell.source for cell in notebook)
    secrets = dict(_secrets(course, assignment))
    for name, text in texts.items():
        squeezed = _squeezed(text)
        yield from (f"{name} holds {what}." for what, code in secrets.items() if code in squeezed)
        if name.endswith(".py") and any(map(imports_reference, ast.walk(ast.parse(text)))):
            yield f"{name} imports the reference."


def _secrets(course: Course, assignment: str) -> Iterator[tuple[str, str]]:
    for path in course.root.glob("solutions/*/tests/*.py"):
        exercise = course.exercise(path.stem)
        body = exercise.file.definition(exercise.function, docstring=False).partition("\n")[2]
        yield f"the answer to `{path.stem}`", _squeezed(body)
    for question in course.assignment(assignment).questions:
        file = SourceFile(course.test_path(assignment, question.name))
        for case in read_cases(file):
            if case.hidden:
                what = f'the hidden case "{case.name}" of `{question.name}`'
                yield what, _squeezed(file.segment(case.function))
    for written in course.assignment(assignment).written:
        yield f"the model answer to `{written.name}`", _squeezed(written.model_answer)


def _squeezed(text: str) -> str:
    return "".join(text.split())
