"""Tests that run outside the child, and see only plain data.

An answer is graded as the notebook stood at the end. If that loses marks, it is graded again as the
student saw it at its check, and then with the model answers beneath it. The best score counts.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from brewgrade.grading import explanations, known_answers
from brewgrade.grading.case_runner import HURRY, CaseRunner, State
from brewgrade.grading.explanations import Attempt
from brewgrade.grading.holds import DiskFull, with_hold
from brewgrade.grading.notes import notes_on
from brewgrade.grading.outline import Outline
from brewgrade.grading.recording import RecordedCells, Recording
from brewgrade.grading.session import Session, Unfinished
from brewgrade.grading.test_files import tests_of
from brewgrade.grading.verdicts import Verdict
from brewgrade.model import (
    Assignment,
    CaseResult,
    Example,
    Question,
    QuestionResult,
    Result,
    Status,
)
from brewgrade.sandbox.watchdog import OutOfTime, Stopped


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

    def grade(self, session: Session, questions: Sequence[Question], recording: bytes) -> Result:
        earlier = Recording.from_bytes(recording, self._assignment.basis)
        return _Grading(self._assignment, session, self._names, earlier).result(questions)


class _Grading:
    def __init__(
        self, assignment: Assignment, session: Session, names: frozenset[str], earlier: Recording
    ) -> None:
        self._assignment, self._session, self._names = assignment, session, names
        self._earlier, self._cases = earlier, CaseRunner(assignment, session, earlier.cases)
        self._status, self._reason = Status.GRADED, ""
        self._cells = earlier.cells or session.retrying(self._run_cells)
        session.outline = Outline(self._cells.statements, session.notebook.answers)
        session.keeps_figures = False
        self._end = State(session.outline.end)

    def _run_cells(self) -> RecordedCells:
        self._session.run()
        figures = self._session.figures()
        return RecordedCells(self._session.outline.statements, {**self._session.problems}, figures)

    def result(self, questions: Sequence[Question]) -> Result:
        results = {question: QuestionResult(question.name, 0.0) for question in questions}
        # A child can keep what it saw and say it later, so all that students read comes first.
        for step in (self._shown, self._secret, self._in_order, self._best):
            for question, so_far in results.items():
                if so_far.score is not None:
                    results[question] = self._guarded(question, partial(step, question, so_far))
        found, notes = tuple(results.values()), notes_on(self._session, self._cells.problems)
        figures = self._cells.figures
        return Result(self._status, self._reason, found, notes, figures, self._recording())

    def _recording(self) -> bytes:
        """Nothing if nothing is new, or after a fault, which must not be replayed."""
        if self._status != Status.GRADED or not self._cases.recorded:
            return b""
        cases = self._earlier.cases | self._cases.recorded
        return Recording(self._assignment.basis, self._cells, cases).to_bytes()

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
        return replace(so_far, cases=self._cases.run(question, self._end, secret=False))

    def _secret(self, question: Question, so_far: QuestionResult) -> QuestionResult:
        cases = self._cases.run(question, self._end, secret=True, done=so_far.cases)
        return self._scored(question, self._end, cases)

    def _in_order(self, question: Question, so_far: QuestionResult) -> QuestionResult:
        """An answer that may remember calls is scored only by a run in which it meets them all."""
        if not self._cases.stop_replaying(question):
            return so_far
        self._session.close()
        return self._graded(question, self._end)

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
            best = replace(best, note=self._why_not_the_end(question.name, best_state.stop))
        best = self._explained(question, best_state, best)
        return with_hold(self._assignment, session, self._cells.problems, best, [question.name])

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
        uses = outline.names_behind([question.name])
        is_imported = outline.is_imported(question.name)
        earlier = questions[: questions.index(question)]
        used = {
            q.name: q.solution for q in earlier if q.solution and (q.name in uses or is_imported)
        }
        return used if self._unlike_model(used) else {}

    def _unlike_model(self, solutions: Mapping[str, str]) -> tuple[str, ...]:
        own = {name: self._session.outline.code(name, self._end.stop) for name in solutions}
        return tuple(n for n, code in own.items() if not (code and solutions[n].endswith(code)))

    def _graded(self, question: Question, state: State) -> QuestionResult:
        shown = self._cases.run(question, state, secret=False)
        return self._scored(question, state, self._cases.run(question, state, True, shown))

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
        failures = [self._cases.failures[question.name, c] for c in result.cases if not c.passed]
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
        limit = self._cases.seconds_for(question)
        stopped = [each.case for each in failures if isinstance(each.verdict, Stopped)]
        singles = next(filter(None, map(explanations.single_cases, stopped)), [])
        cases = () if stopped else tests_of(self._assignment, question).cases
        further = [case for case in map(explanations.further_case, cases) if case]
        if singles or further:
            self._session.close()
        with suppress(Unfinished):  # The score stands, with or without an example.
            for call, case in singles:
                verdict = self._cases.attempt(question, state, case, limit / HURRY).verdict
                if isinstance(verdict, Stopped):
                    call = explanations.runnable(call, self._names)
                    what = "did not finish" if isinstance(verdict, OutOfTime) else verdict
                    return Example(call, f"On this input, your code {what}.") if call else None
            for case in further:
                attempt = self._cases.attempt(question, state, case, limit)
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


def _failures(result: QuestionResult) -> list[str]:
    return [case.private_message for case in result.cases]


def _is_right(result: QuestionResult) -> bool:
    return all(case.passed for case in result.cases)
