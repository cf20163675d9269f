"""Catches a function that only repeats the results of the examples that students can see."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from brewgrade.checks import failures
from brewgrade.checks.caller import Caller
from brewgrade.checks.compare import Rules, difference
from brewgrade.checks.lesson_examples import Excerpt, effect
from brewgrade.checks.plain import plain
from brewgrade.checks.sweeps import Input
from brewgrade.checks.values import Value

_ROUGHLY = Rules(1e-3, 1e-3)


def is_not_memorised(call: Caller, answer: Any, excerpt: Excerpt, scripts: list[str]) -> None:
    """For a function whose examples students can all see: it must respond to other inputs.

    Those are made by changing the examples blindly, so they may break the docstring's rules. A
    wrong result therefore proves nothing, and only an answer that ignores its input fails.
    """
    seen: list[Any] = []
    others = nearby_inputs(excerpt, scripts)
    known = [_result(excerpt, given) for script in scripts for given in excerpt.inputs(script)]
    for given, expected in others:
        try:
            found = call.inspect(effect, answer, given.args, given.kwargs, shown=call.name)
            result = found.items(2)[0].data
        except failures.NotWritten:
            raise
        except failures.WrongAnswer:
            continue
        if not difference(result, expected, _ROUGHLY):
            return
        if all(difference(result, other, _ROUGHLY) for other in [*known, *seen]):
            seen.append(result)
    if len(seen) < 2:
        summary = "works on no inputs but the lesson's examples"
        Value(None, lambda: "", call.name).fail(f"{summary}.", summary=summary)


def nearby_inputs(excerpt: Excerpt, scripts: list[str]) -> list[tuple[Input, Any]]:
    """Inputs near the examples, on which the model answer gives a new result."""
    examples = [given for script in scripts for given in excerpt.inputs(script)][:3]
    results = [_result(excerpt, given) for given in examples]
    found = []
    for given in examples:
        for place, argument in [*enumerate(given.args), *given.kwargs.items()]:
            for changed in _near(argument):
                args = [changed if at == place else old for at, old in enumerate(given.args)]
                kwargs = {k: changed if k == place else old for k, old in given.kwargs.items()}
                try:
                    with np.errstate(all="raise"):
                        result = _result(excerpt, Input(*args, **kwargs))
                except Exception:
                    continue
                if all(difference(result, other, _ROUGHLY) for other in results):
                    found.append((Input(*args, **kwargs), result))
                    results.append(result)
    return found[:12]


def _near(value: Any) -> Iterator[Any]:
    if type(value) is int:
        yield from (value + 1, value + 2, *([value - 1] if value > 1 else []))
    elif type(value) is float:
        yield from (value * 0.9, value * 0.7, value * 1.1)
    elif isinstance(value, str | list | tuple | np.ndarray) or hasattr(value, "iloc"):
        rows = getattr(value, "iloc", value)
        if getattr(value, "ndim", 1) and len(value) > 1:
            yield from (rows[1:], rows[:-1], rows[::-1], rows[::2])
        if isinstance(value, list | np.ndarray) and np.ndim(value[:1]) == 1 and len(value):
            for first in _near(plain(value[0])):
                changed = copy.copy(value)
                changed[0] = first
                yield changed


def _result(excerpt: Excerpt, given: Input) -> Any:
    return effect(excerpt.model_answer, *copy.deepcopy((given.args, given.kwargs)))[0]
