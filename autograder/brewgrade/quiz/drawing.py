"""Draws a question's inputs, and works out what the model answer and each mistake give."""

import copy
import inspect
import math
import re
import statistics
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import chain, count, islice
from numbers import Real
from typing import Any

import numpy as np

from brewgrade.checks import Input
from brewgrade.checks.sweeps import as_input
from brewgrade.errors import UserError
from brewgrade.grading.known_answers import define
from brewgrade.grading.test_files import tests_of
from brewgrade.model import Assignment, KnownAnswer, Question
from brewgrade.quiz.questions import Ask, Version
from brewgrade.quiz.wording import TooManyDigits, fill_in, names_in

PATIENCE = 3000  # After so many inputs in a row that give nothing new, there are no more.


class Drawer:
    def __init__(self, ask: Ask, assignment: Assignment, question: Question) -> None:
        self._ask, self._assignment, self._question = ask, assignment, question
        if question.kind != "function":
            raise UserError(f"It is a {question.kind}, and a quiz can only ask about a function.")
        self._model_answer = define(assignment, question)
        self._mistakes = {m: define(assignment, question, m.source) for m in question.mistakes}
        self._shown = names_in(ask.text) | set(_parameters(ask.table) if ask.table else ())
        self._unshown: dict[str, str] | None = None

    def versions(self, rng: np.random.Generator) -> Iterator[Version]:
        """All that can be found. Their texts differ, and each holds equally many numbers."""
        worded = ((given, self._text(given)) for given in self._inputs(rng))
        sample = list(islice(((g, text) for g, text in islice(worded, PATIENCE) if text), 40))
        if not sample:
            return
        size = statistics.median_low(_size(text) for _, text in sample)
        seen, fruitless = {""}, 0
        for given, text in chain(sample, worded):
            fruitless += 1
            if text not in seen and _size(text) == size:
                self._check_all_is_shown(given)
                seen.add(text)
                if version := self._worked(given, text):
                    fruitless = 0
                    yield version
            if fruitless > PATIENCE:
                return

    def _inputs(self, rng: np.random.Generator) -> Iterator[Input]:
        while self._ask.inputs:
            yield as_input(self._ask.inputs(rng))
        cases = tests_of(self._assignment, self._question).cases
        sweep = next((case.sweep for case in cases if case.kind == "ordinary"), None)
        if not sweep:
            raise UserError(
                "Its test has no generator of small inputs. Give the quiz question its own, such "
                "as `inputs=lambda rng: rng.integers(1, 10, size=4)`."
            )
        # The sweep's streams are public, so the private seed chooses among them.
        for draw in count(int(rng.integers(1, 2**62))):
            yield from (Input(*each.args, **each.kwargs) for each in sweep.inputs(draw))

    def _named(self, given: Input) -> dict[str, Any]:
        parameters = _parameters(self._model_answer)
        defaults = {name: p.default for name, p in parameters.items() if p.default is not p.empty}
        return defaults | dict(zip(parameters, given.args, strict=False)) | given.kwargs

    def _run(self, callback: Callable, function: Callable, given: Input) -> Any:
        """Give one of the author's functions what its parameters name."""
        wanted = _parameters(callback)
        if "result" in wanted or self._question.name in wanted:
            given = copy.deepcopy(given)  # The function may alter its arguments.
        values = self._named(given) | {self._question.name: function}
        if "result" in wanted:
            values["result"] = function(*given.args, **given.kwargs)
        _require(set(wanted), values)
        return callback(**{name: values[name] for name in wanted})

    def _text(self, given: Input) -> str:
        """Empty for inputs that will not do."""
        ask, values = self._ask, self._named(given)
        if ask.keep and not self._run(ask.keep, self._model_answer, given):
            return ""
        _require(names_in(ask.text), values)
        table = self._run(ask.table, self._model_answer, given) if ask.table else {}
        try:
            return fill_in(ask.text, values, table)
        except TooManyDigits:
            return ""

    def _check_all_is_shown(self, given: Input) -> None:
        unshown = {n: repr(v) for n, v in self._named(given).items() if n not in self._shown}
        first = self._unshown = unshown if self._unshown is None else self._unshown
        for name in unshown:
            if unshown[name] != first.get(name):
                raise UserError(
                    f"`{name}` differs between versions, but students are not shown it. "
                    f"Put {{{name}}} in the text, or hold it fixed."
                )

    def _worked(self, given: Input, text: str) -> Version | None:
        decimals = self._ask.decimals
        exact = self._answer(self._model_answer, given)
        # A value such as 0.375 has two right roundings.
        if not math.isfinite(exact) or abs(exact * 10**decimals % 1 - 0.5) < 0.02:
            return None
        wrong: dict[Decimal, tuple[KnownAnswer, ...]] = {}
        version = Version(text, _rounded(exact, decimals), wrong)
        for mistake, function in self._mistakes.items():
            with suppress(Exception):  # A mistake that raises gives no number to choose.
                value = _rounded(self._answer(function, given), decimals)
                others = wrong.get(value, ())
                is_wrong = value.is_finite() and abs(value - version.right) > version.slack
                if is_wrong and mistake.title not in (other.title for other in others):
                    wrong[value] = (*others, mistake)
        return version

    def _answer(self, function: Callable, given: Input) -> float:
        answer = self._run(self._ask.answer, function, given)
        if not isinstance(answer, Real):
            raise UserError(
                f"The answer must be one number, and is a {type(answer).__name__}. "
                "Pick one out, as in `answer=lambda result: result[0]`."
            )
        return float(answer)


@cache
def _parameters(function: Callable) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(function).parameters)


def _require(names: set[str], values: dict[str, Any]) -> None:
    if missing := names - values.keys():
        raise UserError(f"No input is named `{min(missing)}`. There are: {', '.join(values)}.")


def _size(text: str) -> int:
    return len(re.findall(r"\d+(?:\.\d+)?", text))


def _rounded(value: float, decimals: int) -> Decimal:
    return Decimal(f"{value:z.{decimals}f}")
