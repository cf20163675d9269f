"""Reads a lesson's cells and exercises, and refuses one that would give an answer away."""

import ast
import re
from dataclasses import replace

from brewgrade.checks.names import bound_names, used_names
from brewgrade.errors import UserError
from brewgrade.formats.native import stubs
from brewgrade.formats.native.excerpts import reads_hidden_files
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.layout import Course
from brewgrade.formats.native.lesson import LessonCell, read_cells, solved_statements
from brewgrade.formats.native.options import has_options
from brewgrade.formats.native.reference_functions import ReferenceFunction
from brewgrade.formats.native.source import AuthoringError, imports_reference

_HIDDEN_TESTS = re.compile(r"^\s*#+\s*(BEGIN HIDDEN TESTS|HIDDEN\s*$)", re.MULTILINE)
_IMPORT_EXAMPLE = "from reference import function"


def read_parts(course: Course, assignment: str) -> list[LessonCell]:
    path = course.lesson_path(assignment)
    cells = read_cells(path)
    twin = path.with_suffix(".py")  # Jupytext may keep the two paired.
    paired = read_cells(twin) if twin != path and twin.exists() else cells
    if [cell.source.strip() for cell in paired] != [cell.source.strip() for cell in cells]:
        raise UserError(f"{path} and {twin.name} beside it differ. Keep one of them.")
    parts: list[LessonCell] = []
    for position, cell in enumerate(cells):
        if cell.kind == "code" and _HIDDEN_TESTS.search(cell.source) and cell.role != "hidden":
            raise cell.error("Students would see this test. Put it in a cell tagged `hidden`.")
        if cell.role == "exercise" and cell.kind == "code":
            later = [n for c in cells[position + 1 :] if c.role != "hidden" for n in c.statements]
            parts.append(_exercise(course, cell, _names(parts), _read_before_set(later)))
        else:
            _check_given(cell)
            parts.append(cell)
    _check_hidden_cells(parts)
    _check_files(course, assignment, parts)
    if not any(cell.role in ("exercise", "written") for cell in cells):
        raise UserError(f"{path} has no question. Tag each cell that holds an answer `exercise`.")
    return parts


def _names(parts: list[LessonCell]) -> set[str]:
    """The names that a solved notebook defines in these cells."""
    return set().union(*map(bound_names, solved_statements(parts)))


def _read_before_set(statements: list[ast.stmt]) -> set[str]:
    """The names that these statements need from above."""
    needed: set[str] = set()
    for node in reversed(statements):
        inner = list(ast.walk(node))
        loaded = {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        loops = (part for part in inner if isinstance(part, ast.For | ast.comprehension))
        own = {name for loop in loops for name in bound_names(loop.target)}
        needed = (needed - bound_names(node)) | (used_names(node) & loaded) - own
    return needed


def _exercise(
    course: Course, cell: LessonCell, known: set[str], used_later: set[str]
) -> ExerciseCell:
    imports = [node for node in cell.statements if any(map(imports_reference, ast.walk(node)))]
    if not imports:
        exercise = ExerciseCell(cell, used_later)
        if reads_hidden_files(exercise.solved):
            raise cell.error("Students do not have hidden/, so the answer cannot read it.")
        return exercise
    match imports:
        case [ast.ImportFrom(str(module), [ast.alias(name, None)]) as line]:
            pass
        case _:
            raise cell.error(
                f"An exercise takes one answer from the reference: `{_IMPORT_EXAMPLE}`."
            )
    try:
        function = course.exercise(name, module)
    except AuthoringError:
        raise
    except UserError as error:
        raise cell.error(str(error)) from None
    return _from_reference(cell, line, function, known)


def _from_reference(
    cell: LessonCell, line: ast.stmt, function: ReferenceFunction, known: set[str]
) -> ExerciseCell:
    if late := sorted(function.uses_from_reference - known):
        calls = f"`{function.name}` calls `{late[0]}`"
        raise cell.error(f"{calls}, which is no earlier exercise of this lesson.")
    imports = "".join(f"{text}\n" for text in function.imports(known))
    imports += "\n\n" * bool(imports)
    lines = cell.source.split("\n")
    lines[line.lineno - 1 : line.end_lineno] = [imports + function.solution]
    exercise = ExerciseCell(replace(cell, source="\n".join(lines)), set())
    exercise.stub = imports * bool(function.function.decorator_list) + function.stub
    return exercise


def _check_given(cell: LessonCell) -> None:
    """Refuse an ordinary cell that holds an answer, or needs what students do not have."""
    if cell.role == "hidden" or cell.kind != "code":
        if cell.role in ("", "written") and re.search(r"BEGIN SOLUTION", cell.source):
            raise cell.error("This cell holds an answer. Give that a cell tagged `exercise`.")
        return
    is_announced = stubs.has_heading(cell.source) and cell.statements
    if is_announced or stubs.has_markers(cell.source) or has_options(cell):
        raise cell.error("This cell holds an answer, and students would see it. Tag it `exercise`.")
    nodes = [node for statement in cell.statements for node in ast.walk(statement)]
    if any(map(imports_reference, nodes)):
        raise cell.error("Students do not have the reference. Only an exercise cell may import it.")
    if reads_hidden_files(cell.statements):
        raise cell.error(
            "Students do not have hidden/. Tag this cell `hidden`, so that they lack it too."
        )
    if cell.role == "experiment" and any(isinstance(n, ast.Import | ast.ImportFrom) for n in nodes):
        raise cell.error("Grading skips experiments, so imports belong in a setup cell.")


def _check_hidden_cells(parts: list[LessonCell]) -> None:
    """Refuse a visible cell that needs a name from a hidden one."""
    secret: set[str] = set()
    for position, cell in enumerate(parts):
        if cell.role == "hidden":
            secret = secret.union(*map(bound_names, cell.statements)) - _names(parts[:position])
        elif secret:
            shown = cell.solved if isinstance(cell, ExerciseCell) else cell.statements
            if used := sorted(_read_before_set(shown) & secret - _names(parts[:position])):
                raise cell.error(f"`{used[0]}` is set only in a hidden cell, which students lack.")


def _check_files(course: Course, assignment: str, parts: list[LessonCell]) -> None:
    """Each file of tests or of known answers belongs to an exercise."""
    names = {part.name for part in parts if isinstance(part, ExerciseCell)}
    for path in sorted(course.folder(assignment).glob("*/*.py")):
        if path.parent.name in ("tests", "answers") and path.stem not in names:
            for cell in (part for part in parts if not isinstance(part, ExerciseCell)):
                if any(path.stem in bound_names(node) for node in cell.statements):
                    file = f"{path.parent.name}/{path.name}"
                    raise cell.error(f"This cell answers {file}. Tag it `exercise`.")
            raise AuthoringError(path, 1, f"The lesson has no exercise `{path.stem}`.")
