"""nbgrader's rules for scoring a test cell, and its autotests, which the solution completes."""

from contextlib import closing
from functools import partial

from pydantic import TypeAdapter, ValidationError

from brewgrade.errors import UserError
from brewgrade.grading.session import Session, Unfinished
from brewgrade.grading.submitted import to_run
from brewgrade.kernel.autotests import AUTOTEST, completed
from brewgrade.kernel.beside_cases import BesideCase, BesideTest
from brewgrade.kernel.graded_cells import CellReport, record_autotests
from brewgrade.model import Assignment, Hold, Test, Work
from brewgrade.sandbox.child import Child
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.watchdog import Crashed, Stopped

_REPORT = TypeAdapter(CellReport)
_WARNED = Hold(
    "test-wrote-to-stderr",
    "The test raised no error, but a warning or other text went to stderr, for which nbgrader "
    "gives no points.",
    'If that is harmless, start the test with `warnings.simplefilter("ignore")` and regrade.',
)
_TOO_MANY = Hold(
    "test-gave-too-many-points",
    "The test ends in a number, which is its score, and that is more than its points.",
    "Cap that number in the test, or end its line with a semicolon, and regrade.",
)
_NUMPY = Hold(
    "test-gave-numpy-number",
    "The test ends in a NumPy number, which nbgrader takes as the score only before NumPy 2.",
    "Put float(...) around it for partial credit, or a semicolon after it, and regrade.",
)


def score_cell(reply: object, source: str, points: float) -> tuple[str, float, Hold | None]:
    """Why the cell does not earn all its points, how many it earns then, and any doubt."""
    try:
        report = _REPORT.validate_python(reply)
    except ValidationError:
        raise Crashed from None
    if report.error:
        return report.error[:3000], 0.0, None
    if report.stderr:
        is_meant = "stderr" in source  # The test reports its own failures there.
        return f"It wrote to stderr:\n{report.stderr[:1000]}", 0.0, None if is_meant else _WARNED
    if report.number is None or not report.number >= 0 or report.number == points:
        return "", 0.0, None
    if report.is_numpy:
        return "", 0.0, _NUMPY if report.number < points else None
    if report.number > points:
        return f"It gave {report.number:g} points, and is worth {points:g}.", 0.0, _TOO_MANY
    return f"It gave {report.number:g} of {points:g} points.", report.number, None


def load_test_cells(sandbox: Sandbox, assignment: Assignment) -> dict[str, BesideTest]:
    given = {question.name: question.test for question in assignment.questions if question.test}
    checks: dict[str, dict[str, str]] = {}
    notebooks = {q.notebook for q in assignment.questions if AUTOTEST in given[q.name].source}
    for notebook in sorted(notebooks):
        checks |= _autotests(sandbox, assignment, notebook, given)
    tests = {}
    for question in assignment.questions:
        test, own = given[question.name], checks.get(question.name, {})
        whole, public = completed(test.source, own), completed(test.public_source, own)
        is_hidden = all(line.strip()[:1] in ("", "#") for line in public.split("\n"))
        case = BesideCase(test.name, is_hidden, question.points, "", public, "", is_cell=True)
        tests[test.name] = BesideTest(test.name, False, (case,), whole, public)
    return tests


def _autotests(
    sandbox: Sandbox, assignment: Assignment, notebook: str, tests: dict[str, Test]
) -> dict[str, dict[str, str]]:
    """Run the solution, and return the checks that take the place of each test's autotests."""
    checks: dict[str, dict[str, str]] = {}
    solution = to_run(assignment, Work(assignment.execution.solution), notebook)

    def record(name: str) -> None:
        ask = partial(_record, tests[name].source)
        reply = session.step(name, session.limits.case_seconds, ask)
        error, checks[name] = (str(reply), {}) if isinstance(reply, Stopped) else reply
        if error:
            raise UserError(f"{tests[name].path}: the solution does not pass this test. {error}")

    try:
        with closing(Session(sandbox, solution)) as session:
            session.retrying(partial(session.run, on_check=record))
    except Unfinished as unfinished:
        raise UserError(f"The solution of {assignment.name} did not run. {unfinished}") from None
    return checks


def _record(source: str, child: Child) -> tuple[str, dict[str, str]]:
    error, checks = child.ask(record_autotests, source)
    return error, checks
