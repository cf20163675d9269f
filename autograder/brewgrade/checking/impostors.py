"""Answers that nobody has to write: one that memorises the public cases, and ones full of junk."""

from collections.abc import Callable, Iterator
from typing import Any

import cloudpickle
import numpy as np

from brewgrade.formats.native import Course, read_assignment
from brewgrade.grading.known_answers import define, run_cases
from brewgrade.grading.test_files import Case, tests_of

_JUNK: list[Any] = [None, "text", np.nan, -1, 10**6, [], {}, object(), np.zeros((2, 2))]


def impostors(course: Course, assignment: str) -> Iterator[str]:
    read = read_assignment(course, assignment)
    for question in read.questions:
        name = question.name
        tests, solution = tests_of(read, question), define(read, question)
        memoriser = _Memoriser(solution)
        run_cases([case for case in tests.cases if not case.hidden], name, memoriser)
        memoriser.learning = False
        if (score := tests.score(run_cases(tests.cases, name, memoriser))) >= question.points / 2:
            yield f"{name}: memorising the public cases earns {score:g} of {question.points:g}."
        for case in tests.cases:
            yield from _trips_over_junk(case, name, solution)


class _Memoriser:
    """Right on the inputs that it met while learning. On others it repeats its first answer."""

    def __init__(self, solution: Callable) -> None:
        self.learning = True
        self._solution = solution
        self._met: set[bytes] = set()
        self._answers: list[Any] = []

    def __call__(self, *args: Any) -> Any:
        key = cloudpickle.dumps(args)
        if not self.learning and key not in self._met:
            return self._answers[0]
        self._met.add(key)
        self._answers.append(self._solution(*args))
        return self._answers[-1]


def _trips_over_junk(case: Case, question: str, solution: Callable) -> Iterator[str]:
    """A test that raises on an odd answer would leave the score empty instead of failing it."""
    for junk in _JUNK:
        try:
            run_cases([case], question, lambda *args, junk=junk: junk)
            run_cases([case], question, lambda *args, junk=junk: _spoilt(solution(*args), junk))
        except Exception as error:
            yield f'{question}, "{case.name}" raises {error!r} on an answer with {junk!r}.'
            return


def _spoilt(answer: Any, junk: Any) -> Any:
    """A right answer with junk in its last part, so that a test gets as far as it can."""
    if isinstance(answer, dict) and answer:
        last = list(answer)[-1]
        return answer | {last: _spoilt(answer[last], junk)}
    if isinstance(answer, tuple | list) and answer:
        return [*answer[:-1], _spoilt(answer[-1], junk)]
    return junk
