"""One notebook in the sandbox. After a hang or a crash, a new child runs it without the culprit."""

import base64
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from brewgrade.checks.cells import Statement
from brewgrade.grading.outline import Outline
from brewgrade.grading.submitted import Notebook
from brewgrade.kernel.figures import MOST_FIGURES
from brewgrade.kernel.notebook import dispatch
from brewgrade.limits import allowance
from brewgrade.model import Picture, Status
from brewgrade.sandbox.child import Child, Raised
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.serve import resume
from brewgrade.sandbox.watchdog import TICK, Crashed, NeedsLibrary, OutOfTime, Stopped

Reply = TypeVar("Reply")
OnCheck = Callable[[str], object]  # Runs the named test, and gives what `grader.check` needs.
_WORTH_SKIPPING_SECONDS = 0.25
_MOST_CHECKS = 1000  # In one statement.


class Unfinished(Exception):
    """Grading the notebook cannot go on. The message says why, and holds none of its text."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class _Restart(Exception):
    """The child had to be stopped, and what to leave out next time has been noted."""


@dataclass(frozen=True)
class Problem:
    """What went wrong with one statement."""

    kind: Literal["invalid", "error", "stopped"]
    text: str


class Session:
    def __init__(self, sandbox: Sandbox, notebook: Notebook) -> None:
        self._sandbox, self.notebook, self.limits = sandbox, notebook, sandbox.spec.limits
        self.outline = Outline([], notebook.answers)
        self._child: Child | None = None
        self.keeps_figures = True  # Drawing them often takes longer than all the rest of a run.
        self._spent_before = 0.0
        self._stopped: dict[Hashable, Stopped] = {}
        self._crashed: set[Hashable] = set()
        self._slow: set[int] = set()  # Statements that a later child can do without.
        # The rest is of the present child.
        self._replacements: Mapping[str, str] = {}
        self._lost = 0.0  # Seconds in statements that were stopped, or that no answer needs.
        self.position = 0  # Of the next statement.
        self.problems: dict[int, Problem] = {}
        self.knows_secrets = False  # If so, nothing that it says may reach the student.

    @property
    def spent(self) -> float:
        """Seconds used by all of this notebook's children."""
        return self._spent_before + (self._child.watchdog.seconds if self._child else 0.0)

    def close(self) -> None:
        """End the child. Whatever is asked next starts another."""
        if self._child:
            self._spent_before = self.spent + TICK  # Even quick crashes must use up a budget.
            self._child.close()
            self._child = None

    def close_if_busy(self) -> None:
        """Threads that are left running would spend the time of whatever comes next."""
        if self._child and self._child.watchdog.has_new_threads():
            self.close()

    def retrying(self, attempt: Callable[[], Reply]) -> Reply:
        """Repeat `attempt` until it ends with its child alive. It must begin with `run`."""
        while True:
            with suppress(_Restart):
                return attempt()

    def step(
        self, key: Hashable, seconds: float, action: Callable[[Child], Reply]
    ) -> Reply | Stopped:
        """What `action` gives within its time, or why an earlier child was stopped in it."""
        assert self._child
        if key in self._stopped:
            return self._stopped[key]
        if self.spent > (most := self.limits.submission_seconds):
            raise Unfinished(
                Status.TIMED_OUT, f"The notebook used up its overall time, {most:g} s."
            )
        self._child.watchdog.allow(seconds)
        try:
            return action(self._child)
        except NeedsLibrary as need:
            self._sandbox = self._sandbox.having([need.package])
            self.close()
            raise _Restart from None
        except (Stopped, Raised) as error:
            # A first crash may be the machine's doing, such as a shortage of memory.
            if isinstance(error, Crashed | Raised) and key not in self._crashed:
                self._crashed.add(key)
            else:
                self._stopped[key] = error if isinstance(error, Stopped) else Crashed()
            self.close()
            raise _Restart from None

    def stopped_in(self, key: Hashable) -> Stopped | None:
        return self._stopped.get(key)

    def run(
        self,
        stop: int | None = None,
        replacements: Mapping[str, str] = {},
        on_check: OnCheck = lambda test: None,
    ) -> None:
        """Have a child that has run the statements before `stop`, with these answers replaced."""
        is_past = stop is not None and stop < self.position
        if is_past or not self._replacements.keys() <= replacements.keys():
            self.close()
        if not self._child or replacements != self._replacements:
            self._start(replacements)
        stop = self.outline.end if stop is None else stop
        for positions, tests in self._batches(stop):
            if positions:
                self._run_batch(positions, on_check)
            for test in tests:
                on_check(test)
        self.position = stop

    def _start(self, replacements: Mapping[str, str]) -> None:
        """A child that is still alive starts over, which is far quicker than a new one."""
        request: tuple[Any, ...] = dispatch, "start_over", replacements, self.keeps_figures
        if not self._child:
            request = dispatch, "load", self.notebook.program, replacements, self.keeps_figures
            self._child, self.knows_secrets = self._sandbox.spawn(), False
        self._replacements, self._lost, self.position, self.problems = replacements, 0.0, 0, {}
        self.knows_secrets |= bool(replacements)
        seconds = self.limits.cells_seconds if replacements else self.limits.statement_seconds
        loaded = self.step(("load", *replacements), seconds, lambda child: child.ask(*request))
        if isinstance(loaded, Stopped):
            self.close()
            status = Status.CRASHED if isinstance(loaded, Crashed) else Status.TIMED_OUT
            raise Unfinished(status, f"The notebook {loaded} while it was being loaded.")
        if loaded and not self.outline.statements:  # No code has run yet, so this is believed.
            self.outline = Outline([Statement(*each) for each in loaded], self.notebook.answers)

    def _batches(self, stop: int) -> Iterator[tuple[list[int], tuple[str, ...]]]:
        """Statements for one request, and the tests after them. Instant ones join the next."""
        statements, checks = self.outline.statements, self.notebook.checks
        batch: list[int] = []
        cell = statements[self.position - 1].cell if self.position else 0
        for position in range(self.position, stop + (stop == self.outline.end)):
            reached = statements[position].cell if position < stop else len(checks)
            if tests := tuple(test for some in checks[cell:reached] for test in some):
                yield batch, tests
                batch = []
            cell = reached
            if position == stop or position in self._slow:
                continue
            # After a crash, any of them may have been the culprit.
            if self._crashed or self._key(position) in self._stopped:
                yield from [(batch, ()), ([position], ())]
                batch = []
                continue
            batch.append(position)
            is_live_check = statements[position].kind == "check" and self.notebook.answers is None
            if is_live_check or not statements[position].is_instant:
                yield batch, ()
                batch = []
        yield batch, ()

    def _key(self, position: int) -> Hashable:
        # With a right earlier answer, a statement that hung may well finish.
        is_needed = self._replacements and position in self.outline.needed
        return position, *(self._replacements if is_needed else ())

    def _run_batch(self, positions: list[int], on_check: OnCheck) -> None:
        limits, outline, last = self.limits, self.outline, positions[-1]
        if not (seconds := allowance(limits.statement_seconds, self._lost, limits.cells_seconds)):
            reason = f"Its cells ran for more than {limits.cells_seconds:g} s."
            raise Unfinished(Status.TIMED_OUT, reason)
        self.position, before = last, self.spent
        key = self._key(last)
        errors = self.step(key, seconds, partial(self._ask_to_run, positions, seconds, on_check))
        self.position = last + 1
        if isinstance(errors, Stopped):
            self._lost += seconds if isinstance(errors, OutOfTime) else 0.0
            self.problems[last] = Problem("stopped", str(errors))
            return
        for position, error in zip(positions, errors, strict=False):
            if error and not str(error).startswith("NotImplementedError"):
                is_invalid = outline.statements[position].kind == "invalid"
                self.problems[position] = Problem(
                    "invalid" if is_invalid else "error", str(error)[:400]
                )
        if (taken := self.spent - before) > _WORTH_SKIPPING_SECONDS and last not in outline.needed:
            self._lost += taken
            if outline.is_dispensable(last):
                self._slow.add(last)

    def _ask_to_run(
        self, positions: list[int], seconds: float, on_check: OnCheck, child: Child
    ) -> list[Any]:
        """Run statements, and each check that they pause for. A check has time of its own."""
        before, reply = self.spent, child.ask(dispatch, "run", positions)
        for _ in range(_MOST_CHECKS):
            match reply:
                case {"check": str(test)}:
                    seconds -= self.spent - before
                    outcome, before = on_check(test), self.spent
                    child.watchdog.allow(max(round(seconds, 1), 0.1))
                    reply = child.ask(resume, outcome)
                case list():
                    may_be_busy = not self.outline.statements[positions[-1]].is_instant
                    is_busy = may_be_busy and child.watchdog.has_new_threads()
                    if is_busy and self.outline.is_dispensable(positions[-1]):
                        raise Stopped("left threads running")
                    return reply
                case _:
                    raise Crashed
        raise Stopped(f"ran {_MOST_CHECKS} checks without finishing")

    def figures(self) -> dict[str, tuple[Picture, ...]]:
        """What the cells of each question that a person marks have drawn."""
        if not (questions := set(self.notebook.program.drawn_for.values())):
            return {}
        seconds = self.limits.statement_seconds
        drawn: Any = self.step("figures", seconds, lambda child: child.ask(dispatch, "figures"))
        found = {}
        for question in sorted(questions):
            with suppress(TypeError, KeyError, ValueError):  # The child may say anything.
                pictures = [base64.b64decode(text) for text in drawn[question][:MOST_FIGURES]]
                found[question] = tuple(
                    Picture("", "image/png", base64.b64encode(data).decode())
                    for data in pictures
                    if data.startswith(b"\x89PNG")
                )
        return found
