"""Turns a lesson into the students' notebook and the solved one."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import jupytext
import nbformat

from brewgrade.errors import UserError
from brewgrade.formats.native import Course
from brewgrade.formats.native.settings import read_marking_guides
from brewgrade.formats.native.source import AuthoringError, imports_reference
from brewgrade.model import WrittenQuestion

_MARKERS = {"code": ("setup", "exercise", "experiment"), "markdown": ("written",)}
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_FIRST_CELL = """\
import sys

if "google.colab" in sys.modules:  # Colab asks for handout.zip, once.
    import os
    import zipfile

    from google.colab import files

    if not os.path.isdir("tests/{assignment}"):
        zipfile.ZipFile(next(iter(files.upload()))).extractall()
        get_ipython().run_line_magic("pip", "install -q 'otter-grader>=7,<8'")

import otter

from {package} import once_written

grader = otter.Notebook(tests_dir="tests/{assignment}")"""


@dataclass(frozen=True)
class BuiltCell:
    kind: str
    student: str
    solved: str | None = None  # Where it differs.
    tag: str = ""
    name: str = ""


def read_lesson(course: Course, assignment: str) -> list[BuiltCell]:
    path = course.folder(assignment) / "lesson.py"
    text = path.read_text(encoding="utf-8")
    lesson = jupytext.reads(text, fmt="py:percent")
    lines = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"# ?%%(\s|$)", line)]
    if len(lines) != len(lesson.cells):
        raise AuthoringError(path, 1, "Every cell must start with a line `# %%`.")
    cells: list[BuiltCell] = []
    for line, cell in zip(lines, lesson.cells, strict=True):
        try:
            cells += _expand(course, assignment, cell, cells)
        except AuthoringError:
            raise
        except (UserError, SyntaxError) as error:
            raise AuthoringError(path, line, str(error)) from None
    if not any(cell.tag == "setup" for cell in cells):
        raise AuthoringError(path, 1, 'The lesson needs a cell with tags=["setup"].')
    return cells


def _expand(
    course: Course, assignment: str, cell: Any, earlier: list[BuiltCell]
) -> Iterator[BuiltCell]:
    kind, source = cell.cell_type, cell.source
    marker = " ".join(cell.metadata.get("tags", ()))
    unknown = cell.metadata.keys() - {
        "tags",
        "name",
        "lines_to_next_cell",
        "lines_to_end_of_cell_marker",
    }
    if unknown or (marker not in _MARKERS.get(kind, ()) and (marker or kind != "markdown")):
        choices = ", ".join(f'tags=["{name}"]' for name in _MARKERS.get(kind, _MARKERS["code"]))
        raise UserError(f"This cell's marker is missing or misspelt. It can be: {choices}.")
    if marker == "exercise":
        yield from _exercise(course, assignment, source, [each.name for each in earlier])
    elif marker == "written":
        yield from _written(course, assignment, source, cell.metadata.get("name", ""), earlier)
    elif kind == "markdown":
        yield BuiltCell(kind, source)
    elif any(imports_reference(node) for node in ast.walk(ast.parse(source))):
        raise UserError("Students do not have the reference. Only an exercise cell may import it.")
    elif marker == "experiment":
        yield _experiment(source)
    else:
        if not any(each.tag == "setup" for each in earlier):
            first = _FIRST_CELL.format(assignment=assignment, package=course.settings.package)
            yield BuiltCell(kind, first, tag="setup")
        yield BuiltCell(kind, source, tag="setup")


def _exercise(
    course: Course, assignment: str, source: str, earlier: list[str]
) -> Iterator[BuiltCell]:
    if not (named := re.fullmatch(r"from reference[\w.]* import (\w+)", source.strip())):
        raise UserError("An exercise cell holds one line: `from reference import function`.")
    name = named[1]
    exercise = course.exercise(name)
    if name in earlier:
        raise UserError(f"`{name}` is asked for twice.")
    if not course.test_path(assignment, name).exists():
        raise UserError(f"`{name}` has no tests. Write {course.test_path(assignment, name)}.")
    if late := [used for used in course.exercises_used_by(name) if used not in earlier]:
        raise UserError(f"`{name}` calls `{late[0]}`, which is no earlier exercise of this lesson.")
    yield BuiltCell("code", exercise.stub, exercise.solution, "exercise", name)
    yield BuiltCell("code", f'grader.check("{name}")', tag="check")


def _written(
    course: Course, assignment: str, prompt: str, name: str, earlier: list[BuiltCell]
) -> Iterator[BuiltCell]:
    guides = read_marking_guides(course.folder(assignment) / "written.toml")
    if name not in guides or name in [each.name for each in earlier]:
        raise UserError('A written question needs a name="…" of its own, found in written.toml.')
    question = WrittenQuestion(name, prompt, guides[name].model_answer, guides[name].rubric)
    yield BuiltCell("markdown", prompt, tag="written", name=name)
    yield BuiltCell("markdown", question.blank, f"{question.heading}\n\n{question.model_answer}")


def _experiment(source: str) -> BuiltCell:
    if any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(ast.parse(source))):
        raise UserError("Grading skips experiments, so imports belong in a setup cell.")
    body = textwrap.indent(source, "    ")
    return BuiltCell("code", f"with once_written():\n{body}", tag="otter_ignore")


def render(cells: list[BuiltCell], solved: bool) -> bytes:
    notebook = nbformat.v4.new_notebook(metadata=_METADATA)
    for number, cell in enumerate(cells, 1):
        new = nbformat.v4.new_code_cell if cell.kind == "code" else nbformat.v4.new_markdown_cell
        metadata = {"tags": [cell.tag] if cell.tag else None, "name": cell.name}
        source = cell.solved if solved and cell.solved else cell.student
        present = {key: value for key, value in metadata.items() if value}
        notebook.cells.append(new(source.strip(), id=f"cell-{number}", metadata=present))
    return f"{nbformat.writes(notebook)}\n".encode()
