"""Questions whose answer is a value. The public case knows only its outline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from brewgrade.checks import failures
from brewgrade.checks.caller import Caller
from brewgrade.checks.compare import OUT_OF_ORDER, Rules, difference, kind_of, label_difference
from brewgrade.checks.failures import NotWritten
from brewgrade.checks.plain import OBJECT
from brewgrade.checks.tables import PlainTable, is_missing
from brewgrade.checks.values import Value

_SEQUENCES = ("a list", "a tuple", "an array", "a Series")
_STAND_INS = {
    "a number": ("True or False",),
    "a set": _SEQUENCES,
    "an array": (*_SEQUENCES, "a DataFrame"),
    "a list": _SEQUENCES,
    "a tuple": _SEQUENCES,
}
_PLURALS = {"a number": "numbers", "True or False": "numbers", "a date": "dates", "text": "text"}


def _itself(value: Any) -> Any:
    return value


def value_of(call: Caller, answer: Any, probe: Callable[[Any], Any] = _itself) -> Value:
    data = call.inspect(probe, answer, shown=call.name).data
    if isinstance(data, dict) and str(data.get(OBJECT)) == "ellipsis":
        raise NotWritten(f"{call.name} is not written yet.")
    return Value(data, lambda: "", call.name)


@dataclass(frozen=True)
class ValueOutline:
    """What students may know of an answer. None stands for what they may not."""

    kind: str
    shape: tuple[int | None, ...] | None = None
    columns: list[Any] | None = None
    holds: list[str] | None = None  # What is in each column, as `contents` words it.
    labels: list[Any] | None = None  # Of the rows, or a dictionary's keys.
    numbered: bool = False  # A Series whose labels say nothing, so a list will do.

    def check(self, call: Caller, answer: Any) -> None:
        value = value_of(call, answer)
        kind = kind_of(value.data)
        others = _SEQUENCES if self.numbered else _STAND_INS.get(self.kind, ())
        if kind != self.kind and kind not in others:
            value.fail(f"should be {self.kind}, but is {kind}.", summary=failures.WRONG_TYPE)
        data = value.data
        if problem := self._labels(data) or self._shape(data) or self._holds(data):
            value.fail(problem, summary=failures.WRONG_SHAPE)

    def _labels(self, data: Any) -> str:
        if self.columns is not None and (
            problem := label_difference("column", data.columns, self.columns)
        ):
            return problem
        if self.labels is None:
            return ""
        if isinstance(data, dict):
            return label_difference("key", list(data), self.labels)
        return label_difference("row", data.labels, self.labels)

    def _shape(self, data: Any) -> str:
        if self.shape is None:
            return ""
        if self.kind != "an array":
            what = "rows" if self.kind in ("a DataFrame", "a Series") else "items"
            fits = self.shape[0] in (None, len(data))
            return "" if fits else f"should have {self.shape[0]} {what}, but has {len(data)}."
        try:
            shape = np.shape(data)
        except ValueError:
            return "should be an array, but its rows differ in length."
        lengths = zip(self.shape, shape, strict=False)
        if len(shape) == len(self.shape) and all(want in (None, got) for want, got in lengths):
            return ""
        return f"should have shape {self.shape}, but has shape {shape}.".replace("None", "any")

    def _holds(self, data: Any) -> str:
        for name, wanted in zip(self.columns or (), self.holds or (), strict=False):
            found = contents(data, data.columns.index(name)) if name in data.columns else ""
            if wanted and found and found != wanted:
                return f"should have {wanted} in the column {name!r}, but has {found}."
        return ""


def contents(table: PlainTable, column: int) -> str:
    """What a column holds, if its cells are all of one usual kind."""
    samples = {type(row[column]): row[column] for row in table if not is_missing(row[column])}
    kinds = {_PLURALS.get(kind_of(cell), "") for cell in samples.values()}
    return kinds.pop() if len(kinds) == 1 else ""


def has_value(call: Caller, answer: Any, expected: Any, rules: Rules) -> None:
    same(value_of(call, answer), expected, rules, getattr(expected, "columns", None) or ())


def same(value: Value, expected: Any, rules: Rules, public_columns: Sequence[Any] = ()) -> None:
    """Fail unless the value is right. The message may quote what is expected."""
    if problem := difference(value.data, expected, rules):
        summary = failures.NOTHING if value.data is None else failures.WRONG_VALUE
        if not difference(value.data, expected, Rules(1e-9, 1e-3, rules.ordered)):
            summary = failures.CLOSE if rules.absolute is rules.relative is None else summary
        elif column := next((c for c in public_columns if f" column {c!r} where " in problem), ""):
            summary = f"gives a wrong value in the column {column!r}"
        elif problem.endswith(OUT_OF_ORDER):
            summary = "gives the right rows, but in another order"
        value.fail(problem, summary=summary)


def chosen(call: Caller, answer: Any, choices: Sequence[Any], several: bool) -> set[str]:
    """The public case of a choice: it is among those on offer, if any are listed."""
    value = value_of(call, answer)
    data = value.data.tolist() if isinstance(value.data, np.ndarray) else value.data
    picks = list(data) if isinstance(data, list | tuple | set) else [data]
    if several and isinstance(data, str) and spelt(data) not in map(spelt, choices):
        picks = data.replace(",", " ").split()
    if not all(isinstance(pick, str | int | float) for pick in picks):
        problem = f"should be {'a list of choices' if several else 'one choice'}"
        value.fail(f"{problem}, but is {kind_of(data)}.", summary=failures.WRONG_TYPE)
    if len(picks) != 1 and not several:
        value.fail("should be one choice.", summary=failures.WRONG_SHAPE)
    found = set(map(spelt, picks))
    if choices and not found <= set(map(spelt, choices)):
        listed = ", ".join(map(repr, choices))
        value.fail(f"should be chosen from {listed}.", summary=failures.WRONG_TYPE)
    if not choices and not all(len(pick) == 1 and pick.isalpha() for pick in found):
        wanted = "a list of letters" if several else "one letter"
        value.fail(f"should be {wanted}, in quotes.", summary=failures.WRONG_TYPE)
    return found


def has_choice(
    call: Caller, answer: Any, right: Sequence[Any], choices: Sequence[Any], several: bool
) -> None:
    found = chosen(call, answer, choices, several)
    if found != set(map(spelt, right)):
        value = Value(None, lambda: "", call.name)
        value.fail("is not the right choice.", seen=sorted(found), summary=failures.WRONG_VALUE)


def spelt(choice: Any) -> str:
    """One spelling for `B`, ` b` and `(b)`, and for 2 and 2.0."""
    text = f"{choice:g}" if type(choice) is float else str(choice)
    return text.strip().removeprefix("(").rstrip(").").casefold()
