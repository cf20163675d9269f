"""Grades one notebook, and decides which of the things that it said its author may read."""

import re
from collections.abc import Mapping, Sequence, Set
from contextlib import closing, suppress
from dataclasses import replace

from brewgrade.grading.notes import notes_on
from brewgrade.grading.session import CellsFailed, Mishap
from brewgrade.model import CaseResult, QuestionResult, Result, Status
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.watchdog import OutOfTime
from brewgrade.stock_otter.cases import Test
from brewgrade.stock_otter.libraries import module_of
from brewgrade.stock_otter.notebooks import Notebook
from brewgrade.stock_otter.outline import total
from brewgrade.stock_otter.session import Checked, OtterSession, Outcome, Place

_WORTH_REHEARSING_SECONDS = 10
_DENIED = re.compile(r"Operation not permitted|URLError|ConnectionError|gaierror")


def examine(
    sandbox: Sandbox,
    notebook: Notebook,
    tests: Mapping[str, Test],
    absent: Sequence[str],
    given_lines: Set[str],
) -> Result:
    """`absent` and `given_lines` tell a fault of this machine from one of the student's."""
    with closing(OtterSession(sandbox, notebook, tests)) as session:
        try:
            session.start()
        except CellsFailed as failure:
            # Its message can quote the child.
            return Result(Status.TIMED_OUT, str(failure).partition(":")[0].rstrip(".") + ".")
        checks, mishaps = session.checks, session.mishaps
        failures = [o.failure for c in checks.values() for o in c.outcomes.values() if o.failure]
        if failures and (lacking := _lacking(failures, [*mishaps.values()], absent, given_lines)):
            return Result(Status.ERROR, lacking)
        rehearsed = _rehearse(session, tests)
        questions = tuple(
            _question(test, checks[stem], rehearsed.get(stem), notebook)
            for stem, test in tests.items()
        )
        return Result(Status.GRADED, "", questions, notes_on(session))


def _lacking(
    failures: Sequence[str], mishaps: Sequence[Mishap], absent: Sequence[str], given: Set[str]
) -> str:
    """What the assignment needs and did not get here, if anything."""
    said = "\n".join([*failures, *(mishap.problem for mishap in mishaps)])
    import_errors = " ".join(re.findall(r"(?:Import|ModuleNotFound)Error.*", said)).lower()
    for package in absent:
        if re.search(rf"(?:'|import ){re.escape(module_of(package).lower())}\b", import_errors):
            return f"The assignment requires {package}, which is not installed."
    for mishap in mishaps:
        if mishap.line in given and _DENIED.search(mishap.problem):
            return (
                f"`{mishap.line}` needs the network or another program, which a confined notebook "
                "cannot have. Put its data in the zip, or grade with --unconfined."
            )
    return ""


def _rehearse(session: OtterSession, tests: Mapping[str, Test]) -> dict[str, Checked]:
    """Leave the session with errors that are safe to show, and return checks that are.

    Once a child has met a hidden case, anything it says could quote it. So what the student should
    read of later errors and public failures comes from a second child, which meets none.
    """
    secret_from, mishaps = session.secret_from, session.mishaps
    unsafe = {
        p for p, m in mishaps.items() if m.kind == "error" and secret_from and p >= secret_from
    }
    places: list[Place] = [
        check.place
        for stem, check in session.checks.items()
        for position, outcome in check.outcomes.items()
        if outcome.failure and not outcome.safe and not tests[stem].cases[position].hidden
    ]
    checks, errors = {}, {}
    if (unsafe or places) and session.seconds < _WORTH_REHEARSING_SECONDS:
        with suppress(CellsFailed):
            session.rehearse(until=max([*unsafe, *places]))
            checks, errors = session.checks, session.mishaps
    session.mishaps = mishaps | {
        place: errors.get(place) or replace(mishaps[place], problem="an error") for place in unsafe
    }
    return checks


def _question(
    test: Test, check: Checked, rehearsed: Checked | None, notebook: Notebook
) -> QuestionResult:
    again = rehearsed.outcomes if rehearsed and rehearsed.place == check.place else {}
    cases = tuple(_case(test, n, outcome, again.get(n)) for n, outcome in check.outcomes.items())
    counts = not test.all_or_nothing or all(case.passed for case in cases)
    score = total(case.points for case in cases if case.passed and counts)
    hint = "" if counts else "This question earns its points only when every case passes."
    return QuestionResult(test.name, score, cases, notebook.code_before(check.place[0]), hint=hint)


def _case(test: Test, position: int, outcome: Outcome, rehearsed: Outcome | None) -> CaseResult:
    case = test.cases[position]
    name = f"{test.name} - {position + 1}" if case.hidden else case.name
    if not outcome.failure:
        return CaseResult(name, case.hidden, case.points, True)
    if case.hidden:
        shown = outcome.failure if outcome.stop else ""
    else:
        told = outcome.failure if outcome.safe else rehearsed and rehearsed.failure
        code = f"This did not pass:\n{case.code.strip()[:2000]}" if outcome.stop or not told else ""
        shown = _paragraphs(case.advice, code, told or "")
    private = _paragraphs("" if name == case.name else case.name, case.advice, outcome.failure)
    timed_out = isinstance(outcome.stop, OutOfTime)
    symptom = "out of time" if timed_out else ""
    return CaseResult(name, case.hidden, case.points, False, shown, private, symptom, timed_out)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
