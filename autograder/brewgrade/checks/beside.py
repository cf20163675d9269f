"""The part of a test that runs beside the student's function. It knows no expected value."""

import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np

from brewgrade.checks.from_scratch import is_students, watching
from brewgrade.checks.plain import plain
from brewgrade.checks.reach import cannot_reach

Probe = Callable[..., Any]


def observe(
    function: Callable[..., Any], probe: Probe | None, args: tuple, forbidden: tuple[str, ...]
) -> dict[str, Any]:
    """Call `function(*args)`, or `probe(function, *args)`, and report in plain data."""
    altered: list[str] = []
    borrowed: list[str] = []
    results: list[Any] = []
    is_clear = cannot_reach(function, forbidden)

    def watched(*arguments: Any) -> Any:
        before = [_contents(argument) for argument in arguments]
        with nullcontext() if is_clear else watching(forbidden, sys._getframe(), borrowed):
            results.append(function(*arguments))
        for position, argument in enumerate(arguments):
            if _contents(argument) != before[position]:
                altered.append(_parameter_name(function, position))
        return results[-1]

    try:
        report = {"value": plain(probe(watched, *args) if probe else watched(*args))}
    except (Exception, SystemExit) as error:
        report = _describe(error)
        if results and not report["line"]:
            report = {"unusable": plain(results[-1]), "error": report["text"]}
    if borrowed:
        return {"forbidden": borrowed[0]}
    return {**report, "altered": altered[0]} if altered else report


def _contents(value: Any) -> Any:
    """What must not change in an argument. Generators and models are there to be used."""
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    if isinstance(value, dict):
        return {key: _contents(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_contents(item) for item in value]
    return repr(value) if isinstance(value, int | float | str) else id(value)


def _parameter_name(function: Callable[..., Any], position: int) -> str:
    code = getattr(function, "__code__", None)
    if code and position < code.co_argcount:
        return str(code.co_varnames[position])
    return f"number {position + 1}"


def _describe(error: BaseException) -> dict[str, Any]:
    line = inside = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if is_students(frame):
            line = linecache.getline(frame.f_code.co_filename, number).strip() or "…"
            inside = frame.f_code.co_name
    kind = type(error).__name__
    text = f"{kind}: {error}".removesuffix(": ")
    return {"raised": kind, "text": text[:400], "line": line[:200], "inside": inside}
