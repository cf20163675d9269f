"""The course's own answers, run without a sandbox: its solutions, and its named mistakes."""

import warnings
from collections.abc import Iterable
from functools import cache
from types import CodeType
from typing import Any

from brewgrade.checks import diagnose
from brewgrade.grading.test_files import Case, tests_of
from brewgrade.grading.verdicts import result_of, verdict_on
from brewgrade.model import Assignment, CaseResult, KnownAnswer, Question

Symptoms = dict[str, str]  # For each failed case, how it failed.
_symptoms: dict[tuple[Question, KnownAnswer, bool], Symptoms] = {}


def define(assignment: Assignment, question: Question, source: str = "") -> Any:
    """The answer as `source` defines it in a notebook that is otherwise solved."""
    scope: dict[str, Any] = {"__name__": "answer"}
    for code in [*(each.solution for each in assignment.questions), source]:
        exec(_compiled(code), scope)
    return scope[question.name]


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<answer>", "exec")


def run_cases(cases: Iterable[Case], name: str, answer: Any) -> list[CaseResult]:
    with warnings.catch_warnings(action="ignore"):
        return [result_of(case, verdict_on(case, {name: answer}), secret=False) for case in cases]


def symptoms(results: Iterable[CaseResult]) -> Symptoms:
    return {result.name: result.symptom for result in results if not result.passed}


def symptoms_of(
    assignment: Assignment, question: Question, mistake: KnownAnswer, hidden: bool
) -> Symptoms:
    if (key := (question, mistake, hidden)) not in _symptoms:
        cases = [case for case in tests_of(assignment, question).cases if case.hidden == hidden]
        answer = define(assignment, question, mistake.source)
        _symptoms[key] = symptoms(run_cases(cases, question.name, answer))
    return _symptoms[key]


def recognise(
    assignment: Assignment, question: Question, results: Iterable[CaseResult]
) -> KnownAnswer | None:
    """The named mistake that an answer with these results behaves like, if any."""
    seen = symptoms(results)
    if not any(seen.values()):
        return None
    known = {
        mistake: public | symptoms_of(assignment, question, mistake, hidden=True)
        for mistake in question.mistakes
        # The others cannot match, so spare their hidden cases.
        if (public := symptoms_of(assignment, question, mistake, False)).keys() <= seen.keys()
    }
    return diagnose(seen, known)
