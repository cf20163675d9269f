"""A submission inside the child: runs its statements, and lets tests reach what they define."""

import copy
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from brewgrade.checks.cells import Interpreter, Statement
from brewgrade.checks.shell import remember_output
from brewgrade.kernel import figures
from brewgrade.sandbox.serve import pause

NOT_RUN = "An earlier statement of its cell failed."


@dataclass(frozen=True)
class Program:
    """What a child needs in order to run a notebook. `model.Execution` explains the rules."""

    cells: tuple[str, ...]
    files: dict[str, bytes] = field(default_factory=dict)
    drawn_for: dict[int, str] = field(default_factory=dict)  # Cells whose figures are marked.
    error_ends_cell: bool = False
    seed: int | None = None
    seed_variable: str | None = None


def seed_random_numbers(seed: int = 0) -> None:
    random.seed(seed)
    np.random.seed(seed)


def write_files(files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


class Kernel:
    def load(
        self, program: Program, replacements: Mapping[str, str], keeps_figures: bool
    ) -> list[Statement]:
        """Split the cells, and run none. `replacements` is code that overrides these answers."""
        self._program, self._interpreter = program, Interpreter(program.cells)
        self.names = self.names_checked = self._interpreter.names
        self._folder = str(Path.home())
        self.start_over(replacements, keeps_figures)
        return self._interpreter.statements

    def start_over(self, replacements: Mapping[str, str], keeps_figures: bool) -> None:
        self._drawn_for = self._program.drawn_for if keeps_figures else {}
        write_files(self._program.files)
        self._interpreter.forget()
        self._replacements: dict[str, object] = {}
        for name, source in replacements.items():
            seed_random_numbers()
            exec(source, scope := dict[str, object](__name__="replacement"))
            self._replacements[name] = self.names[name] = scope[name]
        self._originals = {k: v for k, v in self._replacements.items() if not callable(v)}
        self._restore(self._originals)
        seed_random_numbers()
        self._cell = self._failed_cell = -1
        self._figures: dict[str, list[str]] = {}

    def run(self, positions: Sequence[int]) -> list[str]:
        """Run these statements, and return each one's error, which may be empty."""
        return [self._run(position) for position in positions]

    def _run(self, position: int) -> str:
        statements = self._interpreter.statements
        statement = statements[position]
        if statement.cell != self._cell:
            self._begin_cell(statement.cell)
        if statement.cell == self._failed_cell:
            return NOT_RUN
        value, error = self._interpreter.run(position)
        if error and self._program.error_ends_cell:
            self._failed_cell = statement.cell
        self._replace_answers(statement)
        if position + 1 == len(statements) or statements[position + 1].cell != statement.cell:
            if self._originals:
                cell = [each for each in statements if each.cell == statement.cell]
                self._restore(name for each in cell for name in (*each.binds, *each.checks))
            if value is not None and not statement.source.endswith(";"):
                _display(value)
            with suppress(Exception):  # A figure that cannot be drawn is the marker's to judge.
                figures.show()
        return error

    def _begin_cell(self, cell: int) -> None:
        program, self._cell = self._program, cell
        question = self._drawn_for.get(cell)
        figures.kept = self._figures.setdefault(question, []) if question else None
        if program.seed is None or program.cells[cell].startswith("%%"):
            return
        if program.seed_variable:
            self.names[program.seed_variable] = program.seed
        else:
            seed_random_numbers(program.seed)

    def _replace_answers(self, statement: Statement) -> None:
        if not self._replacements:
            return
        if statement.kind != "definition":
            # An answer in a helper module looks for the other answers there.
            functions = [each for each in self.names.values() if type(each) is FunctionType]
            for scope in (each.__globals__ for each in functions):
                if str(scope.get("__file__")).startswith(self._folder):
                    scope.update({k: v for k, v in self._replacements.items() if k in scope})
        self.names.update(self._replacements)

    def _restore(self, names: Iterable[str]) -> None:
        """The student's own answer may have changed the model's table in place."""
        for name in self._originals.keys() & set(names):
            self._replacements[name] = self.names[name] = copy.deepcopy(self._originals[name])

    def figures(self) -> dict[str, list[str]]:
        return self._figures

    def call(self, name: str, first_of_case: bool, runner: Callable, args: tuple) -> Any:
        """For a test outside. `runner` gets None if the notebook lacks the name."""
        if first_of_case:
            seed_random_numbers()
        return runner(self.names.get(name), *args)

    def check(self, test: str, names: dict[str, Any]) -> Any:
        """For a test beside the code. The grader runs its cases while this statement waits."""
        self.names_checked = names
        try:
            return pause({"check": test})
        finally:
            self.names_checked = self.names


def _display(value: object) -> None:
    """Have the effects of showing a cell's last value, without the cost of drawing it."""
    with suppress(Exception):
        remember_output(value)
        if type(value).__module__.startswith("otter."):
            value._repr_html_()  # type: ignore[attr-defined]  # Its emoji moves `random` on.


kernel = Kernel()  # Each child has its own copy, and runs one submission.


def dispatch(method: str, *args: Any) -> Any:
    return getattr(kernel, method)(*args)


def call_directly(function: Callable, args: tuple, options: dict[str, Any]) -> list[Any]:
    return [function(*args, **options), args]
