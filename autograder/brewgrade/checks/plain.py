"""Plain data: all that a test gets to see of an answer, and how to show it in a message."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from brewgrade.checks import tables

OBJECT = "<object>"  # The key of the dictionary that stands for anything that is not plain.
_SHOWN_ITEMS = 12


def plain(value: Any) -> Any:
    """Copy a value into built-in types and arrays, so that no method of its own takes part."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    # The commonest kinds come first, since the tests for the others are slow.
    if type(value) is np.ndarray and value.ndim and value.dtype.kind in "biuf":
        return value.astype(float if value.dtype.kind == "f" else value.dtype)
    if type(value) in (np.float64, np.int64):
        return value.item()
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    if isinstance(value, str):
        return "".join(value)
    if tables.is_special(value):
        return tables.plain_special(value, plain)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, Sequence):
        return [plain(item) for item in value]
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.array(value)
        if array.dtype.kind == "f":
            array = array.astype(float)
        if array.ndim and array.dtype.kind in "biuf":
            return array
        if array.dtype.kind in "biufUO" and (items := array.tolist()) is not value:
            return plain(items)
    return {OBJECT: type(value).__name__}


def show(value: Any, depth: int = 5) -> str:
    """Write a value much as a student would type it, cut short where it is long."""
    if tables.is_pandas(value) or isinstance(value, tables.PlainTable):
        return tables.as_python(value, plain)
    if isinstance(value, date | timedelta):
        return str(value)
    if isinstance(value, set):
        return f"{{{show(sorted(value, key=show), depth)[1:-1]}}}" if value else "set()"
    if isinstance(value, np.ndarray | np.generic):
        if value.size > 4 * _SHOWN_ITEMS:
            return f"<array of shape {value.shape}>"
        value = value.tolist()
    if isinstance(value, float):
        return repr(float(f"{round(value, 12):.8g}") + 0.0)
    if isinstance(value, int) and value.bit_length() > 128:
        return "<a huge integer>"
    if value is None or isinstance(value, int | str):
        return repr(value)[:80]
    if isinstance(value, np.random.Generator):
        return "rng"
    if not isinstance(value, dict | list | tuple):
        return str(getattr(value, "__name__", type(value).__name__))
    if depth == 0:
        return "…"
    if isinstance(value, dict):
        if OBJECT in value:
            return f"<{show(value[OBJECT], 0).strip(chr(39))} object>"
        pairs = list(value.items())[:_SHOWN_ITEMS]
        items = [f"{show(key, 0)}: {show(item, depth - 1)}" for key, item in pairs]
    else:
        items = [show(item, depth - 1) for item in value[:_SHOWN_ITEMS]]
    inside = ", ".join(items + ["…"] * (len(value) > _SHOWN_ITEMS))
    opening, closing = "{}" if isinstance(value, dict) else "[]" if type(value) is list else "()"
    return f"{opening}{inside[:600]}{closing}"
