"""Finds the first difference between two pieces of plain data. Tables are compared by label."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from brewgrade.checks.tables import PlainTable, is_missing

OUT_OF_ORDER = "has the right rows, but in another order."
NOISE = 1e-9  # With no tolerance, an expected number up to this size counts as 0.
_USUAL = 1e-6
_LISTED = 8  # How many labels a message names.


@dataclass(frozen=True)
class Rules:
    """With no tolerance, whole numbers must be exact, and others right to about six digits."""

    absolute: float | None = None
    relative: float | None = None
    ordered: bool = False  # Whether the order of a table's rows counts.

    def allows(self, actual: Any, expected: Any) -> Any:
        """Whether two numbers are close enough, or which members of two arrays are."""
        size = abs(expected)
        if self.absolute is None and self.relative is None:
            # A millionth would swallow a small answer, such as a p-value. Smaller still is noise.
            small = (size > NOISE) & (size < 1e-3)
            slack = _USUAL * (size + 1 + small * (1000 * size - 1))
        else:
            slack = ((self.absolute or 0) + (self.relative or 0) * size) * (1 + 1e-9)
        return (actual == expected) | ((abs(actual - expected) <= slack) & (size < math.inf))


def kind_of(value: Any) -> str:
    """What a student would call a piece of plain data."""
    if isinstance(value, PlainTable):
        return "a Series" if value.columns is None else "a DataFrame"
    if isinstance(value, dict) and "<object>" in value:
        return f"a {str(value['<object>'])[:40]} object"
    return next((name for kind, name in _KINDS if isinstance(value, kind)), "None")


_KINDS: list[tuple[type | tuple[type, ...], str]] = [
    (bool, "True or False"),
    ((int, float), "a number"),
    (str, "text"),
    (datetime, "a date"),
    (timedelta, "a length of time"),
    (np.ndarray, "an array"),
    (list, "a list"),
    (tuple, "a tuple"),
    (set, "a set"),
    (dict, "a dictionary"),
]


def difference(actual: Any, expected: Any, rules: Rules) -> str:
    """The rest of a sentence about `actual`, or nothing if it is right."""
    wrong_kind = f"should be {kind_of(expected)}, but is {kind_of(actual)}."
    if isinstance(expected, PlainTable):
        return _table_difference(actual, expected, rules) if _is_sequence(actual) else wrong_kind
    if isinstance(expected, np.ndarray):
        return _array_difference(actual, expected, rules)
    if isinstance(expected, list | tuple):
        if not _is_sequence(actual):
            return wrong_kind
        if len(actual) != len(expected):
            return f"should have {len(expected)} items, but has {len(actual)}."
        items = actual.tolist() if isinstance(actual, np.ndarray) else actual
        return _first(range(len(expected)), items, expected, rules)
    if isinstance(expected, set):
        if not (isinstance(actual, set) or _is_sequence(actual)):
            return wrong_kind
        members = actual.tolist() if isinstance(actual, np.ndarray) else actual
        if len(members) != len(expected) or _unmatched(members, expected, rules):
            return "does not have the right members."
        return ""
    if isinstance(expected, dict):
        if not isinstance(actual, dict):
            return wrong_kind
        if problem := label_difference("key", list(actual), list(expected)):
            return problem
        return _first(expected, [actual[key] for key in expected], expected.values(), rules)
    if _same_cell(actual, expected, rules):
        return ""
    if kind_of(actual) != kind_of(expected) and expected is not None:
        return wrong_kind
    return f"is {_short(actual)}, not {_short(expected)}."


def label_difference(what: str, actual: list[Any], expected: list[Any]) -> str:
    """Which labels are missing or extra, whatever their order."""
    have, want = set(map(_key, actual)), set(map(_key, expected))
    lacks = [label for label in expected if _key(label) not in have]
    extra = [label for label in actual if _key(label) not in want]
    parts = [f"has no {what} {_listed(lacks)}"] if lacks else []
    parts += [f"should not have the {what} {_listed(extra)}"] if extra else []
    if not parts and len(actual) != len(expected):
        return f"should have {len(expected)} {what}s, but has {len(actual)}."
    return f"{', and '.join(parts)}." if parts else ""


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _first(places: Any, actual: Any, expected: Any, rules: Rules) -> str:
    for place, got, wanted in zip(places, actual, expected, strict=True):
        if problem := difference(got, wanted, rules):
            return f"at [{_short(place)}] {problem}"
    return ""


def _same_cell(actual: Any, expected: Any, rules: Rules) -> bool:
    if is_missing(expected) or is_missing(actual):
        return is_missing(expected) and is_missing(actual)
    if isinstance(expected, int | float):
        if not isinstance(actual, int | float):
            return False
        if actual == expected or max(abs(actual), abs(expected)) > 1e308:
            return actual == expected
        if isinstance(expected, int) and rules.absolute is None and rules.relative is None:
            return isinstance(actual, float) and abs(actual - expected) <= _USUAL
        return bool(rules.allows(actual, expected))
    if isinstance(expected, str | datetime | timedelta):
        return type(actual) is type(expected) and actual == expected
    return not difference(actual, expected, rules)


def _array_difference(actual: Any, expected: np.ndarray, rules: Rules) -> str:
    try:
        array = np.asarray(actual if _is_sequence(actual) else None)
    except ValueError:  # Ragged rows.
        array = np.asarray(None)
    if array.dtype.kind not in "biuf":
        return f"should be an array of numbers, but is {kind_of(actual)}."
    if array.shape != expected.shape:
        return f"should have shape {expected.shape}, but has shape {array.shape}."
    got, wanted = array.astype(float), expected.astype(float)
    if expected.dtype.kind != "f" and rules.absolute is None and rules.relative is None:
        rules = Rules(absolute=_USUAL)
    with np.errstate(all="ignore"):
        wrong = ~(rules.allows(got, wanted) | (np.isnan(got) & np.isnan(wanted)))
    if not wrong.any():
        return ""
    at = tuple(np.argwhere(wrong)[0].tolist())
    return f"at {list(at)} is {_short(array[at].item())}, not {_short(expected[at].item())}."


def _table_difference(actual: Any, expected: PlainTable, rules: Rules) -> str:
    if not isinstance(actual, PlainTable) and expected.columns is None and expected.numbered:
        values = actual.tolist() if isinstance(actual, np.ndarray) else actual
        actual = PlainTable(values, list(range(len(values))), None, True)  # No labels to lose.
    if kind_of(actual) != kind_of(expected):
        return f"should be {kind_of(expected)}, but is {kind_of(actual)}."
    if problem := label_difference("column", actual.columns or [], expected.columns or []):
        return problem
    if not expected.numbered and (found := label_difference("row", actual.labels, expected.labels)):
        return found
    if len(actual) != len(expected):
        return f"should have {len(expected)} rows, but has {len(actual)}."
    got, wanted = _rows(actual, expected.columns), _rows(expected, expected.columns)
    labelled = [
        [(label, *row) for label, row in zip(table.labels, rows, strict=True)]
        for table, rows in ((actual, got), (expected, wanted))
    ]
    if not expected.numbered:
        got, wanted = labelled
    elif not any(isinstance(name, str | tuple) for name in expected.columns or ()):
        # Records can be renumbered. In a Series or a matrix, only its place names a value.
        if not _unmatched(labelled[0], labelled[1], rules) and not rules.ordered:
            return ""
        if list(range(len(actual))) in (actual.labels, expected.labels):
            return _rows_difference(got, wanted, expected, rules)
        got, wanted = labelled
    problem = _rows_difference(got, wanted, expected, rules)
    if not problem or _unmatched(got, wanted, rules):
        return problem and _rows_difference(*_lined_up(got, wanted, rules), expected, rules)
    return OUT_OF_ORDER if rules.ordered else ""


def _rows(table: PlainTable, columns: list[Any] | None) -> list[tuple[Any, ...]]:
    """The rows, with their cells in the order of `columns`."""
    if columns is None or table.columns is None:
        return [(value,) for value in table]
    places = defaultdict(list)  # Two columns may have one name.
    for at, name in enumerate(table.columns):
        places[_key(name)].append(at)
    order = [(places[_key(name)] or [0]).pop(0) for name in columns]
    return [tuple([row[at] for at in order]) for row in table]


def _rows_difference(got: list[Any], wanted: list[Any], expected: PlainTable, rules: Rules) -> str:
    names = [f" in column {_short(name)}" for name in expected.columns or ()] or [""]
    for number, (row, right) in enumerate(zip(got, wanted, strict=True)):
        if _key(row) == _key(right):
            continue
        has_label = len(right) > len(names)
        for name, cell, value in zip([" as a label"] * has_label + names, row, right, strict=True):
            if not _same_cell(cell, value, rules):
                record = right if expected.columns else number
                where = f"row {_short(right[0] if has_label else record)}"
                return f"has {_short(cell)}{name} where {_short(value)} belongs, in {where}."
    return ""


def _lined_up(got: list[Any], wanted: list[Any], rules: Rules) -> tuple[list[Any], list[Any]]:
    """For a message: the first row that is lacking, and the most similar one that is there."""
    right = _unmatched(got, wanted, rules)[0]
    row = max(got, key=lambda row: sum(map(_same_cell, row, right, [rules] * len(right))))
    same = not _unmatched([row], [right], rules)  # It is there, but not often enough.
    return (got, wanted) if same else ([row], [right])


def _unmatched(actual: Any, expected: Any, rules: Rules) -> list[Any]:
    """The first member of `expected`, in a list, for which none of `actual` is left."""
    # Most find an identical partner at once. The rest are tried against what those leave over.
    spare = defaultdict(list)
    for item in actual:
        spare[_key(item)].append(item)
    waiting = []
    for item in expected:
        if partners := spare.get(_key(item)):
            partners.pop()
        else:
            waiting.append(item)
    left = sorted((item for items in spare.values() for item in items), key=_order)
    for item in sorted(waiting, key=_order):
        at = next((at for at, other in enumerate(left) if _same_cell(other, item, rules)), None)
        if at is None:
            return [item]
        del left[at]
    return []


def _key(value: Any) -> Any:
    """Something to look a value up by. All missing values are alike."""
    if isinstance(value, tuple | list):
        return tuple([_key(item) for item in value])
    if isinstance(value, np.ndarray | dict | set):
        return id(value)
    return None if value != value else value


def _order(value: Any) -> Any:
    """Sorts any plain data, so that rows that are nearly alike end up near each other."""
    if isinstance(value, tuple | list):
        return (3, [_order(item) for item in value])
    if isinstance(value, int | float) and value == value:
        return (0, value)
    return (1, "") if is_missing(value) else (2, str(value)[:80])


def _short(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.8g}"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge integer"
    if isinstance(value, tuple) and len(value) <= _LISTED:
        return f"({', '.join(map(_short, value))})"
    if isinstance(value, datetime | timedelta):
        return str(value)
    return repr(value)[:60] if value is None or isinstance(value, int | str) else kind_of(value)


def _listed(labels: list[Any]) -> str:
    return ", ".join([*map(_short, labels[:_LISTED]), *["…"] * (len(labels) > _LISTED)])
