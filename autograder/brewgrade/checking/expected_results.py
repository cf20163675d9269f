"""The template and every known answer get the right verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from brewgrade.formats.native import Course
from brewgrade.formats.native.answers import KnownAnswers
from brewgrade.grading import shortfall
from brewgrade.grading.grader import Job
from brewgrade.grading.known_answers import recognise, results_of
from brewgrade.grading.test_files import tests_of
from brewgrade.model import Assignment, CaseResult, KnownAnswer, Question, Result, Status, Work
from brewgrade.samples import filled_in

FEWEST_OF_EACH = 3


@dataclass(frozen=True)
class Trial:
    label: str
    job: Job
    judge: Callable[[Result], str]  # Of a graded result. Empty when its verdict is the right one.

    def problem(self, result: Result) -> str:
        if result.status != Status.GRADED:
            return " ".join(dict.fromkeys([result.reason, shortfall(result)]))
        return self.judge(result)


def runs_here(question: Question) -> bool:
    """Whether it is a function with tests written by hand, which can be tried with no notebook."""
    is_written = question.test is not None and Path(question.test.path).parent.name == "tests"
    return question.kind == "function" and is_written and bool(question.solution)


def answer_job(course: Course, assignment: str, question: str, source: str) -> Job:
    return Job(assignment, filled_in(course, assignment, {question: source}), (question,))


def too_few_answers(question: str, known: KnownAnswers) -> Iterator[str]:
    mistakes = {mistake.title for mistake in known.mistakes}
    for kind, count in (("named mistakes", len(mistakes)), ("right answers", len(known.right))):
        if count < FEWEST_OF_EACH:
            yield f"{question} has {count} {kind}, and should have {FEWEST_OF_EACH}."


def without_tests(assignment: Assignment) -> Iterator[str]:
    if bare := [q.name for q in assignment.questions if not (q.mistakes or runs_here(q))]:
        yield (
            f"{', '.join(bare)}: tested only against your own answer, with no hints. "
            "For more, add tests/ and answers/ (docs/tests.md)."
        )


def trials(course: Course, assignment: Assignment, every_mistake: bool) -> Iterator[Trial]:
    """For the real grader: first the template, and then the known answers."""
    yield Trial("the template", Job(assignment.name, Work(assignment.template)), _earns_nothing)
    for question in assignment.questions:
        known = course.answers(assignment.name, question.name)
        # `wrong_verdicts` tries them all, so one is enough to show that the sandbox agrees.
        mistakes = known.mistakes[: None if every_mistake or not runs_here(question) else 1]
        for answer in mistakes + known.right:
            job = answer_job(course, assignment.name, question.name, answer.source)
            verdict = partial(_gets_its_hint, answer) if answer.hint else shortfall
            yield Trial(f'{question.name}, "{answer.title}"', job, verdict)


def wrong_verdicts(assignment: Assignment, question: Question) -> Iterator[str]:
    for mistake in question.mistakes:
        cases = results_of(assignment, question, mistake, tests_of(assignment, question).cases)
        found = recognise(assignment, question, cases)
        if problem := _misjudged(mistake, cases, found.title if found else ""):
            yield f'{question.name}, "{mistake.title}": {problem}'


def _earns_nothing(result: Result) -> str:
    cases = ((question.name, case) for question in result.questions for case in question.cases)
    passed = [f'{name}, "{case.name}"' for name, case in cases if case.passed and case.points]
    return f"passes {'; '.join(passed)}" if passed else ""


def _gets_its_hint(mistake: KnownAnswer, result: Result) -> str:
    (question,) = result.questions
    return _misjudged(mistake, question.cases, question.mistake)


def _misjudged(mistake: KnownAnswer, cases: Sequence[CaseResult], taken_for: str) -> str:
    if all(case.passed or not case.points for case in cases):
        return "loses no marks"
    if taken_for == mistake.title:
        return ""
    first = next(case for case in cases if not case.passed)
    return f'is taken for {taken_for or "no one mistake"}. "{first.name}": {first.private_message}'
