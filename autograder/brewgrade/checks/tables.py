"""Series, DataFrames, dates and sets as plain data. Nothing here imports pandas."""

import sys
from collections.abc import Callable, Iterable, Set
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

import numpy as np

_SHOWN_ROWS = 12
_Time = date | time | timedelta | np.datetime64 | np.timedelta64


class PlainTable(list[Any]):
    """The values of a Series or the rows of a DataFrame, with their labels.

    It is a list, so that a Series will do wherever a test asks for a vector.
    """

    def __init__(
        self,
        rows: Iterable[Any],
        labels: list[Any],
        columns: list[Any] | None = None,  # A Series has none.
        numbered: bool = False,  # The labels are whole numbers with no name, as row numbers are.
    ) -> None:
        super().__init__(rows)
        self.labels, self.columns, self.numbered = labels, columns, numbered

    def __repr__(self) -> str:
        return f"PlainTable({list(self)!r}, {self.labels!r}, {self.columns!r}, {self.numbered})"


def is_pandas(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.Series | pandas.DataFrame)


def is_special(value: Any) -> bool:
    """Whether `plain_special` is the one to copy this value."""
    if isinstance(value, PlainTable | Set | _Time):
        return True
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "mM" and value.ndim > 0
    pandas = sys.modules.get("pandas")
    if pandas is None:
        return False
    kinds = (pandas.Index, pandas.Period, pandas.Interval, pandas.api.extensions.ExtensionArray)
    return value is pandas.NA or is_pandas(value) or isinstance(value, kinds)


def plain_special(value: Any, plain: Callable[[Any], Any]) -> Any:
    """Copy a value for which `is_special` holds. `plain` copies its members."""
    if isinstance(value, PlainTable):
        return value
    if isinstance(value, Set):
        members = [plain(member) for member in value]
        return set(members) if isinstance(value, set | frozenset) else members  # Or a dict's keys.
    if isinstance(value, np.datetime64 | np.timedelta64):
        return plain(value.astype(f"{value.dtype.kind}8[us]").item())
    if isinstance(value, date | time | timedelta):
        return _plain_time(value)
    if is_pandas(value):
        labels = _cells(value.index, plain)
        numbered = value.index.dtype.kind in "iu" and value.index.name is None
        if value.ndim == 1:
            return PlainTable(_cells(value, plain), labels, None, numbered)
        columns = [_cells(column, plain) for _, column in value.items()]
        rows = map(list, zip(*columns, strict=True)) if columns else ([] for _ in labels)
        return PlainTable(rows, labels, _cells(value.columns, plain), numbered)
    if hasattr(value, "__len__"):
        return [plain(item) for item in value]
    return None if type(value).__name__ == "NAType" else str(value)  # A period or an interval.


def _plain_time(value: date | time | timedelta) -> Any:
    if value != value:  # Not a time.
        return None
    if isinstance(value, timedelta):
        return timedelta(value.days, value.seconds, value.microseconds)
    if isinstance(value, time):
        return value.isoformat()
    if not isinstance(value, datetime):
        return datetime(value.year, value.month, value.day)
    offset = value.utcoffset()
    zone = None if offset is None else timezone(offset)
    return datetime.combine(value.date(), value.time(), zone)


def _cells(column: Any, plain: Callable[[Any], Any]) -> list[Any]:
    """A column's values. A missing one is NaN among floats, and otherwise None."""
    kind = column.dtype.kind if isinstance(column.dtype, np.dtype) else ""
    if kind and kind in "biuf":
        return list(column.tolist())
    if kind and kind in "mM":
        return list(column.to_numpy().astype(f"{kind}8[us]").tolist())
    cells = (cell if type(cell) is str else plain(cell) for cell in column.tolist())
    return [None if is_missing(cell) else cell for cell in cells]


def is_missing(cell: Any) -> bool:
    return cell is None or (isinstance(cell, float) and cell != cell)


def as_python(value: Any, plain: Callable[[Any], Any]) -> str:
    """A small Series or DataFrame as a student would type it."""
    kind = "Series" if getattr(value, "columns", None) is None else "DataFrame"
    if len(value) > _SHOWN_ROWS or (kind == "DataFrame" and len(value.columns) > _SHOWN_ROWS):
        return f"<{kind} of {len(value)} rows>"
    table = plain_special(value, plain)
    if table.columns is None:
        data = _typed(table)
    else:
        pairs = (
            f"{name!r}: {_typed(row[at] for row in table)}" for at, name in enumerate(table.columns)
        )
        data = f"{{{', '.join(pairs)}}}"
    index = "" if table.labels == list(range(len(table))) else f", index={_typed(table.labels)}"
    return f"pd.{kind}({data[:1200]}{index[:400]})"


def _typed(cells: Iterable[Any]) -> str:
    return f"[{', '.join(map(_typed_cell, cells))}]"


def _typed_cell(cell: Any) -> str:
    if isinstance(cell, datetime | timedelta):
        return f"pd.{'Timestamp' if isinstance(cell, datetime) else 'Timedelta'}('{cell}')"
    if isinstance(cell, int) and cell.bit_length() > 128:
        return "<a huge integer>"
    return "None" if is_missing(cell) else repr(cell)[:80]
