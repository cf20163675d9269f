"""Calls the student's function, in the student's process. It knows no expected value."""

import ast
import builtins
import inspect
import linecache
import sys
import textwrap
import tokenize
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from brewgrade.checks import tables
from brewgrade.checks.from_scratch import is_students, watching
from brewgrade.checks.plain import plain
from brewgrade.checks.reach import cannot_reach

Probe = Callable[..., Any]
Report = dict[str, Any]


class Call(NamedTuple):
    args: tuple
    kwargs: dict[str, Any]
    probe: Probe | None = None  # `probe(function, *args)` runs in place of the call.
    look: Probe | None = None  # `look(result, *args)` turns live objects into plain data.
    watch: bool = True  # If not, the probe is handed the answer itself, which may be any object.


class AskedForInput(Exception):
    pass


def observe(function: Any, calls: Sequence[Call], forbidden: tuple[str, ...]) -> list[Report]:
    """Make each call, and report on it in plain data."""
    if function is None:
        return [{"undefined": True}] * len(calls)
    is_clear = cannot_reach(function, forbidden)
    ask, builtins.input = builtins.input, _refuse_input
    try:
        return [_observe(function, call, () if is_clear else forbidden) for call in calls]
    finally:
        builtins.input = ask


def _refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


def _observe(function: Any, call: Call, forbidden: tuple[str, ...]) -> Report:
    altered: list[str] = []
    borrowed: list[str] = []
    results: list[Any] = []

    def watched(*args: Any, **kwargs: Any) -> Any:
        given: list[tuple[int | str, Any]] = [*enumerate(args), *kwargs.items()]
        before = [_contents(argument) for _, argument in given]
        with watching(forbidden, sys._getframe(), borrowed) if forbidden else nullcontext():
            results.append(function(*args, **kwargs))
        for (place, argument), contents in zip(given, before, strict=True):
            if _contents(argument) != contents:
                altered.append(_parameter_name(function, place))
        return results[-1]

    args, kwargs, probe, look, watch = call
    if watch and not callable(function):
        return {"undefined": True}
    try:
        answer = watched if watch else function
        value = probe(answer, *args, **kwargs) if probe else answer(*args, **kwargs)
        report = {"value": plain(look(value, *args, **kwargs) if look else value)}
    except (Exception, SystemExit) as error:
        report = describe(error)
        if results and not report["line"]:
            report = {"unusable": plain(results[-1]), "error": report["text"]}
    if borrowed:
        return {"forbidden": borrowed[0]}
    return {**report, "altered": altered[0]} if altered else report


def _contents(value: Any) -> Any:
    """What must not change in an argument. Generators and models are there to be used."""
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    if isinstance(value, int | float | str):
        return repr(value)
    if tables.is_pandas(value):
        return repr(plain(value))
    if isinstance(value, dict):
        return {key: _contents(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_contents(item) for item in value]
    return id(value)


def _parameter_name(function: Callable[..., Any], place: int | str) -> str:
    if isinstance(place, str):
        return place
    code = getattr(function, "__code__", None)
    if code and place < code.co_argcount:
        return str(code.co_varnames[place])
    return f"number {place + 1}"


def describe(error: BaseException) -> Report:
    """An exception, and the last line of the student's own that it passed through."""
    kind = type(error).__name__
    text = f"{kind}: {error}".removesuffix(": ")
    report: Report = {"raised": kind, "text": text[:400], "line": "", "inside": ""}
    steps = [step for step in traceback.walk_tb(error.__traceback__) if is_students(step[0])]
    if steps:
        code, number = steps[-1][0].f_code, steps[-1][1]
        line = linecache.getline(code.co_filename, number).strip() or "…"
        report |= {"line": line[:200], "inside": code.co_name}
        if isinstance(error, NotImplementedError) and _has_more_than_a_raise(code):
            report["leftover"] = number
    return report


@lru_cache(maxsize=64)
def _has_more_than_a_raise(code: CodeType) -> bool:
    # `inspect.getsource` would first search every loaded module for the cell's file.
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    try:
        function = ast.parse(textwrap.dedent("".join(inspect.getblock(lines)))).body[0]
    except (SyntaxError, IndexError, tokenize.TokenError):
        return False
    if not isinstance(function, ast.FunctionDef):
        return False
    body = function.body[bool(ast.get_docstring(function)) :]
    return len(body) > 1 or not isinstance(body[0], ast.Raise)
