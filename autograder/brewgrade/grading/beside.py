"""Tests that run beside the code, at each check, because they read the notebook's live names.

Once a child has met a hidden case, anything that it says could quote it. So what the student reads
of later errors and public failures comes from a second child, which meets none and sets no score.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise

from pydantic import TypeAdapter

from brewgrade.errors import UserError
from brewgrade.grading.cell_rules import load_test_cells
from brewgrade.grading.checked_run import CaseOutcome, CheckedRun
from brewgrade.grading.holds import with_hold
from brewgrade.grading.notes import notes_on
from brewgrade.grading.session import Session, Unfinished
from brewgrade.grading.test_files import score
from brewgrade.kernel.beside_cases import BesideTest, describe
from brewgrade.kernel.notebook import NOT_RUN, write_files
from brewgrade.model import Assignment, CaseResult, Question, QuestionResult, Result, Status
from brewgrade.sandbox.child import Raised
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

_WORTH_A_SECOND_RUN_SECONDS = 10
_UNTOUCHED = "Every answer still holds the template's `...`. Was it saved before it was sent?"
# Where Otter took a solution out.
_PLACEHOLDER = re.compile(r"^[^#\n]*(?:^|[= \t])\.\.\. *(?:#.*)?$", re.M)


def load_tests(sandbox: Sandbox, assignment: Assignment) -> dict[str, BesideTest]:
    """By the name that a check gives. Their code is confined like a student's."""
    if assignment.origin.format == "nbgrader":
        return load_test_cells(sandbox, assignment)
    tests = {}
    with closing(sandbox.spawn()) as child:
        child.ask(write_files, assignment.execution.files)
        for test in (question.test for question in assignment.questions if question.test):
            child.watchdog.allow(sandbox.spec.limits.case_seconds)
            try:
                reply = child.ask(describe, test.name, test.source)
            except (Stopped, Raised) as error:
                problem = f"tests/{test.name}.py does not load: {error}"
                raise UserError(f"Cannot grade with {assignment.origin.path}: {problem}") from None
            tests[test.name] = TypeAdapter(BesideTest).validate_python(reply)
    return tests


class TestsBeside:
    def __init__(self, assignment: Assignment, sandbox: Sandbox) -> None:
        self._assignment, self._tests = assignment, load_tests(sandbox, assignment)

    def warm_up(self, may_go_on: Callable[[], bool]) -> None:
        """Nothing is worked out in advance."""

    def grade(self, session: Session, questions: Sequence[Question], recording: bytes) -> Result:
        """No recording is made or used, since these tests run in the child."""
        if session.notebook.is_missing:
            note = f"The notebook {session.notebook.name} was not handed in."
            zeros = tuple(QuestionResult(each.name, 0.0, summary=note) for each in questions)
            return Result(Status.GRADED, "", zeros, (note,))
        # A test may change what a later one sees, so all of the notebook's run, whichever count.
        notebooks = {question.notebook for question in questions}
        asked = (q for q in self._assignment.questions if q.notebook in notebooks)
        names = (question.test.name for question in asked if question.test)
        tests = {name: self._tests[name] for name in names}
        scored = CheckedRun(session, tests, public_only=False)
        public = scored
        if not self._assignment.has_template and _is_untouched(session, scored):
            return Result(Status.UNTOUCHED, _UNTOUCHED)
        is_worth_it = any(scored.figures.values()) or scored.seconds < _WORTH_A_SECOND_RUN_SECONDS
        if is_worth_it and scored.needs_public_run():
            with suppress(Unfinished):
                public = CheckedRun(session, tests, public_only=True)
        results = []
        for question in questions:
            assert question.test
            result = _result(question, tests[question.test.name], scored, public, session)
            words = re.findall(r"\w+", question.test.source.replace(r"\n", " "))
            result = with_hold(self._assignment, session, scored.problems, result, words)
            results.append(result if question.points else replace(result, hold=None))
        problems = {
            position: public.safe_problem(position) or replace(problem, text="an error")
            for position, problem in scored.problems.items()
            if problem.text != NOT_RUN
        }
        figures = public.figures if public.secret_from is None else {}
        return Result(Status.GRADED, "", tuple(results), notes_on(session, problems), figures)


def _is_untouched(session: Session, run: CheckedRun) -> bool:
    """Without a template: no case passes, and each check has a placeholder above it."""
    outcomes = (outcome for check in run.checks.values() for outcome in check.outcomes.values())
    if not all(outcome.failure for outcome in outcomes):
        return False
    statements = session.outline.statements
    stops = sorted({check.position for check in run.checks.values()})
    code = ["\n".join(s.source for s in statements[a:b]) for a, b in pairwise([0, *stops])]
    counts = [len(_PLACEHOLDER.findall(each)) for each in code]
    return bool(counts) and all(counts) and sum(counts) >= len(run.checks)


def _result(
    question: Question, test: BesideTest, scored: CheckedRun, public: CheckedRun, session: Session
) -> QuestionResult:
    assert question.test
    check, retold = scored.checks[question.test.name], public.checks[question.test.name]
    again = retold.outcomes if retold.position == check.position else {}
    cases = tuple(_case(test, n, outcome, again.get(n)) for n, outcome in check.outcomes.items())
    if credit := sum(outcome.partial_credit for outcome in check.outcomes.values()):
        (whole,) = cases
        earned = CaseResult(f"{whole.name}, in part", whole.hidden, credit, True)
        cases = earned, replace(whole, points=whole.points - credit)
    hold = next((outcome.hold for outcome in check.outcomes.values() if outcome.hold), None)
    is_void = test.all_or_nothing and not all(case.passed for case in cases)
    hint = "This question earns its points only when every case passes." if is_void else ""
    answer = session.notebook.code.get(question.test.name, "")[:5000]
    code = answer or _code_before(session, check.position)
    earned_in_all = score(cases, test.all_or_nothing)
    return QuestionResult(question.name, earned_in_all, cases, code, hint=hint, hold=hold)


def _code_before(session: Session, position: int) -> str:
    """The answer to a check at this position, as far as that can be told: the nearest code."""
    statements, cells = session.outline.statements, session.notebook.program.cells
    if position >= len(statements) and not any(session.notebook.checks):
        return ""
    is_inside = position < len(statements) and statements[position].checks
    earlier = reversed(statements[: position + bool(is_inside)])
    return next((cells[each.cell] for each in earlier if not each.checks), "")[:5000]


def _case(
    test: BesideTest, number: int, outcome: CaseOutcome, retold: CaseOutcome | None
) -> CaseResult:
    case = test.cases[number]
    name = f"{test.name} - {number + 1}" if case.hidden and not case.is_cell else case.name
    if not outcome.failure:
        return CaseResult(name, case.hidden, case.points, True)
    if case.hidden:
        shown = outcome.failure if outcome.stop else ""
    elif case.is_cell and not outcome.is_safe and retold and not retold.failure:
        shown = "The tests that you were given pass. One of the hidden tests does not."
    elif case.is_cell and not outcome.is_safe and not retold:
        shown = "This test did not pass. Run its cell to see whether the part you were given does."
    else:
        told = next((each.failure for each in (outcome, retold) if each and each.is_safe), "")
        code = f"This did not pass:\n{case.code.strip()[:2000]}" if outcome.stop or not told else ""
        shown = _paragraphs(case.advice, code, told)
    private = _paragraphs("" if name == case.name else case.name, case.advice, outcome.failure)
    timed_out = isinstance(outcome.stop, OutOfTime)
    symptom = "out of time" if timed_out else ""
    raised = bool(re.search(r"\b(?!Assertion)[A-Z]\w*Error\b", outcome.failure))
    return CaseResult(
        name, case.hidden, case.points, False, shown, private, symptom, timed_out, raised
    )


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
