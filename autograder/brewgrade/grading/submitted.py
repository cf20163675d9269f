"""A submitted notebook as it will be run: which cells, in what order, and beside which files."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from brewgrade.alignment import align
from brewgrade.kernel.notebook import Program
from brewgrade.model import Assignment, Cell, Work

_OWN_NAME = re.compile(r"""(?:Notebook|export)\((?:nb_path *= *)?["']([\w .()-]+\.ipynb)["']""")
_ANY_NAME = re.compile(r"""["'](?:\./)?(\w[\w .()-]*\.ipynb)\\?["']""")
_CHECKED = re.compile(r"""\.check\(["']([^"'\n]+)""")
SETUP = 0  # The number of a cell that we put in.


@dataclass(frozen=True)
class Notebook:
    work: Work
    program: Program
    numbers: tuple[int, ...]  # Of each of the program's cells, in the student's own notebook.
    checks: tuple[tuple[str, ...], ...]  # The tests to run after each.
    answers: frozenset[str] | None  # The names that tests can reach, or None if they can reach any.
    name: str = ""
    is_missing: bool = False  # The assignment has several, and this one was not handed in.
    # Where the template says which cells are answers: the nearest one above each test's check.
    code: dict[str, str] = field(default_factory=dict)

    def sources(self) -> Iterator[str]:
        yield from self.program.cells
        modules = (data for name, data in self.work.files.items() if name.endswith(".py"))
        yield from (data.decode(errors="replace") for data in modules)


def to_run(assignment: Assignment, work: Work, name: str = "") -> Notebook:
    """The template's set-up, even if it was deleted, and then each cell that could matter."""
    how = assignment.execution
    is_beside = how.tests_run == "beside"
    setup = [cell for cell in assignment.template if cell.role == "setup" and cell.notebook == name]
    given = {cell.source for cell in setup}
    own = [cell for cell in align(assignment, work.cells) if cell.notebook == name]
    numbered = [(SETUP, cell) for cell in setup] + [
        (number, cell)
        for number, cell in enumerate(own, 1)
        if cell.source not in given and (_code(cell) or cell.checks)
    ]
    if work.is_script and not assignment.has_template:
        numbered = [(1, Cell("code", "\n".join(_code(cell) for _, cell in numbered)))]
    numbers, cells = [number for number, _ in numbered], [cell for _, cell in numbered]
    marked = {question.name for question in assignment.written}
    files = work.files | how.files
    if assignment.origin.format == "otter":  # It replaces no file in a folder that a student sent.
        files |= {n: data for n, data in work.files.items() if "/" in n and n[:6] != "tests/"}
    if is_beside:
        files[_expected_name(assignment, cells, files)] = _as_json(own)
    program = Program(
        tuple(map(_code, cells)),
        files,
        {index: cell.question for index, cell in enumerate(cells) if cell.question in marked},
        how.error_ends_cell,
        how.seed,
        how.seed_variable,
    )
    answers = None if is_beside else frozenset(question.name for question in assignment.questions)
    checks = tuple(cell.checks if is_beside else () for cell in cells)
    code = _answers_above(cells) if is_beside else {}
    is_missing = bool(name and not own)
    return Notebook(work, program, tuple(numbers), checks, answers, name, is_missing, code)


def _code(cell: Cell) -> str:
    return cell.source if cell.kind == "code" and not cell.skipped else ""


def _answers_above(cells: Sequence[Cell]) -> dict[str, str]:
    found: dict[str, str] = {}
    answer = ""
    for cell in cells:
        answer = _code(cell) if cell.role == "answer" else answer
        found |= dict.fromkeys([*cell.checks, *_CHECKED.findall(_code(cell))], answer)
    return found


def _expected_name(assignment: Assignment, cells: Sequence[Cell], taken: dict[str, bytes]) -> str:
    """The name under which the notebook's code, or a test, may read the notebook itself."""
    code = "\n".join(map(_code, cells))
    tests = "".join(question.test.source for question in assignment.questions if question.test)
    mentioned = _OWN_NAME.findall(code) + _ANY_NAME.findall(code + tests)
    return next((name for name in mentioned if name not in taken), "submission.ipynb")


def _as_json(cells: Sequence[Cell]) -> bytes:
    unrun: dict[str, dict] = {"code": {"execution_count": None, "outputs": []}, "markdown": {}}
    plain = [
        {"cell_type": c.kind, "metadata": {}, "source": c.source.splitlines(True), **unrun[c.kind]}
        for c in cells
    ]
    return json.dumps({"cells": plain, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
