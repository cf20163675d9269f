"""Tries the tests on made-up answers: one that memorises the public cases, and some of junk."""

from collections.abc import Callable, Iterator
from typing import Any

import cloudpickle
import numpy as np

from brewgrade.grading.known_answers import define, run_cases
from brewgrade.grading.test_files import Case, tests_of
from brewgrade.model import Assignment, Question

_JUNK: list[Any] = [None, "text", np.nan, -1, 10**6, [], {}, object(), np.zeros((2, 2))]


def memorising(assignment: Assignment, question: Question) -> Iterator[str]:
    name, tests = question.name, tests_of(assignment, question)
    memoriser = _Memoriser(define(assignment, question))
    run_cases([case for case in tests.cases if not case.hidden], name, memoriser)
    memoriser.learning = False
    if (score := tests.score(run_cases(tests.cases, name, memoriser))) >= question.points / 2:
        yield f"{name}: memorising the public cases earns {score:g} of {question.points:g}."


class _Memoriser:
    """Right on the inputs that it met while learning. On others it repeats its first answer."""

    def __init__(self, solution: Callable) -> None:
        self.learning = True
        self._solution = solution
        self._met: set[bytes] = set()
        self._answers: list[Any] = []

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        key = cloudpickle.dumps((args, kwargs))
        if not self.learning and key not in self._met:
            return self._answers[0]
        self._met.add(key)
        self._answers.append(self._solution(*args, **kwargs))
        return self._answers[-1]


def trips_over_junk(assignment: Assignment, question: Question) -> Iterator[str]:
    """A test that raises on an odd answer would leave the score empty instead of failing it."""
    name, solution = question.name, define(assignment, question)
    for case in tests_of(assignment, question).cases:
        sample = [_sample_of(case)]
        for junk in _JUNK:
            try:
                run_cases(sample, name, lambda *_, junk=junk, **__: junk)
                run_cases(sample, name, lambda *a, junk=junk, **k: _spoilt(solution(*a, **k), junk))
            except Exception as error:
                yield f'{name}, "{case.name}" raises {error!r} on an answer with {junk!r}.'
                break


def _sample_of(case: Case) -> Case:
    """Of a sweep, one input for each way in which it calls and judges."""
    if not case.sweep:
        return case
    inputs = {(e.method.judge, e.method.look, e.method.probe): e for e in case.sweep.inputs()[::-1]}
    return case.on(list(inputs.values()), "junk")


def _spoilt(answer: Any, junk: Any) -> Any:
    """A right answer with junk in its last part, so that a test gets as far as it can."""
    if isinstance(answer, dict) and answer:
        last = list(answer)[-1]
        return answer | {last: _spoilt(answer[last], junk)}
    if isinstance(answer, tuple | list) and answer:
        return [*answer[:-1], _spoilt(answer[-1], junk)]
    return junk
