"""In the child: runs a notebook's statements as Otter's kernel would, and pauses at each check."""

import ast
import random
import re
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from brewgrade.sandbox.notebook import seed_random_numbers, write_files
from brewgrade.sandbox.serve import pause
from brewgrade.sandbox.shell import shell
from brewgrade.sandbox.statements import Statement, filename, split
from brewgrade.stock_otter.cases import Case, Check, as_otter_result
from brewgrade.stock_otter.stand_ins import close_figures


class Kernel:
    def load(self, cells: Sequence[str], files: dict[str, bytes], tests: Sequence[str]) -> list:
        """Run nothing. For each cell, list its statements, or give its (line, syntax error)."""
        self._names, self._tests = shell().user_ns, tests
        self._names_checked = self._names
        # A notebook may list the tests to check each in turn. Their text stays out of its reach.
        write_files(files | {f"tests/{stem}.py": b"" for stem in tests})
        shell().builtin_trap.activate()
        seed_random_numbers()
        self._cells: list[list[Statement]] = []
        outline: list[Sequence[str]] = []
        for position, source in enumerate(cells):
            try:
                if re.match(r"%%capture +\w", source):  # A test may read what it captures.
                    source = shell().transform_cell(source)
                self._cells.append(split(position, source))
                outline.append([each.source.partition("\n")[0][:200] for each in self._cells[-1]])
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self._cells.append([])
                line = (getattr(error, "text", "") or "").strip()[:200]
                outline.append((line, f"{type(error).__name__}: {getattr(error, 'msg', error)}"))
        return outline

    def begin_cell(self, seed: int | None, seed_variable: str | None) -> None:
        close_figures()
        if seed is not None and seed_variable:
            self._names[seed_variable] = seed
        elif seed is not None:
            np.random.seed(seed)
            random.seed(seed)

    def run(self, cell: int, position: int) -> str:
        """Run one statement, and return its error if it has one."""
        statement = self._cells[cell][position]
        node, compiler = statement.node, shell().compile
        is_shown = statement is self._cells[cell][-1] and not statement.source.endswith(";")
        try:
            if is_shown and isinstance(node, ast.Expr):
                code = compiler(ast.Expression(node.value), filename(cell), "eval")
                self._show(eval(code, self._names))
            else:
                exec(compiler(ast.Module([node], []), filename(cell), "exec"), self._names)
        except BaseException as error:
            return f"{type(error).__name__}: {error}"[:400]
        return ""

    def _show(self, value: Any) -> None:
        """Have the effects of displaying a cell's last value, without the cost of drawing it."""
        from otter.test_files import TestFile

        if value is not None:
            shell().displayhook.update_user_ns(value)
        if isinstance(value, TestFile):
            value._repr_html_()  # It picks an emoji with `random`, which moves later draws.

    def check(self, question: str, names: dict[str, Any]) -> Any:
        """Called by the notebook. The grader runs the cases while this statement waits."""
        if question not in self._tests:
            raise FileNotFoundError(f"Test {question} does not exist")
        self._names_checked = names
        try:
            return as_otter_result(*pause({"check": question}))
        finally:
            self._names_checked = self._names

    def begin_check(self, stem: str) -> None:
        self._check = Check(stem, self._names_checked)

    def run_case(self, case: Case, source: str) -> str:
        return self._check.run(case, source)


_kernel = Kernel()  # Each child has its own copy, and runs one submission.


def dispatch(method: str, *args: Any) -> Any:
    return getattr(_kernel, method)(*args)


def enter_grading_mode() -> None:
    """Otter's own mode silences `check_all`, `export` and `to_pdf`. Checks come to the kernel."""
    from otter import Notebook

    def start(self: Any, *args: Any, **options: Any) -> None:
        """Needs no file, so a renamed notebook works, as do the options of older versions."""

    def check(self: Any, question: str, global_env: dict[str, Any] | None = None) -> Any:
        names = sys._getframe(1).f_globals if global_env is None else global_env
        return _kernel.check(question, names)

    Notebook.init_grading_mode("./tests")
    Notebook.__init__ = Notebook.run_plugin = start
    Notebook.check = check
