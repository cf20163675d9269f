"""Runs the cases of tests outside on one notebook, each within the time that is left for it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from brewgrade.digests import digest
from brewgrade.grading.explanations import Attempt
from brewgrade.grading.recording import NotRecorded, RecordedCase
from brewgrade.grading.session import Session
from brewgrade.grading.test_files import Case, tests_of
from brewgrade.grading.verdict_cache import cache_of
from brewgrade.grading.verdicts import Verdict, result_of
from brewgrade.limits import allowance
from brewgrade.model import Assignment, CaseResult, Question
from brewgrade.sandbox.child import Child
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

HURRY = 20  # While every case so far has hung, the next gets this many times less time.


@dataclass(frozen=True)
class State:
    """How the notebook stands when an answer is tested."""

    stop: int  # Only the statements before this position have run.
    replacements: dict[str, str] = field(default_factory=dict)  # Model answers, by name.


class CaseRunner:
    def __init__(
        self, assignment: Assignment, session: Session, earlier: dict[str, RecordedCase]
    ) -> None:
        """`earlier` is what an earlier run of this notebook recorded."""
        self._assignment, self._session, self._earlier = assignment, session, earlier
        self.recorded: dict[str, RecordedCase] = {}
        self._replayed: set[str] = set()  # These three hold the names of questions.
        self._called: set[str] = set()
        self._not_to_replay: set[str] = set()
        self._orders: dict[str, str] = {}
        self.failures: dict[tuple[str, CaseResult], Attempt] = {}  # By question and result.

    def stop_replaying(self, question: Question) -> bool:
        """If an answer that may remember calls has missed some, replay none, and return True."""
        is_mixed = question.name in self._replayed & self._called and bool(self._order(question))
        if is_mixed:
            self._not_to_replay.add(question.name)
        return is_mixed

    def _order(self, question: Question) -> str:
        """A digest of which cases run in what order, if that could matter to the answer."""
        if question.name not in self._orders:
            cases = [(c.name, c.is_secret) for c in tests_of(self._assignment, question).cases]
            matters = self._session.outline.may_remember(question.name)
            self._orders[question.name] = digest(cases) if matters else ""
        return self._orders[question.name]

    def seconds_for(self, question: Question) -> float:
        return question.case_seconds or self._session.limits.case_seconds

    def run(
        self, question: Question, state: State, secret: bool, done: Sequence[CaseResult] = ()
    ) -> tuple[CaseResult, ...]:
        """The results so far, and then those of the cases that are secret, or that are not."""
        self._session.close_if_busy()
        limits, each = self._session.limits, self.seconds_for(question)
        budget = limits.question_seconds * each / limits.case_seconds
        cases = sorted(tests_of(self._assignment, question).cases, key=lambda case: case.is_secret)
        results = list(done)
        for case in (case for case in cases if case.is_secret == secret):
            # Only time lost to hangs counts, so that neither slow work nor a replay hurries a case.
            hung = sum(result.timed_out for result in results)
            has_only_hung = results and hung == len(results)
            seconds = each / HURRY if has_only_hung else _seconds_after(hung, each, budget)
            results.append(self._result(question, state, case, seconds))
            if has_only_hung and hung > 1 and not results[-1].timed_out:
                results[1:-1] = [  # It can finish after all, so the hurried cases get their time.
                    self._result(question, state, earlier, _seconds_after(number, each, budget))
                    for number, earlier in enumerate(cases[1:hung], 1)
                ]
        return tuple(results)

    def _result(self, question: Question, state: State, case: Case, seconds: float) -> CaseResult:
        attempt = self.attempt(question, state, case, seconds)
        result = result_of(case, attempt.verdict, attempt.knew_secrets)
        if not result.passed:
            self.failures[question.name, result] = attempt
        return result

    def attempt(self, question: Question, state: State, case: Case, seconds: float) -> Attempt:
        session = self._session
        if not seconds:
            return Attempt(case, OutOfTime("used all of this question's time"), False)
        order = self._order(question)
        key = ascii((question.name, order, case.name, state.stop, seconds, *state.replacements))
        if (earlier := self._earlier.get(key)) and question.name not in self._not_to_replay:
            with suppress(NotRecorded, Stopped):
                verdict = cache_of(case).run(earlier.replaying())
                self._replayed.add(question.name)
                return Attempt(case, verdict, earlier.knew_secrets)
        self._called.add(question.name)

        def run_and_record(child: Child) -> Verdict:
            recorded = RecordedCase(session.knows_secrets)
            verdict = cache_of(case).run(recorded.recording(child.exchange))
            if recorded.is_worth_keeping:
                self.recorded[key] = recorded
            return verdict

        def attempt() -> Verdict | Stopped:
            if stop := session.stopped_in(key):  # No new child is needed to learn that.
                return stop
            session.run(state.stop, state.replacements)
            session.knows_secrets |= case.is_secret
            return session.step(key, seconds, run_and_record)

        return Attempt(case, session.retrying(attempt), session.knows_secrets)


def _seconds_after(hangs: int, each: float, budget: float) -> float:
    lost = 0.0
    for _ in range(hangs):
        lost += allowance(each, lost, budget)
    return allowance(each, lost, budget)
