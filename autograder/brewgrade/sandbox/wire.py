"""Replies from a child: plain data as JSON, which the trusted side reads as hostile input."""

import base64
import json
import math
import struct
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from brewgrade.checks.tables import PlainTable

HEADER = struct.Struct("!II")  # The number of the request, and the length of what follows.
MAX_BYTES = 8 * 2**20
MAX_DEPTH = 100
_DTYPES = {"b": "|b1", "i": "<i8", "u": "<u8", "f": "<f8"}


class BadReply(Exception):
    """What the child sent is not a reply."""


def encode(value: Any) -> bytes:
    data = json.dumps(_pack(value, MAX_DEPTH)).encode()
    if len(data) > MAX_BYTES:
        raise ValueError(f"the result is larger than {MAX_BYTES // 2**20} MB")
    return data


def decode(data: bytes) -> Any:
    """Rebuild built-in values, tables and numeric arrays, and nothing else."""
    try:
        return _unpack(json.loads(data.decode("ascii")), MAX_DEPTH)
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise BadReply from error


def _pack(value: Any, depth: int) -> Any:
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if depth == 0:
        raise ValueError(f"the result is nested more than {MAX_DEPTH} deep")
    if isinstance(value, PlainTable):
        return {"table": _pack([list(value), value.labels, value.columns, value.numbered], depth)}
    if isinstance(value, list):
        return [_pack(item, depth - 1) for item in value]
    if isinstance(value, tuple):
        return {"tuple": _pack(list(value), depth)}
    if isinstance(value, Mapping):
        return {"keys": _pack(list(value), depth), "values": _pack(list(value.values()), depth)}
    if isinstance(value, set | frozenset):
        return {"set": _pack(list(value), depth)}
    if type(value) is datetime:
        return {"date": value.isoformat()}
    if type(value) is timedelta:
        return {"duration": [value.days, value.seconds, value.microseconds]}
    if not hasattr(value, "__array__"):
        return f"<{type(value).__name__} object>"
    array = np.asarray(value)
    if array.ndim == 0 or array.dtype.kind not in _DTYPES:
        return _pack(array.tolist(), depth - 1)
    data = base64.b64encode(array.astype(_DTYPES[array.dtype.kind]).tobytes()).decode()
    return {"kind": array.dtype.kind, "shape": array.shape, "data": data}


def _unpack(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # JSON can spell half a character.
    if not isinstance(value, list | dict):
        return value
    if depth == 0:
        raise ValueError("nested too deeply")
    match value:
        case list():
            return [_unpack(item, depth - 1) for item in value]
        case {"keys": list(keys), "values": list(values)} if len(keys) <= 10_000:
            return dict(zip(_unpack(keys, depth), _unpack(values, depth), strict=True))
        case {"tuple": list(items)}:
            return tuple(_unpack(items, depth))
        case {"set": list(items)} if len(items) <= 10_000:
            return set(_unpack(items, depth))
        case {"date": str(text)}:
            return datetime.fromisoformat(text)
        case {"duration": [int(days), int(seconds), int(microseconds)]}:
            return timedelta(days, seconds, microseconds)
        case {"table": [list(), list(), list() | None, bool()] as parts}:
            table = PlainTable(*_unpack(parts, depth))
            width = None if table.columns is None else len(table.columns)
            if len(table) == len(table.labels) and (
                width is None or all(type(row) is list and len(row) == width for row in table)
            ):
                return table
        case {"kind": "b" | "i" | "u" | "f" as kind, "shape": list(shape), "data": str(data)}:
            flat = np.frombuffer(base64.b64decode(data), _DTYPES[kind])
            array: np.ndarray = flat.reshape(shape)
            # An empty array can claim any number of rows, which a test might then walk through.
            if math.prod(max(length, 1) for length in array.shape) <= max(flat.size, 10_000):
                return array.copy()
    raise ValueError("not a known kind of value")
