"""Grades one notebook: public cases, then hidden ones, then credit that is carried forward."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from brewgrade.formats.native import Course
from brewgrade.grading import trusted
from brewgrade.grading.otter_files import Case
from brewgrade.grading.precedents import precedents_of
from brewgrade.grading.session import CellsFailed, Definition, Session
from brewgrade.grading.verdicts import Verdict, result_of
from brewgrade.limits import allowance
from brewgrade.model import CaseResult, Cell, QuestionResult
from brewgrade.sandbox.watchdog import OutOfTime

OUT_OF_TIME = "The submission used up its overall time before this question was finished."
_UNDEFINED = Definition("", ())


class BudgetSpent(Exception):
    """The submission has used all of its time."""


def cells_to_run(course: Course, assignment: str, cells: Sequence[Cell]) -> list[tuple[int, str]]:
    """The template's set-up, even if it was deleted, then each code cell that could matter."""
    setup, skipped = _template_code(course, assignment)
    own = [(number, cell.source) for number, cell in enumerate(cells, 1) if cell.kind == "code"]
    return [*setup, *((number, code) for number, code in own if _squeezed(code) not in skipped)]


@cache
def _template_code(course: Course, assignment: str) -> tuple[list[tuple[int, str]], set[str]]:
    template = course.template_path(assignment)
    setup = course.cells(template, "setup")
    skipped = {_squeezed(cell.source) for cell in setup + course.cells(template, "otter_ignore")}
    return [(0, cell.source) for cell in setup], skipped


def _squeezed(code: str) -> str:
    return "".join(code.split())


class Examination:
    def __init__(self, course: Course, assignment: str, session: Session, carry: bool) -> None:
        self._course, self._assignment, self._session = course, assignment, session
        self._carry = carry
        self._definitions = dict(session.definitions)
        self._needs_new_child = False
        self._passed: dict[str, bool] = {}
        self._seconds: dict[str, float] = defaultdict(float)

    def results(self, questions: Sequence[str]) -> Iterator[QuestionResult]:
        """Each question's result, in order. The session must have been started."""
        # A child can keep what it saw and say it later, so all that students read comes first.
        public = [self._guarded(name, partial(self._public, name)) for name in questions]
        for begun in public:
            if begun.score is None:
                yield begun
            else:
                yield self._guarded(begun.name, partial(self._completed, begun))

    def _guarded(self, question: str, step: Callable[[], QuestionResult]) -> QuestionResult:
        """Our own fault leaves a score empty. It is never the student's zero."""
        code = self._definitions.get(question, _UNDEFINED).code
        try:
            return replace(step(), code=code)
        except (BudgetSpent, CellsFailed):
            return QuestionResult(question, None, code=code, reason=OUT_OF_TIME)
        except Exception as fault:
            self._needs_new_child = True
            # Its message could hold hidden inputs, so that goes where only instructors look.
            kind = type(fault).__name__
            detail = CaseResult("the grader", True, 0, False, "", f"{kind}: {fault}"[:1000])
            reason = f"A fault of the grader's ({kind}), not of this answer."
            return QuestionResult(question, None, (detail,), code, reason=reason)

    def _public(self, question: str) -> QuestionResult:
        self._renew_child()
        return self._scored(question, self._run_cases(question, hidden=False))

    def _completed(self, begun: QuestionResult) -> QuestionResult:
        question = begun.name
        self._renew_child()
        result = self._scored(question, [*begun.cases, *self._run_cases(question, hidden=True)])
        beneath = self._to_replace(result) if self._carry else []
        passed = self._passed[question] = all(case.passed for case in result.cases)
        if passed:
            return result
        return self._diagnosed(self._retried(result, beneath) if beneath else result)

    def _to_replace(self, result: QuestionResult) -> list[str]:
        """The earlier answers that may be why this one fails."""
        uses = self._definitions.get(result.name, _UNDEFINED).uses
        # Two right answers can clash too, as when one returns a list that the other multiplies.
        clash = any(case.raised or case.timed_out for case in result.cases)
        return [name for name, fine in self._passed.items() if name in uses and (clash or not fine)]

    def _renew_child(self) -> None:
        if self._needs_new_child or self._session.has_new_threads():
            self._session.start({})
            self._needs_new_child = False

    def _run_cases(self, question: str, hidden: bool, secret: bool = False) -> list[CaseResult]:
        cases = trusted.tests_of(self._course, self._assignment, question).cases
        return [self._run(question, c, secret or hidden) for c in cases if c.hidden == hidden]

    def _run(self, question: str, case: Case, secret: bool) -> CaseResult:
        session, limits = self._session, self._session.limits
        before = session.spent
        if before > limits.submission_seconds:
            raise BudgetSpent
        seconds = allowance(limits.case_seconds, self._seconds[question], limits.question_seconds)
        precedents = precedents_of(case, frozenset(session.definitions))

        def run() -> Verdict:
            if not seconds:
                raise OutOfTime(f"used all of this question's {limits.question_seconds:g} s")
            try:
                return session.attempt(precedents.run, seconds)
            except OutOfTime as stop:
                if seconds < limits.case_seconds:
                    raise OutOfTime(f"{stop}, cut short because earlier cases were slow") from None
                raise

        result = result_of(case, run, secret)
        self._seconds[question] += session.spent - before
        return result

    def _scored(self, question: str, cases: list[CaseResult]) -> QuestionResult:
        score = trusted.tests_of(self._course, self._assignment, question).score(cases)
        return QuestionResult(question, score, tuple(cases))

    def _retried(self, first: QuestionResult, beneath: list[str]) -> QuestionResult:
        """Grade again with the reference's version of these earlier answers."""
        self._needs_new_child = True  # No later question may meet the reference's functions.
        self._session.start({name: trusted.standalone(self._course, name) for name in beneath})
        self._seconds[first.name] = 0.0
        cases = self._run_cases(first.name, False, secret=True) + self._run_cases(first.name, True)
        second = self._scored(first.name, cases)
        if (second.score or 0) < (first.score or 0):
            return first
        # What the first try said of a public case is the only text that is safe to show.
        told = [
            again if again.passed or again.message else replace(again, message=before.message)
            for before, again in zip(first.cases, cases, strict=True)
        ]
        gained = second.score != first.score
        return replace(second, cases=tuple(told), carried_from=tuple(beneath) if gained else ())

    def _diagnosed(self, result: QuestionResult) -> QuestionResult:
        mistake = trusted.recognise(self._course, self._assignment, result.name, result.cases)
        return replace(result, mistake=mistake.title, hint=mistake.hint) if mistake else result
