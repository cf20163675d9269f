"""Proves, where that is easy, that a function has no way to call a forbidden routine.

Watching every call halves Python's speed, and most answers name nothing but NumPy.
"""

import builtins
import dis
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_BASIC = {"builtins", "collections", "copy", "fractions", "functools", "itertools", "math"}
_BASIC |= {"numpy", "pandas", "random", "statistics"}
_WAYS_OUT = {"eval", "exec", "getattr", "globals", "locals", "modules", "vars"}
_DATA = (type(None), bool, int, float, str, np.ndarray)


def cannot_reach(function: Any, forbidden: tuple[str, ...]) -> bool:
    """True if all that the function and its helpers name is known to be allowed."""
    barred = set(map(_package, forbidden))
    allowed = _BASIC | {"scipy", "sklearn"} if barred == {"reference"} else _BASIC - barred
    waiting, seen = [function], set()
    while waiting:
        value = waiting.pop()
        if id(value) in seen or type(value) in _DATA:
            continue
        # A library's decorator, such as `np.errstate`, keeps the student's function in a closure.
        if (home := _home(value)) in allowed and not getattr(value, "__closure__", None):
            continue
        if home in barred or not isinstance(value, FunctionType):
            return False
        names, imports = _mentions(value.__code__)
        if names & _WAYS_OUT or any(name.startswith("__") for name in names) or imports - allowed:
            return False
        seen.add(id(value))
        waiting += _named_by(value, names)
    return True


def _package(dotted_name: str) -> str:
    return dotted_name.partition(".")[0]


def _home(value: Any) -> str:
    """The package that defines a module, function or class. Other objects could hold anything."""
    if isinstance(value, ModuleType):
        return _package(value.__name__)
    if isinstance(value, FunctionType):
        return _package(str(value.__globals__.get("__name__")))
    return _package(str(value.__module__)) if isinstance(value, type | BuiltinFunctionType) else ""


@lru_cache(maxsize=256)
def _mentions(code: CodeType) -> tuple[set[str], set[str]]:
    """The names and the imported packages in this code, and in the code that it contains."""
    names, imports = set(code.co_names), set()
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        steps = dis.get_instructions(code)
        imports = {_package(step.argval) for step in steps if step.opname == "IMPORT_NAME"}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner_names, inner_imports = _mentions(constant)
            names, imports = names | inner_names, imports | inner_imports
    return names, imports


def _named_by(function: FunctionType, names: set[str]) -> Iterator[Any]:
    for name in names:
        yield function.__globals__.get(name, vars(builtins).get(name))
    yield from function.__defaults__ or ()
    yield from (function.__kwdefaults__ or {}).values()
    yield from vars(function).values()
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents
