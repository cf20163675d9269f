"""Runs one of nbgrader's test cells in the notebook's names, and reports what Jupyter shows."""

import ast
import inspect
import io
import linecache
import traceback
from contextlib import redirect_stderr, suppress
from typing import Any, NamedTuple

from brewgrade.checks.shell import shell
from brewgrade.kernel import figures
from brewgrade.kernel.autotests import AUTOTEST, Recorder
from brewgrade.kernel.notebook import kernel

_FILE = "<test cell>"
_LONGEST = 1000


class CellReport(NamedTuple):
    error: str  # With the statement that raised it.
    stderr: str
    number: float | None  # The cell's last value, if it is shown as a number.
    is_numpy: bool  # That number is NumPy's, which is shown as one only before NumPy 2.


class _Stderr(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(_LONGEST - self.tell(), 0)])
        return len(text)

    def fileno(self) -> int:
        return 2


def run_test_cell(source: str) -> CellReport:
    with redirect_stderr(_Stderr()) as stderr:
        value, error = _run(source)
        with suppress(Exception):
            figures.show()
    number, is_numpy = None, False
    with suppress(Exception):
        if value is not None and not isinstance(value, str | list | tuple | dict):
            shown = repr(value)
            is_numpy = shown.startswith(("np.float", "np.int", "np.uint"))
            number = float(shown[shown.find("(") + 1 : -1] if is_numpy else shown)
    return CellReport(error, stderr.getvalue(), number, is_numpy)


def record_autotests(source: str) -> tuple[str, dict[str, str]]:
    """Run a test cell beside the solution. Return its error, if any, and its autotests' checks."""
    recorder = kernel.names[AUTOTEST] = Recorder(kernel.names)
    return _run(source)[1], recorder.checks


def _run(source: str) -> tuple[object, str]:
    """The value of the cell's last expression, and the cell's error."""
    statements: list[ast.stmt] = []
    try:
        try:
            statements = ast.parse(source).body
        except SyntaxError:
            statements = ast.parse(source := shell().transform_cell(source)).body
        linecache.cache[_FILE] = (len(source), None, source.splitlines(True), _FILE)
        last = statements[-1] if statements else None
        if not isinstance(last, ast.Expr) or _ends_in_semicolon(source, last):
            return _evaluate(ast.Module(statements, []), "exec"), ""
        _evaluate(ast.Module(statements[:-1], []), "exec")
        return _evaluate(ast.Expression(last.value), "eval"), ""
    except BaseException as error:
        frames = traceback.walk_tb(error.__traceback__)
        line = next((n for frame, n in frames if frame.f_code.co_filename == _FILE), 0)
        failed = [each for each in statements if each.lineno <= line][-1:]
        code = "".join(ast.get_source_segment(source, each) or "" for each in failed)
        said = "".join(traceback.format_exception_only(error)).strip()[:_LONGEST]
        return None, said if code.startswith(AUTOTEST) else f"{code[:_LONGEST]}\n\n{said}".strip()


def _ends_in_semicolon(source: str, last: ast.stmt) -> bool:
    line = source.split("\n")[(last.end_lineno or 1) - 1].encode()
    return line[last.end_col_offset :].lstrip().startswith(b";")


def _evaluate(tree: Any, mode: str) -> object:
    code = compile(tree, _FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    value = eval(code, kernel.names)
    if code.co_flags & inspect.CO_COROUTINE:
        import asyncio

        return asyncio.run(value)
    return value
