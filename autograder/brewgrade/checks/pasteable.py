"""Writes a call as Python that gives the same result when it is pasted into the notebook."""

import ast
import dataclasses
import inspect
import linecache
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import used_names

_MOST_NUMBERS, _MOST_CHARACTERS = 300, 800  # Of one array.


class Built:
    """An argument such as a fitted model, which an example shows as the call that makes it."""

    def __init__(self, make: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self.make, self.args, self.kwargs = make, args, kwargs


def pasteable(
    name: str, args: Sequence[Any], kwargs: Mapping[str, Any], probe: Callable | None = None
) -> str:
    """The call, below what it needs but NumPy. What cannot be written stands as `<...>`."""
    writer = _Writer()
    if probe:
        call = writer.call(writer.value(probe), args, kwargs, first=name)
    else:
        call = writer.call(name, args, kwargs)
    return "\n".join([*sorted(writer.imports), *writer.definitions.values(), call])


class _Writer:
    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.definitions: dict[str, str] = {}

    def call(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], first: str = ""
    ) -> str:
        named = [f"{key}={self.value(item)}" for key, item in kwargs.items()]
        return f"{name}({', '.join(filter(None, [first, *map(self.value, args), *named]))})"

    def value(self, value: Any) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
        if value is None or type(value) in (bool, int, float, str, bytes, range):
            return repr(value)
        if type(value) is dict:
            pairs = (f"{self.value(key)}: {self.value(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if type(value) in (list, tuple, set):
            return self._collection(value)
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, np.random.Generator):
            return _generator(value)
        return self._object(value)

    def _collection(self, items: list | tuple | set) -> str:
        if len(items) > _MOST_NUMBERS:
            return f"<{len(items)} items>"
        inside = ", ".join(map(self.value, items))
        if isinstance(items, tuple):
            return f"({inside}{',' * (len(items) == 1)})"
        return f"[{inside}]" if isinstance(items, list) else f"set([{inside}])"

    def _array(self, array: np.ndarray) -> str:
        items = array.tolist() if array.size <= _MOST_NUMBERS else None
        if items is None or len(written := self.value(items)) > _MOST_CHARACTERS:
            return f"<array of shape {array.shape}>"
        kind = {"int64": "int", "float64": "float"}.get(array.dtype.name, repr(str(array.dtype)))
        if not array.size and array.ndim > 1:
            return f"np.zeros({array.shape}, dtype={kind})"
        is_implied = array.dtype != object and np.array(items).dtype == array.dtype
        return f"np.array({written}{'' if is_implied else f', dtype={kind}'})"

    def _object(self, value: Any) -> str:
        kind = type(value)
        if isinstance(value, Built):
            return self.call(self.value(value.make), value.args, value.kwargs)
        if isinstance(value, partial):
            return self.call(self.value(partial), (value.func, *value.args), value.keywords)
        if isinstance(value, type | np.ufunc) or inspect.isroutine(value):
            return self._named(value)
        if dataclasses.is_dataclass(value):
            fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
            return self.call(self._named(kind), (), fields)
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return self.call(self._named(kind), value, {})
        if kind.__module__.startswith("pandas") and kind.__name__ in ("DataFrame", "Series"):
            return self._table(value)
        # scikit-learn's convention: a fitted model has attributes that end in an underscore.
        if hasattr(value, "get_params") and not any(key.endswith("_") for key in vars(value)):
            usual = {key: each.default for key, each in inspect.signature(kind).parameters.items()}
            settings = value.get_params(deep=False).items()
            changed = {key: item for key, item in settings if repr(item) != repr(usual.get(key))}
            return self.call(self._named(kind), (), changed)
        return f"<{kind.__name__}>"

    def _table(self, table: Any) -> str:
        self.imports.add("import pandas as pd")
        data = table.to_dict("list") if table.ndim == 2 else table.tolist()
        index = table.index.tolist()
        options = {} if index == list(range(len(table))) else {"index": index}
        return self.call(f"pd.{type(table).__name__}", (data,), options)

    def _named(self, thing: Any) -> str:
        name, module = thing.__name__, getattr(thing, "__module__", None) or ""
        if getattr(np, name, None) is thing:
            return f"np.{name}"
        # Of the reference's functions only the name is given: the notebook has its own.
        if module.partition(".")[0] == "reference":
            return name
        if getattr(sys.modules.get(module), name, None) is not thing:
            return name if self._quote(thing) else f"<{name.strip('<>')}>"
        public = module.partition("._")[0]
        module = public if getattr(sys.modules.get(public), name, None) is thing else module
        if module != "builtins":
            self.imports.add(f"from {module} import {name}")
        return name

    def _quote(self, thing: Any) -> bool:
        """Copy a function or class from the top level of a test file, with all that it uses."""
        name = thing.__name__
        if name in self.definitions:
            return True
        members = vars(thing).values() if isinstance(thing, type) else [thing]
        for function in (member for member in members if isinstance(member, FunctionType)):
            lines = linecache.getlines(function.__code__.co_filename)
            if function.__globals__.get(name) is not thing:
                continue
            for node in ast.parse("".join(lines)).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
                    self.definitions[name] = ""  # It may call itself.
                    self._provide(used_names(node) - _assigned(node), function.__globals__)
                    del self.definitions[name]  # So that it comes after what it uses.
                    self.definitions[name] = "".join(lines[lines_of(node).start : node.end_lineno])
                    return True
        return False

    def _provide(self, names: set[str], scope: dict[str, Any]) -> None:
        for name in sorted(names & scope.keys() - self.definitions.keys()):
            value = scope[name]
            if not isinstance(value, ModuleType):
                if (written := self.value(value)) != name:
                    self.definitions[name] = f"{name} = {written}"
            elif (name, value) != ("np", np):
                alias = "" if value.__name__ == name else f" as {name}"
                self.imports.add(f"import {value.__name__}{alias}")


def _assigned(definition: ast.AST) -> set[str]:
    """The parameters and local variables, which hide the file's names."""
    parts = list(ast.walk(definition))
    stored = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    return stored | {part.arg for part in parts if isinstance(part, ast.arg)}


def _generator(rng: np.random.Generator) -> str:
    seed = getattr(getattr(rng.bit_generator, "seed_seq", None), "entropy", None)
    fresh = np.random.default_rng(seed).bit_generator
    if type(fresh) is type(rng.bit_generator) and fresh.state == rng.bit_generator.state:
        return f"np.random.default_rng({seed})"
    return "<a generator that has been used>"
