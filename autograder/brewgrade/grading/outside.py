"""Tests that run outside the child, and see only plain data.

An answer is graded as the notebook stood at the end. If that loses marks, it is graded again as the
student saw it at its check, and then with the model answers beneath it. The best score counts.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from brewgrade.grading import explanations, known_answers
from brewgrade.grading.explanations import Attempt
from brewgrade.grading.holds import DiskFull, with_hold
from brewgrade.grading.notes import notes_on
from brewgrade.grading.session import Session, Unfinished
from brewgrade.grading.test_files import Case, tests_of
from brewgrade.grading.verdict_cache import cache_of
from brewgrade.grading.verdicts import Verdict, result_of
from brewgrade.limits import allowance
from brewgrade.model import (
    Assignment,
    CaseResult,
    Example,
    Picture,
    Question,
    QuestionResult,
    Result,
    Status,
)
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

_HURRY = 20  # While every case so far has hung, the next gets this many times less time.


@dataclass(frozen=True)
class State:
    """How the notebook stands when an answer is tested."""

    stop: int  # Only the statements before this position have run.
    replacements: dict[str, str] = field(default_factory=dict)  # Model answers, by name.


class TestsOutside:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        for question in assignment.questions:
            tests_of(assignment, question)
        self._names = explanations.names_in_notebook(assignment)

    def warm_up(self, may_go_on: Callable[[], bool]) -> None:
        """Spend the wait for the sandbox on what each worker would otherwise work out itself."""
        assignment = self._assignment
        with suppress(Exception):  # Grading meets the same fault, and reports it in its place.
            for step in known_answers.warm_up_steps(assignment):
                if not may_go_on():
                    break
                step()

    def grade(self, session: Session, questions: Sequence[Question]) -> Result:
        return _Grading(self._assignment, session, self._names).result(questions)


class _Grading:
    def __init__(self, assignment: Assignment, session: Session, names: frozenset[str]) -> None:
        self._assignment, self._session, self._names = assignment, session, names
        self._failures: dict[tuple[str, CaseResult], Attempt] = {}
        self._status, self._reason = Status.GRADED, ""
        self._figures = session.retrying(self._run_cells)
        session.keeps_figures = False
        self._end, self._problems = State(session.outline.end), dict(session.problems)
        self._notes = list(notes_on(session, self._problems))

    def _run_cells(self) -> dict[str, tuple[Picture, ...]]:
        self._session.run()
        return self._session.figures()

    def result(self, questions: Sequence[Question]) -> Result:
        results = {question: QuestionResult(question.name, 0.0) for question in questions}
        # A child can keep what it saw and say it later, so all that students read comes first.
        for step in (self._shown, self._secret, self._best):
            for question, so_far in results.items():
                if so_far.score is not None:
                    results[question] = self._guarded(question, partial(step, question, so_far))
        found, notes = tuple(results.values()), tuple(dict.fromkeys(self._notes))
        return Result(self._status, self._reason, found, notes, self._figures)

    def _guarded(self, question: Question, step: Callable[[], QuestionResult]) -> QuestionResult:
        """Our own fault leaves a score empty. It is never the student's zero."""
        details: tuple[CaseResult, ...] = ()
        try:
            return step()
        except Unfinished as unfinished:
            status, reason = unfinished.status, str(unfinished)
        except DiskFull as full:
            status, reason = Status.ERROR, str(full)
        except Exception as fault:
            self._session.close()
            # Its message could hold hidden inputs, so that goes where only instructors look.
            kind = type(fault).__name__
            details = (CaseResult("the grader", True, 0, False, "", f"{kind}: {fault}"[:1000]),)
            status, reason = Status.ERROR, f"A fault of the grader's ({kind}), not of this answer."
        if self._status == Status.GRADED:
            self._status, self._reason = status, f"{question.name}: {reason}"
        code = self._session.outline.code(question.name, self._end.stop)
        return QuestionResult(question.name, None, details, code, reason=reason)

    def _shown(self, question: Question, so_far: QuestionResult) -> QuestionResult:
        return replace(so_far, cases=self._run_cases(question, self._end, secret=False))

    def _secret(self, question: Question, so_far: QuestionResult) -> QuestionResult:
        cases = self._run_cases(question, self._end, secret=True, done=so_far.cases)
        return self._scored(question, self._end, cases)

    def _best(self, question: Question, best: QuestionResult) -> QuestionResult:
        if _is_right(best):
            return best
        session, best_state = self._session, self._end
        for state in self._other_states(question, best):
            # Most such runs give full marks or change nothing, so the old child may try first.
            if not state.replacements:
                session.close()
            again = self._graded(question, state)
            if state.replacements and not _is_right(again) and _failures(again) != _failures(best):
                session.close()  # An example comes from a child that has met no secret input.
                again = self._graded(question, state)
            # On a tie, a failure that model answers change was partly an earlier answer's.
            differs = _failures(again) != _failures(best)
            is_truer = again.score == best.score and differs and bool(state.replacements)
            if (again.score or 0) > (best.score or 0) or is_truer:
                best, best_state = again, state
            if _is_right(best):
                break
        if best_state.stop != self._end.stop:
            self._notes.append(self._why_not_the_end(question.name, best_state.stop))
        best = self._explained(question, best_state, best)
        return with_hold(self._assignment, session, self._problems, best, [question.name])

    def _other_states(self, question: Question, first: QuestionResult) -> Iterator[State]:
        stops = self._session.outline.checkpoints(question.name)
        yield from map(State, stops)
        if beneath := self._beneath(question):
            choices = [beneath]
            # An answer may lean on something that only the student's version of another has.
            if len(beneath) > 1 and any(case.raised for case in first.cases):
                choices += [{k: v for k, v in beneath.items() if k != kept} for kept in beneath]
            yield from (State(stop, each) for each in choices for stop in [self._end.stop, *stops])

    def _beneath(self, question: Question) -> dict[str, str]:
        """The model answers of the earlier questions that this answer uses, if any differ."""
        outline, questions = self._session.outline, self._assignment.questions
        if not self._assignment.origin.carry_forward:
            return {}
        uses, is_imported = (
            outline.names_behind([question.name]),
            outline.is_imported(question.name),
        )
        earlier = questions[: questions.index(question)]
        used = {
            q.name: q.solution for q in earlier if q.solution and (q.name in uses or is_imported)
        }
        return used if self._unlike_model(used) else {}

    def _unlike_model(self, solutions: Mapping[str, str]) -> tuple[str, ...]:
        own = {name: self._session.outline.code(name, self._end.stop) for name in solutions}
        return tuple(n for n, code in own.items() if not (code and solutions[n].endswith(code)))

    def _graded(self, question: Question, state: State) -> QuestionResult:
        shown = self._run_cases(question, state, secret=False)
        return self._scored(question, state, self._run_cases(question, state, True, shown))

    def _scored(
        self, question: Question, state: State, cases: tuple[CaseResult, ...]
    ) -> QuestionResult:
        score = tests_of(self._assignment, question).score(cases)
        code = self._session.outline.code(question.name, state.stop)
        return QuestionResult(
            question.name, score, cases, code, carried_from=self._unlike_model(state.replacements)
        )

    def _explained(
        self, question: Question, state: State, result: QuestionResult
    ) -> QuestionResult:
        """Say why marks were lost, from the run that set the score."""
        failures = [self._failures[question.name, c] for c in result.cases if not c.passed]
        if not failures:
            return result
        tests = tests_of(self._assignment, question)
        example = explanations.best_example(failures, self._names)
        mistake = known_answers.recognise(self._assignment, question, result.cases)
        return replace(
            result,
            cases=tests.counted(result.cases),
            example=example or self._search(question, state, failures),
            summary=explanations.summary(failures, tests.cases),
            fingerprint=explanations.fingerprint(failures),
            mistake=mistake.title if mistake else "",
            hint=mistake.hint if mistake else "",
        )

    def _search(self, question: Question, state: State, failures: list[Attempt]) -> Example | None:
        """Look beyond the scored inputs, in a child that has met no secret one."""
        if any(isinstance(each.verdict, Verdict) and each.verdict.unwritten for each in failures):
            return None
        limit = question.case_seconds or self._session.limits.case_seconds
        stopped = [each.case for each in failures if isinstance(each.verdict, Stopped)]
        singles = next(filter(None, map(explanations.single_cases, stopped)), [])
        cases = () if stopped else tests_of(self._assignment, question).cases
        further = [case for case in map(explanations.further_case, cases) if case]
        if singles or further:
            self._session.close()
        with suppress(Unfinished):  # The score stands, with or without an example.
            for call, case in singles:
                verdict = self._attempt(question, state, case, limit / _HURRY).verdict
                if isinstance(verdict, Stopped):
                    call = explanations.runnable(call, self._names)
                    what = "did not finish" if isinstance(verdict, OutOfTime) else verdict
                    return Example(call, f"On this input, your code {what}.") if call else None
            for case in further:
                attempt = self._attempt(question, state, case, limit)
                if example := explanations.best_example([attempt], self._names):
                    return example
        return None

    def _why_not_the_end(self, name: str, stop: int) -> str:
        session = self._session
        cell = session.notebook.numbers[session.outline.statements[stop - 1].cell]
        reused = " and ".join(f"`{each}`" for each in session.outline.reused_after(name, stop)[:3])
        return (
            f"`{name}` was graded as it stood in cell {cell}, because a later cell changes "
            f"{reused or 'something that it uses'}. It could fail if you ran its check again."
        )

    def _run_cases(
        self, question: Question, state: State, secret: bool, done: Sequence[CaseResult] = ()
    ) -> tuple[CaseResult, ...]:
        """The results so far, and then those of the cases that are secret, or that are not."""
        self._session.close_if_busy()
        limits, cases = self._session.limits, tests_of(self._assignment, question).cases
        each = question.case_seconds or limits.case_seconds
        budget = limits.question_seconds * each / limits.case_seconds
        results = list(done)
        for case in (case for case in cases if case.is_secret == secret):
            # Only time lost to hangs counts, so that neither slow work nor a replay hurries a case.
            hung = sum(result.timed_out for result in results)
            has_only_hung = results and hung == len(results)
            seconds = each / _HURRY if has_only_hung else _seconds_after(hung, each, budget)
            results.append(self._run(question, state, case, seconds))
            if has_only_hung and hung > 1 and not results[-1].timed_out:
                results[1:-1] = [  # It can finish after all, so the hurried cases get their time.
                    self._run(question, state, earlier, _seconds_after(number, each, budget))
                    for number, earlier in enumerate(sorted(cases, key=_is_secret)[1:hung], 1)
                ]
        return tuple(results)

    def _run(self, question: Question, state: State, case: Case, seconds: float) -> CaseResult:
        attempt = self._attempt(question, state, case, seconds)
        result = result_of(case, attempt.verdict, attempt.knew_secrets)
        if not result.passed:
            self._failures[question.name, result] = attempt
        return result

    def _attempt(self, question: Question, state: State, case: Case, seconds: float) -> Attempt:
        session = self._session
        if not seconds:
            return Attempt(case, OutOfTime("used all of this question's time"), False)
        key = (question.name, case.name, state.stop, seconds, *state.replacements)

        def attempt() -> Verdict | Stopped:
            if stop := session.stopped_in(key):  # No new child is needed to learn that.
                return stop
            session.run(state.stop, state.replacements)
            session.knows_secrets |= case.is_secret
            return session.step(key, seconds, lambda child: cache_of(case).run(child.exchange))

        return Attempt(case, session.retrying(attempt), session.knows_secrets)


def _seconds_after(hangs: int, each: float, budget: float) -> float:
    lost = 0.0
    for _ in range(hangs):
        lost += allowance(each, lost, budget)
    return allowance(each, lost, budget)


def _is_secret(case: Case) -> bool:
    return case.is_secret


def _failures(result: QuestionResult) -> list[str]:
    return [case.private_message for case in result.cases]


def _is_right(result: QuestionResult) -> bool:
    return all(case.passed for case in result.cases)
