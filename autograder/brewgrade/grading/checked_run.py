"""One pass through a notebook whose tests run beside it, each in its place."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import partial

from brewgrade.grading.cell_rules import score_cell
from brewgrade.grading.session import Problem, Session
from brewgrade.kernel.beside_cases import BesideCase, BesideTest, run_case
from brewgrade.kernel.graded_cells import run_test_cell
from brewgrade.limits import allowance
from brewgrade.model import Hold, Picture
from brewgrade.sandbox.child import Child
from brewgrade.sandbox.watchdog import OutOfTime, Stopped


@dataclass(frozen=True)
class CaseOutcome:
    """How a case went."""

    failure: str  # Empty if it passed.
    is_safe: bool = False  # That text cannot have come from a hidden case.
    stop: Stopped | None = None
    partial_credit: float = 0.0
    hold: Hold | None = None


@dataclass(frozen=True)
class Check:
    position: int  # Of the statement at which it ran.
    outcomes: dict[int, CaseOutcome]  # By the case's number in its test.


class CheckedRun:
    """Each cell, each check in its place, and then the tests that were never checked."""

    def __init__(self, session: Session, tests: dict[str, BesideTest], public_only: bool) -> None:
        self._session, self._tests, self._public_only = session, tests, public_only
        session.close()
        session.retrying(self._run)

    def _run(self) -> None:
        session, started = self._session, self._session.spent
        self.checks: dict[str, Check] = {}  # The last of each test.
        self.secret_from: int | None = None  # Where the child first met a hidden case.
        self._counts: Counter[str] = Counter()
        self._lost: dict[str, float] = defaultdict(float)
        session.run(on_check=self._check)
        self.figures: dict[str, tuple[Picture, ...]] = session.figures()
        for name in [name for name in self._tests if name not in self.checks]:
            self._check(name)
        self.problems, self.seconds = session.problems, session.spent - started

    def safe_problem(self, position: int) -> Problem | None:
        problem = self.problems.get(position)
        is_before = self.secret_from is None or position < self.secret_from
        return problem if problem and (is_before or problem.kind != "error") else None

    def needs_public_run(self) -> bool:
        """Whether something that the student should see came after a hidden case."""
        return self.secret_from is not None and (
            any(self.figures.values())
            or not all(map(self.safe_problem, self.problems))
            or any(
                outcome.failure and not (outcome.is_safe or self._tests[name].cases[number].hidden)
                for name, check in self.checks.items()
                for number, outcome in check.outcomes.items()
            )
        )

    def _check(self, name: str) -> tuple[str, bool, list[tuple[bool, float, bool]]] | None:
        if not (test := self._tests.get(name)):
            return None
        session, limits, outcomes = self._session, self._session.limits, dict[int, CaseOutcome]()
        source = test.public_source if self._public_only else test.source
        self._counts[name] += 1
        for number, case in enumerate(test.cases):
            if self._public_only and (case.hidden or (test.source and not source)):
                continue
            if self.secret_from is None and (case.hidden or source != test.public_source):
                self.secret_from = session.position
            # Only time lost to hangs counts, so that slow work is never hurried.
            seconds = allowance(limits.case_seconds, self._lost[name], limits.question_seconds)
            said: CaseOutcome | Stopped = OutOfTime("used all of this question's time")
            if seconds:
                run = partial(_ask, name, case, source, not outcomes)
                said = session.step((name, self._counts[name], number), seconds, run)
            if isinstance(said, Stopped):
                self._lost[name] += seconds if isinstance(said, OutOfTime) else 0.0
                outcomes[number] = CaseOutcome(f"Your code {said}.", True, said)
            else:
                outcomes[number] = replace(said, is_safe=self.secret_from is None)
        self.checks[name] = Check(session.position, outcomes)
        cases = [
            (test.cases[n].hidden, test.cases[n].points, not o.failure) for n, o in outcomes.items()
        ]
        return test.name, test.all_or_nothing, cases


def _ask(name: str, case: BesideCase, source: str, is_first: bool, child: Child) -> CaseOutcome:
    if not case.is_cell:
        return CaseOutcome(str(child.ask(run_case, name, case, source, is_first))[:3000])
    failure, credit, hold = score_cell(child.ask(run_test_cell, source), source, case.points)
    return CaseOutcome(failure, partial_credit=credit, hold=hold)
