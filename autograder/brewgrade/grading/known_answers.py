"""The course's own answers, run without a sandbox: its solutions, and its named mistakes."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from functools import cache, partial
from tempfile import TemporaryDirectory
from types import CodeType
from typing import Any

from brewgrade.checks import diagnose
from brewgrade.checks.hints import Symptoms, could_fit
from brewgrade.grading.test_files import Case, tests_of
from brewgrade.grading.verdicts import result_of, verdict_on
from brewgrade.kernel.notebook import write_files
from brewgrade.model import Assignment, CaseResult, KnownAnswer, Question

_results: dict[tuple[Case, str], CaseResult] = {}  # By the answer's source.


def define(assignment: Assignment, question: Question, source: str = "") -> Any:
    """The answer as `source` defines it in a notebook that is otherwise solved."""
    # A solution may read data or train a model, so only those that are needed run, and once.
    mentioned = {question.name, *re.findall(r"\w+", source)}
    scope: dict[str, Any] = {"__name__": "answer"}
    with _quietly_in_folder_of(assignment.execution.files):
        for each in assignment.questions[: assignment.questions.index(question) + 1]:
            if each.name in mentioned:
                scope |= _solved(assignment.name, each.solution)
        exec(_compiled(source), scope)
    return scope[question.name]


@contextmanager
def _quietly_in_folder_of(files: dict[str, bytes]) -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(io.StringIO()))
        if files:
            stack.enter_context(chdir(stack.enter_context(TemporaryDirectory())))
            write_files(files)
        yield


@cache
def _solved(assignment: str, solution: str) -> dict[str, Any]:
    """`assignment` is part of the key, since the same code may read other files."""
    scope: dict[str, Any] = {"__name__": "answer"}
    exec(_compiled(solution), scope)
    return scope


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<answer>", "exec")


def run_cases(cases: Iterable[Case], name: str, answer: Any) -> list[CaseResult]:
    with warnings.catch_warnings(action="ignore"):
        return [result_of(case, verdict_on(case, {name: answer}), secret=False) for case in cases]


def results_of(
    assignment: Assignment, question: Question, known: KnownAnswer, cases: Sequence[Case]
) -> list[CaseResult]:
    """Each case is run once in a process."""
    if new := [case for case in cases if (case, known.source) not in _results]:
        answer = define(assignment, question, known.source)
        for case, result in zip(new, run_cases(new, question.name, answer), strict=True):
            _results[case, known.source] = result
    return [_results[case, known.source] for case in cases]


def symptoms(results: Iterable[CaseResult]) -> Symptoms:
    return {result.name: result.symptom for result in results if not result.passed}


def symptoms_of(
    assignment: Assignment, question: Question, mistake: KnownAnswer, hidden: bool
) -> Symptoms:
    cases = [case for case in tests_of(assignment, question).cases if case.hidden == hidden]
    return symptoms(results_of(assignment, question, mistake, cases))


def recognise(
    assignment: Assignment, question: Question, results: Iterable[CaseResult]
) -> KnownAnswer | None:
    """The named mistake that an answer with these results behaves like, if any."""
    seen, cases = symptoms(results), tests_of(assignment, question).cases
    if not any(seen.values()):
        return None
    # Small inputs that go wrong say enough, and the secret ones take longest.
    if any(case.sweep and not case.is_secret and case.name in seen for case in cases):
        cases = tuple(case for case in cases if not case.is_secret)
    results_for = partial(results_of, assignment, question)
    by_title = defaultdict(list)
    for mistake in question.mistakes:
        by_title[mistake.title].append(mistake)

    # Running every mistake on every case would take longer than grading a small class.
    ordinary = [case for case in cases if case.kind == "ordinary"]
    seen_there = {case.name: seen[case.name] for case in ordinary if case.name in seen}
    passed = [case for case in cases if not case.hidden and case.name not in seen]
    known = {
        mistake: symptoms(results_for(mistake, cases))
        for spellings in by_title.values()
        if any(all(results_for(each, [case])[0].passed for case in passed) for each in spellings)
        and could_fit(seen_there, [symptoms(results_for(each, ordinary)) for each in spellings])
        for mistake in spellings
    }
    return diagnose({case.name: seen[case.name] for case in cases if case.name in seen}, known)


def warm_up_steps(assignment: Assignment) -> Iterator[Callable[[], object]]:
    """The inputs and the reference's results, and then the mistakes' symptoms."""
    tests = {question: tests_of(assignment, question).cases for question in assignment.questions}
    for cases in tests.values():
        for each in (each for case in cases if case.sweep for each in case.sweep.inputs()):
            yield partial(getattr, each, "expected")
    for question, cases in tests.items():
        shown = [case for case in cases if not case.is_secret]
        for mistake in question.mistakes:
            yield partial(results_of, assignment, question, mistake, shown)
