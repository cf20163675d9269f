"""The template and every known answer get the right verdict from the real grader."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from brewgrade.formats.native import Course
from brewgrade.grading import shortfall
from brewgrade.grading.grader import Job
from brewgrade.model import KnownAnswer, Result, Status, Work
from brewgrade.samples import filled_in

FEWEST_OF_EACH = 3


@dataclass(frozen=True)
class Trial:
    label: str
    job: Job
    problem: Callable[[Result], str]  # Empty when the verdict is the right one.


def answer_job(course: Course, assignment: str, question: str, source: str) -> Job:
    return Job(assignment, filled_in(course, assignment, {question: source}), (question,))


def too_few_answers(course: Course, assignment: str) -> Iterator[str]:
    for question in course.assignment(assignment).questions:
        known = course.answers(assignment, question.name)
        for kind, answers in (("named mistakes", known.mistakes), ("right answers", known.right)):
            if len(answers) < FEWEST_OF_EACH:
                yield f"{question.name} has {len(answers)} {kind}, and needs {FEWEST_OF_EACH}."


def trials(course: Course, assignment: str) -> Iterator[Trial]:
    template = Work(course.assignment(assignment).template)
    yield Trial("the template", Job(assignment, template), _passes_nothing)
    for question in course.assignment(assignment).questions:
        known = course.answers(assignment, question.name)
        for answer in known.mistakes + known.right:
            job = answer_job(course, assignment, question.name, answer.source)
            verdict = partial(_gets_its_hint, answer) if answer.hint else shortfall
            yield Trial(f'{question.name}, "{answer.title}"', job, verdict)


def _passes_nothing(result: Result) -> str:
    passed = [f'{q.name}, "{c.name}"' for q in result.questions for c in q.cases if c.passed]
    if result.status != Status.GRADED:
        return shortfall(result)
    return f"passes {'; '.join(passed)}" if passed else " ".join(result.notes)


def _gets_its_hint(mistake: KnownAnswer, result: Result) -> str:
    if result.status != Status.GRADED:
        return f"{result.reason} {shortfall(result)}"
    (question,) = result.questions
    if all(case.passed or not case.points for case in question.cases):
        return "loses no marks"
    if question.mistake != mistake.title:
        return f"is taken for {question.mistake or 'no one mistake'}. {shortfall(result)}"
    return ""
