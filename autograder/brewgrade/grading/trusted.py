"""The course's own code, run without a sandbox: its tests, its reference and its mistakes."""

import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product
from typing import Any

from brewgrade.checks import diagnose
from brewgrade.formats.native import Course
from brewgrade.formats.native.source import AuthoringError
from brewgrade.grading.otter_files import Case, Tests, load_tests
from brewgrade.grading.verdicts import result_of, verdict_on
from brewgrade.model import CaseResult, KnownAnswer


@cache
def tests_of(course: Course, assignment: str, question: str) -> Tests:
    course.make_importable()
    path = course.test_path(assignment, question)
    try:
        return load_tests(course.test_source(assignment, question), str(path), course.package.name)
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        line = next((step.lineno for step in steps if step.filename == str(path)), None)
        raise AuthoringError(path, line or 1, f"{type(error).__name__}: {error}") from None


def standalone(course: Course, question: str) -> str:
    """The reference's function with its imports and the exercises that it calls, and no more."""
    exercise = course.exercise(question)
    earlier = [standalone(course, name) for name in course.exercises_used_by(question)]
    return "\n\n".join([*earlier, *exercise.imports, exercise.solution])


def define(course: Course, assignment: str, question: str, source: str = "") -> Callable:
    """The question's function as `source` defines it in a notebook that is otherwise solved."""
    scope: dict[str, Any] = {"__name__": "answer"}
    for path in sorted(course.test_path(assignment, question).parent.glob("*.py")):
        exec(_compiled(standalone(course, path.stem)), scope)
    exec(_compiled(source), scope)
    return scope[question]


@cache
def _compiled(source: str) -> Any:
    return compile(source, "<answer>", "exec")


def run_cases(cases: Iterable[Case], question: str, function: Callable) -> list[CaseResult]:
    answers = {question: function}
    with warnings.catch_warnings(action="ignore"):
        return [result_of(c, partial(verdict_on, c, answers), secret=False) for c in cases]


def symptoms(results: Iterable[CaseResult]) -> dict[str, str]:
    return {result.name: result.symptom for result in results if not result.passed}


@cache
def _symptoms_of(
    course: Course, assignment: str, question: str, mistake: KnownAnswer, hidden: bool
) -> dict[str, str]:
    cases = [c for c in tests_of(course, assignment, question).cases if c.hidden == hidden]
    function = define(course, assignment, question, mistake.source)
    return symptoms(run_cases(cases, question, function))


def public_symptoms(
    course: Course, assignment: str, question: str
) -> dict[KnownAnswer, dict[str, str]]:
    mistakes = course.answers(assignment, question).mistakes
    return {each: _symptoms_of(course, assignment, question, each, False) for each in mistakes}


def rehearsals(course: Course, assignment: str) -> Iterator[Callable[[], object]]:
    """Steps that fill the caches: the reference's results, and then the mistakes' symptoms."""
    questions = [question.name for question in course.assignment(assignment).questions]
    for name in questions:
        cases = tests_of(course, assignment, name).cases
        yield partial(run_cases, cases, name, define(course, assignment, name))
    for hidden, name in product((False, True), questions):
        for mistake in course.answers(assignment, name).mistakes:
            yield partial(_symptoms_of, course, assignment, name, mistake, hidden)


def recognise(
    course: Course, assignment: str, question: str, results: Iterable[CaseResult]
) -> KnownAnswer | None:
    """The named mistake that an answer with these results behaves like, if any."""
    seen = symptoms(results)
    if not any(seen.values()):
        return None
    known = {
        mistake: public | _symptoms_of(course, assignment, question, mistake, True)
        for mistake, public in public_symptoms(course, assignment, question).items()
        if public.keys() <= seen.keys()  # The others cannot match, so spare their hidden cases.
    }
    return diagnose(seen, known)
