"""One pass through a notebook, in Otter's order: each cell, each check, then the other tests."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from brewgrade.grading.session import CellsFailed, Mishap, Session
from brewgrade.limits import allowance
from brewgrade.sandbox.child import Child, Raised
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.serve import resume
from brewgrade.sandbox.watchdog import OutOfTime, Stopped
from brewgrade.stock_otter.cases import Test
from brewgrade.stock_otter.kernel import dispatch
from brewgrade.stock_otter.notebooks import Notebook

Place = tuple[int, int]  # A cell, and a statement in it.
_CELLS = ""  # The budget that statements share. Each question has its own.
_MOST_CHECKS = 1000  # In one statement.


@dataclass(frozen=True)
class Outcome:
    """How a case went."""

    failure: str  # Empty if it passed.
    safe: bool  # Whether that text cannot have come from a hidden case.
    stop: Stopped | None = None


@dataclass(frozen=True)
class Checked:
    place: Place
    outcomes: dict[int, Outcome]  # By the case's position in its file.


class _Replay(Exception):
    """The child had to be stopped, and what to leave out next time has been noted."""


class OtterSession(Session):
    after_error = "The rest of that cell did not run."

    def __init__(self, sandbox: Sandbox, notebook: Notebook, tests: Mapping[str, Test]) -> None:
        super().__init__(sandbox, (), {}, ())
        self._work, self._tests = notebook, tests
        self._stopped: dict[Hashable, tuple[Stopped, float]] = {}  # With the seconds each took.
        self._until: Place | None = None
        self.checks: dict[str, Checked] = {}  # The last of each test.
        self.secret_from: Place | None = None  # Where the child first met a hidden case.
        self.seconds = 0.0  # Of the pass that got to the end.

    def rehearse(self, until: Place) -> None:
        """Run again as far as `until`, in a child that never meets a hidden case."""
        self._until = until
        self.start()

    def _run_cells(self, child: Child, began: float) -> bool:
        self.checks, self.mishaps, self.secret_from = {}, {}, None
        self._lost: dict[str, float] = defaultdict(float)
        work = self._work
        # Nothing of the student's has run yet, so this one reply needs no checking.
        outline = child.ask(dispatch, "load", work.sources, work.files, list(self._tests))
        end = (len(outline), 0)
        try:
            for cell, lines in enumerate(outline):
                if self._until and cell > self._until[0]:
                    return True
                self._run_cell(child, cell, lines)
            self._tell(child, "begin_cell", None, None)
            for stem in [stem for stem in self._tests if stem not in self.checks]:
                self._check(child, stem, end, 0)
        except _Replay:
            return False
        self.seconds = child.watchdog.seconds
        return True

    def _run_cell(self, child: Child, cell: int, lines: Sequence[str]) -> None:
        number = self._work.numbers[cell]
        if isinstance(lines, tuple):
            self.mishaps[cell, -1] = Mishap(number, lines[0], lines[1], "syntax")
            return
        self._tell(child, "begin_cell", *self._work.seeding(cell))
        for position, line in enumerate(lines):
            place = cell, position
            outcome = self._step(child, place, _CELLS, partial(self._statement, child, place))
            if isinstance(outcome, Stopped):
                self.mishaps[place] = Mishap(number, line, str(outcome), "stopped")
            elif outcome:
                self.mishaps[place] = Mishap(number, line, outcome[:400], "error")
                return

    def _statement(self, child: Child, place: Place) -> Any:
        """Run a statement, and each check that it pauses for. A check has time of its own."""
        left, before = self._allowance(_CELLS), self.spent
        reply = child.ask(dispatch, "run", *place)
        for count in range(_MOST_CHECKS):
            match reply:
                case {"check": str(stem)} if stem in self._tests:
                    left -= self.spent - before
                    self._check(child, stem, place, count)
                case _:
                    return reply
            before = self.spent
            child.watchdog.allow(max(round(left, 1), 0.1))
            reply = child.ask(resume, self._summary(stem))
        raise Stopped(f"ran {_MOST_CHECKS} checks without finishing")

    def _summary(self, stem: str) -> tuple[str, bool, list[tuple]]:
        test, outcomes = self._tests[stem], self.checks[stem].outcomes.items()
        cases = [(test.cases[n].hidden, test.cases[n].points, not o.failure) for n, o in outcomes]
        return test.name, test.all_or_nothing, cases

    def _check(self, child: Child, stem: str, place: Place, count: int) -> None:
        test, outcomes = self._tests[stem], {}
        source = test.public_source if self._until else test.source
        self._tell(child, "begin_check", stem)
        for position in self._cases_to_run(test):
            case = test.cases[position]
            if case.hidden or source != test.public_source:
                self.secret_from = self.secret_from or place
            run = partial(child.ask, dispatch, "run_case", case, source)
            outcome = self._step(child, (place, count, stem, position), stem, run)
            if isinstance(outcome, Stopped):
                outcomes[position] = Outcome(f"Your code {outcome}.", True, outcome)
            else:
                outcomes[position] = Outcome(outcome[:3000], not self.secret_from)
        self.checks[stem] = Checked(place, outcomes)

    def _cases_to_run(self, test: Test) -> Iterable[int]:
        if not self._until:
            return range(len(test.cases))
        separable = test.public_source or not test.source
        return [n for n, case in enumerate(test.cases) if separable and not case.hidden]

    def _step(self, child: Child, step: Hashable, budget: str, run: Callable) -> str | Stopped:
        """The text that a statement or case gives, or why an earlier child was stopped in it."""
        limits = self.limits
        if step in self._stopped:
            stop, seconds = self._stopped[step]
            self._lost[budget] += seconds
            return stop
        if (before := self.spent) > limits.submission_seconds:
            raise CellsFailed(f"It ran for more than {limits.submission_seconds:g} s in all.")
        if not (seconds := self._allowance(budget)):
            if budget == _CELLS:
                raise CellsFailed(f"Its cells hung for more than {limits.cells_seconds:g} s.")
            return OutOfTime(f"used all of this question's {limits.question_seconds:g} s")
        child.watchdog.allow(seconds)
        try:
            return str(run())
        except (Stopped, Raised) as error:
            if blame := self._blame(step, error):
                self._stopped[step] = blame, self.spent - before
            raise _Replay from None

    def _allowance(self, budget: str) -> float:
        """Only time lost to stopped steps counts here, so that slow work is never hurried."""
        limits, lost = self.limits, self._lost[budget]
        if budget == _CELLS:
            return allowance(limits.statement_seconds, lost, limits.cells_seconds)
        return allowance(limits.case_seconds, lost, limits.question_seconds)

    def _tell(self, child: Child, *request: Any) -> None:
        child.watchdog.allow(self.limits.statement_seconds)
        child.ask(dispatch, *request)
