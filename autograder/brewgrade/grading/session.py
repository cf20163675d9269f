"""One submission in the sandbox, kept alive: a child that hangs or crashes is replaced."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from brewgrade.grading.verdicts import Verdict
from brewgrade.limits import allowance
from brewgrade.sandbox.child import Child, Exchange, Raised
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.notebook import dispatch
from brewgrade.sandbox.watchdog import TICK, Crashed, Stopped

_WORTH_SKIPPING_SECONDS = 0.25


class CellsFailed(Exception):
    """The notebook never got as far as its tests. The message says why."""


@dataclass(frozen=True)
class Definition:
    code: str
    uses: tuple[str, ...]  # The other questions that it calls.


@dataclass(frozen=True)
class Mishap:
    cell: int
    line: str
    problem: str
    kind: str  # "syntax", "error" or "stopped".


class _Outline(NamedTuple):
    cell: int
    line: str
    is_needed: bool  # By an answer.
    is_instant: bool


class Session:
    after_error = "The statements after it still ran."

    def __init__(
        self,
        sandbox: Sandbox,
        cells: Sequence[tuple[int, str]],
        files: dict[str, bytes],
        questions: Sequence[str],
    ) -> None:
        self._sandbox, self.limits = sandbox, sandbox.spec.limits
        self._notebook = cells, files, questions
        self._replacements: dict[str, str] = {}
        self._child: Child | None = None
        self._spent_before = 0.0
        self._skipped: set[int] = set()
        self._one_at_a_time = False
        self._crashes: Counter[Hashable] = Counter()
        self.mishaps: dict[tuple[int, int], Mishap] = {}
        self.definitions: dict[str, Definition] = {}
        self.reused: list[str] = []

    @property
    def spent(self) -> float:
        """Seconds used by all of this submission's children."""
        return self._spent_before + (self._child.watchdog.seconds if self._child else 0.0)

    def has_new_threads(self) -> bool:
        """Threads that are left running would spend the time of whatever comes next."""
        return bool(self._child and self._child.watchdog.has_new_threads())

    def close(self) -> None:
        if self._child:
            self._spent_before = self.spent + TICK  # Even quick crashes must use up a budget.
            self._child.close()
            self._child = None

    def start(self, replacements: dict[str, str] | None = None) -> None:
        """Run the cells in a new child, leaving out any statement that had to be stopped."""
        if replacements is not None:
            self._replacements = replacements
        began = self.spent
        while True:
            self.close()
            self._child = self._sandbox.spawn()
            try:
                if self._run_cells(self._child, began):
                    return
            except (Stopped, Raised) as error:
                self._crashes[-1] += 1
                if self._crashes[-1] > 1:
                    raise CellsFailed(f"The notebook could not be run: {error}.") from None

    def _run_cells(self, child: Child, began: float) -> bool:
        # Nothing of the student's has run yet, so this one reply needs no checking.
        outline = child.ask(dispatch, "load", *self._notebook, self._replacements)
        for cell, line, problem in outline["unparsed"]:
            self.mishaps[cell, -1] = Mishap(cell, line[:200], problem, "syntax")
        statements = [_Outline(*each) for each in outline["statements"]]
        for *instant, position in self._steps(statements):
            cell, line, needed, _ = statements[position]
            before = self.spent
            limits = self.limits
            seconds = allowance(limits.statement_seconds, before - began, limits.cells_seconds)
            if not seconds:
                raise CellsFailed(f"Its cells ran for more than {limits.cells_seconds:g} s.")
            child.watchdog.allow(seconds)
            try:
                self._run_statements(child, statements, [*instant, position])
                if self.has_new_threads() and not needed:
                    raise Stopped("left threads running")
            except (Stopped, Raised) as stop:
                if instant and isinstance(stop, Crashed | Raised):
                    self._one_at_a_time = True  # Any of them may be the culprit.
                elif blame := self._blame(position, stop):
                    self._skipped.add(position)
                    self.mishaps[cell, position] = Mishap(cell, line, str(blame), "stopped")
                return False
            if not needed and self.spent - before > _WORTH_SKIPPING_SECONDS:
                self._skipped.add(position)  # A replay can do without it.
        child.watchdog.allow(self.limits.statement_seconds)
        self._read_report(child.ask(dispatch, "finish"))
        return True

    def _steps(self, statements: Sequence[_Outline]) -> Iterator[list[int]]:
        """Positions to run in one request: those that take no time go with the one after them."""
        step = []
        for position, statement in enumerate(statements):
            if position not in self._skipped:
                step.append(position)
                if self._one_at_a_time or not statement.is_instant:
                    yield step
                    step = []
        if step:
            yield step

    def _run_statements(
        self, child: Child, statements: Sequence[_Outline], step: list[int]
    ) -> None:
        errors = child.ask(dispatch, "run", step)
        if not isinstance(errors, list):
            raise Crashed
        for position, error in zip(step, errors, strict=False):
            if error:
                cell, line, *_ = statements[position]
                self.mishaps[cell, position] = Mishap(cell, line, str(error)[:400], "error")

    def _blame(self, step: Hashable, stop: Stopped | Raised) -> Stopped | None:
        """Why a step is to be left out from now on. A first crash may be the machine's doing."""
        self._crashes[step] += 1
        if isinstance(stop, Crashed) and self._crashes[step] == 1:
            return None
        return stop if isinstance(stop, Stopped) else Stopped("broke Python itself")

    def _read_report(self, report: Any) -> None:
        match report:
            case {"answers": dict(answers), "reused": list(reused)}:
                self.reused = [str(name)[:80] for name in reused[:20]]
                for question, answer in answers.items():
                    match answer:
                        case {"code": str(code), "uses": list(uses)}:
                            self.definitions[question] = Definition(code[:20_000], tuple(uses))
            case _:
                raise Crashed

    def attempt(self, case: Callable[[Exchange], Verdict], seconds: float) -> Verdict:
        """Run a case that calls the answers, or raise `Stopped`. Either way a child stays ready."""
        try:
            return self._once(case, seconds)
        except Crashed:  # Once may be the machine's doing, such as a shortage of memory.
            return self._once(case, seconds)

    def _once(self, case: Callable[[Exchange], Verdict], seconds: float) -> Verdict:
        assert self._child
        self._child.watchdog.allow(seconds)
        try:
            return case(self._child.exchange)
        except Stopped:
            self.start()
            raise
