"""Tests that run beside the code, at each check, because they read the notebook's live names.

Once a child has met a hidden case, anything that it says could quote it. So what the student reads
of later errors and public failures comes from a second child, which meets none and sets no score.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial

from pydantic import TypeAdapter

from brewgrade.errors import UserError
from brewgrade.grading.holds import with_hold
from brewgrade.grading.notes import notes_on
from brewgrade.grading.session import Problem, Session, Unfinished
from brewgrade.grading.test_files import score
from brewgrade.kernel.beside_cases import BesideCase, BesideTest, describe, run_case
from brewgrade.kernel.notebook import NOT_RUN, write_files
from brewgrade.limits import allowance
from brewgrade.model import (
    Assignment,
    CaseResult,
    Picture,
    Question,
    QuestionResult,
    Result,
    Status,
)
from brewgrade.sandbox.child import Child, Raised
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

_WORTH_A_SECOND_RUN_SECONDS = 10


@dataclass(frozen=True)
class Outcome:
    """How a case went."""

    failure: str  # Empty if it passed.
    is_safe: bool  # That text cannot have come from a hidden case.
    stop: Stopped | None = None


@dataclass(frozen=True)
class Check:
    position: int  # Of the statement at which it ran.
    outcomes: dict[int, Outcome]  # By the case's number in its test.


def load_tests(sandbox: Sandbox, assignment: Assignment) -> dict[str, BesideTest]:
    """By the name that a check gives. Their code is confined like a student's."""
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

    def grade(self, session: Session, questions: Sequence[Question]) -> Result:
        # A test may change what a later one sees, so all of the notebook's run, whichever count.
        notebooks = {question.notebook for question in questions}
        names = (
            q.test.name for q in self._assignment.questions if q.test and q.notebook in notebooks
        )
        tests = {name: self._tests[name] for name in names}
        scored = _Run(session, tests, public_only=False)
        public = scored
        if scored.has_secrets_to_tell() and scored.seconds < _WORTH_A_SECOND_RUN_SECONDS:
            with suppress(Unfinished):
                public = _Run(session, tests, public_only=True)
        results = []
        for question in questions:
            assert question.test
            result = _result(question, tests[question.test.name], scored, public, session)
            words = re.findall(r"\w+", question.test.source.replace(r"\n", " "))
            results.append(with_hold(self._assignment, session, scored.problems, result, words))
        problems = {
            position: public.safe_problem(position) or replace(problem, text="an error")
            for position, problem in scored.problems.items()
            if problem.text != NOT_RUN
        }
        figures = public.figures if public.secret_from is None else {}
        return Result(Status.GRADED, "", tuple(results), notes_on(session, problems), figures)


class _Run:
    """One pass in Otter's order: each cell, each check in its place, and then the other tests."""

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

    def has_secrets_to_tell(self) -> bool:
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
        session, limits, outcomes = self._session, self._session.limits, dict[int, Outcome]()
        source = test.public_source if self._public_only else test.source
        self._counts[name] += 1
        for number, case in enumerate(test.cases):
            if self._public_only and (case.hidden or (test.source and not source)):
                continue
            if self.secret_from is None and (case.hidden or source != test.public_source):
                self.secret_from = session.position
            # Only time lost to hangs counts, so that slow work is never hurried.
            seconds = allowance(limits.case_seconds, self._lost[name], limits.question_seconds)
            said: str | Stopped = OutOfTime("used all of this question's time")
            if seconds:
                run = partial(_ask, name, case, source, not outcomes)
                said = session.step((name, self._counts[name], number), seconds, run)
            if isinstance(said, Stopped):
                self._lost[name] += seconds if isinstance(said, OutOfTime) else 0.0
                outcomes[number] = Outcome(f"Your code {said}.", True, said)
            else:
                outcomes[number] = Outcome(said, self.secret_from is None)
        self.checks[name] = Check(session.position, outcomes)
        cases = [
            (test.cases[n].hidden, test.cases[n].points, not o.failure) for n, o in outcomes.items()
        ]
        return test.name, test.all_or_nothing, cases


def _ask(name: str, case: BesideCase, source: str, is_first: bool, child: Child) -> str:
    return str(child.ask(run_case, name, case, source, is_first))[:3000]


def _result(
    question: Question, test: BesideTest, scored: _Run, public: _Run, session: Session
) -> QuestionResult:
    assert question.test
    check, retold = scored.checks[question.test.name], public.checks[question.test.name]
    again = retold.outcomes if retold.position == check.position else {}
    cases = tuple(_case(test, n, outcome, again.get(n)) for n, outcome in check.outcomes.items())
    is_void = test.all_or_nothing and not all(case.passed for case in cases)
    hint = "This question earns its points only when every case passes." if is_void else ""
    code = _code_before(session, check.position)
    return QuestionResult(question.name, score(cases, test.all_or_nothing), cases, code, hint=hint)


def _code_before(session: Session, position: int) -> str:
    """The answer to a check at this position, as far as that can be told: the nearest code."""
    statements, cells = session.outline.statements, session.notebook.program.cells
    if position >= len(statements) and not any(session.notebook.checks):
        return ""
    is_inside = position < len(statements) and statements[position].checks
    earlier = reversed(statements[: position + bool(is_inside)])
    return next((cells[each.cell] for each in earlier if not each.checks), "")[:5000]


def _case(test: BesideTest, number: int, outcome: Outcome, retold: Outcome | None) -> CaseResult:
    case = test.cases[number]
    name = f"{test.name} - {number + 1}" if case.hidden else case.name
    if not outcome.failure:
        return CaseResult(name, case.hidden, case.points, True)
    if case.hidden:
        shown = outcome.failure if outcome.stop else ""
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
