"""Tests that run beside the code: Otter loads each file, and runs its cases one at a time."""

import ast
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import bound_names, reachable, used_names
from brewgrade.kernel.notebook import kernel

_LONGEST_MESSAGE = 3000
_DOCTEST_FAILURE = re.compile(r"^\*{70}\n.*\n((?s:.*?))(?=^Trying:|\Z)", re.M)
_TRACEBACK = re.compile(r"^    Traceback \(most recent call last\):\n(?:      .*\n)+", re.M)


class BesideCase(NamedTuple):
    name: str
    hidden: bool
    points: float
    advice: str  # The author's `failure_message`.
    code: str  # A doctest, or the source of the function.
    function: str  # Its name in the test file. A doctest has none.
    is_cell: bool = False  # One of nbgrader's, which is its test's only case.


class BesideTest(NamedTuple):
    name: str
    all_or_nothing: bool
    cases: tuple[BesideCase, ...]
    # In the exception format: the whole file, and the file without what only hidden cases use.
    source: str
    public_source: str


def describe(stem: str, source: str) -> BesideTest:
    from otter.test_files import ExceptionTestFile, OKTestFile, test_case

    scope = _execute(stem, source)
    if scope.get("OK_FORMAT", "test" in scope):  # Before Otter 4 there was no such marker.
        file = OKTestFile.from_spec(scope["test"])
        bodies = [(case.body, "") for case in file.test_cases]
        source = public_source = ""
    elif "OK_FORMAT" in scope:
        file = ExceptionTestFile.from_string(source, f"tests/{stem}.py")
        functions = [name for name, value in scope.items() if isinstance(value, test_case)]
        nodes = ast.parse(source).body
        texts = {n.name: ast.unparse(n.body) for n in nodes if isinstance(n, ast.FunctionDef)}  # type: ignore[arg-type]
        bodies = [(texts.get(name, ""), name) for name in functions]
        hidden = {name for name in functions if scope[name].hidden}
        public_source = _without(source, hidden, set(functions) - hidden)
    else:
        raise ValueError("it defines neither OK_FORMAT nor test")
    cases = tuple(
        BesideCase(str(c.name), bool(c.hidden), c.points, str(c.failure_message or ""), *body)
        for c, body in zip(file.test_cases, bodies, strict=True)
    )
    return BesideTest(str(file.name), bool(file.all_or_nothing), cases, source, public_source)


def _execute(stem: str, source: str) -> dict[str, Any]:
    scope: dict[str, Any] = {}
    exec(compile(source, f"tests/{stem}.py", "exec"), scope)
    return scope


def _without(source: str, hidden: set[str], public: set[str]) -> str:
    """Blank the statements that only hidden cases need. Empty, if they cannot be told apart."""
    nodes = ast.parse(source).body
    links = [(bound_names(node), used_names(node)) for node in nodes]
    secret = reachable(hidden, links) - reachable(public, links)
    if not hidden <= secret & {name for binds, _ in links for name in binds}:
        return ""
    lines = source.split("\n")
    for node, (binds, uses) in zip(nodes, links, strict=True):
        if (binds or uses) & secret and not isinstance(node, ast.Import | ast.ImportFrom):
            for number in lines_of(node):
                lines[number] = ""
    return "\n".join(lines)


_scope: dict[str, Any] = {}  # Of the test file that is being checked.


def run_case(stem: str, case: BesideCase, source: str, is_first: bool) -> str:
    """What went wrong, or nothing if the case passed."""
    global _scope
    if is_first:
        _scope = {}
    try:
        if not case.function:
            return _doctest(stem, case)[:_LONGEST_MESSAGE]
        _scope = _scope or _execute(stem, source)
        return _call(stem, _scope[case.function], source)[:_LONGEST_MESSAGE]
    except BaseException as error:
        return f"{type(error).__name__}: {error}"[:_LONGEST_MESSAGE]


def _doctest(stem: str, case: BesideCase) -> str:
    from otter.test_files.ok_test import run_doctest

    passed, log = run_doctest(stem, case.code, kernel.names_checked)
    if passed:
        return ""
    first = _DOCTEST_FAILURE.search(log)
    return _TRACEBACK.sub("", first[1] if first else log).strip() or "The case failed."


def _call(stem: str, function: Any, source: str) -> str:
    from otter.test_files import ExceptionTestFile

    file = ExceptionTestFile(stem, "", [function.to_dataclass()])
    file.source = source
    file.run(kernel.names_checked)
    (result,) = file.test_case_results
    return "" if result.passed else result.message.partition("\n")[2]


def as_otter_result(name: str, all_or_nothing: bool, outcomes: Sequence[tuple]) -> Any:
    """What `grader.check` returns, from each case's (hidden, points, passed)."""
    from otter.test_files import OKTestFile, TestCase, TestCaseResult

    file = OKTestFile(name, "", [], all_or_nothing)
    for number, (hidden, points, passed) in enumerate(outcomes, 1):
        file.test_cases.append(TestCase(f"{name} - {number}", "", hidden, points, None, None))
        file.test_case_results.append(TestCaseResult(file.test_cases[-1], "", passed))
    return file
