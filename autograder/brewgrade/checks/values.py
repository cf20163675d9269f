"""Comparisons that check an answer's type, then its shape, then its value."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from brewgrade.checks import compare, failures, tables
from brewgrade.checks.failures import WrongAnswer
from brewgrade.checks.plain import OBJECT, plain, show

TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Value:
    """What a call returned, or a part of that. Each method returns checked data or fails."""

    data: Any
    call: Callable[[], str]  # Spelt out only when a message needs it.
    part: str = ""

    def fail(
        self, problem: str, detail: str = "", seen: Any = None, summary: str = failures.BROKEN_RULE
    ) -> NoReturn:
        """Fail with a sentence. `problem` and `seen` tell one mistake from another."""
        text = f"{self.part or 'the result'} {problem}" + (f"\n{detail}" if detail else "")
        is_rule = summary == failures.BROKEN_RULE and _is_literal(problem)
        rule = f"{'A part of the' if self.part else 'The'} result {problem}" if is_rule else ""
        signs = self.part, problem, plain(seen)
        raise WrongAnswer(text, *signs, call=self.call(), summary=summary, rule=rule)

    def require(self, holds: Any, problem: str, detail: str = "", seen: Any = None) -> None:
        """Check a property, for where several answers are right."""
        if not holds:
            self.fail(problem, detail, seen)

    def named(self, part: str, data: Any) -> "Value":
        """Something worked out from this value, to be checked under its own name."""
        return Value(plain(data), self.call, part)

    def _wrong_type(self, wanted: str) -> NoReturn:
        if self.data is None and not self.part:
            problem = f"is None, not {wanted}. Does every path end in a `return`?"
            self.fail(problem, summary=failures.NOTHING)
        detail = f"actual:   {show(self.data)}"
        self.fail(f"should be {wanted}.", detail, summary=failures.WRONG_TYPE)

    def array(self, *shape: int | None, finite: bool = True) -> np.ndarray:
        """Floats of exactly this shape, where None stands for any length."""
        wanted = "an array of numbers" if shape else "a number"
        try:
            array = np.asarray(self.data)
        except ValueError:  # Ragged rows.
            self._wrong_type(wanted)
        if array.dtype.kind not in "biuf":
            self._wrong_type(wanted)
        lengths = zip(shape, array.shape, strict=False)
        if array.ndim != len(shape) or any(want not in (None, got) for want, got in lengths):
            needed = f"have shape {shape}".replace("None", "any") if shape else "be one number"
            got = f"has shape {array.shape}" if array.ndim else "is one number"
            detail = f"actual:   {show(array)}"
            self.fail(f"should {needed}, but {got}.", detail, summary=failures.WRONG_SHAPE)
        array = array.astype(float)
        if finite and not np.isfinite(array).all():
            kind = "NaN (not a number)" if np.isnan(array).any() else "infinity"
            advice = "Look for a division by zero, a log of zero or a mean of nothing."
            self.fail(f"holds {kind}.", advice, summary=failures.NOT_FINITE)
        return array

    def number(self) -> float:
        return float(self.array())

    def indices(self, below: int, *shape: int | None) -> np.ndarray:
        """Whole numbers from 0 up to but not including `below`, of this shape."""
        array = self.array(*shape)
        if not ((array == np.floor(array)) & (array >= 0) & (array < below)).all():
            self._wrong_type(f"{'whole numbers' if shape else 'a whole number'} in range({below})")
        return array.astype(int)

    def index(self, below: int) -> int:
        return int(self.indices(below))

    def items(self, count: int | None = None, each: str = "item") -> list["Value"]:
        """The members of a list or tuple."""
        members = self._sequence("a list")
        if count is not None and len(members) != count:
            problem = f"should have {count} {each}s, but has {len(members)}."
            self.fail(problem, summary=failures.WRONG_SHAPE)
        return [self._member(f"{each} {number}", item) for number, item in enumerate(members)]

    def parts(self, *names: str) -> list["Value"]:
        """The members of a tuple, each under its name."""
        wanted = f"a tuple ({', '.join(names)})"
        members = self._sequence(wanted)
        if len(members) != len(names):
            self._wrong_type(wanted)
        return [self._member(name, item) for name, item in zip(names, members, strict=True)]

    def fields(self, *keys: Any) -> list["Value"]:
        """These entries of a dictionary, which may have others."""
        if not isinstance(self.data, dict) or OBJECT in self.data:
            self._wrong_type("a dictionary")
        for key in keys:
            if key not in self.data:
                self.fail(f"has no key {key!r}.", f"actual:   {show(self.data)}")
        return [self._member(repr(key), self.data[key]) for key in keys]

    def _sequence(self, wanted: str) -> list[Any]:
        if isinstance(self.data, np.ndarray) and self.data.ndim:
            return list(self.data)
        if not isinstance(self.data, list | tuple):
            self._wrong_type(wanted)
        return list(self.data)

    def _member(self, name: str, data: Any) -> "Value":
        return Value(data, self.call, f"{name} of {self.part}" if self.part else name)

    def equals(
        self, expected: Any, *names: str, tolerance: float = TOLERANCE, ordered: bool = False
    ) -> None:
        """Compare with a number, array, text, None, or a container of these.

        `names` name the parts of an expected tuple. An expected list of numbers is a vector.
        Tables are compared by label, and in order too if `ordered`.
        """
        if tables.is_special(expected):
            rules = compare.Rules(relative=tolerance, absolute=tolerance, ordered=ordered)
            if problem := compare.difference(self.data, plain(expected), rules):
                self.fail(problem, seen=self.data, summary=failures.WRONG_VALUE)
            return None
        if isinstance(expected, dict):
            members, wanted = self.fields(*expected), list(expected.values())
            self._expect(len(self.data) == len(expected), expected)
        elif isinstance(expected, tuple) and names:
            members, wanted = self.parts(*names), list(expected)
        elif isinstance(expected, tuple | list) and not _is_vector(expected):
            members, wanted = self.items(len(expected)), list(expected)
        elif expected is None or isinstance(expected, str):
            if self.data is None and expected is not None:
                self._wrong_type("text")
            same = isinstance(self.data, str | None) and self.data == expected
            return self._expect(same, expected)
        else:
            return self._equals_numbers(np.asarray(expected, dtype=float), expected, tolerance)
        for member, item in zip(members, wanted, strict=True):
            member.equals(item, tolerance=tolerance, ordered=ordered)

    def _equals_numbers(self, wanted: np.ndarray, expected: Any, tolerance: float) -> None:
        if not np.isfinite(wanted).all():
            actual = self.array(*wanted.shape, finite=False)
            close = np.isclose(actual, wanted, tolerance, tolerance, equal_nan=True)
            return self._expect(close.all(), expected)
        miss = abs(self.array(*wanted.shape) - wanted)
        if not (miss <= tolerance * (1 + abs(wanted))).all():
            # As near as rounding to two places would leave it, and near for its size too.
            is_near = miss <= np.minimum(0.0051, 0.05 * abs(wanted)) + 1e-4 * (1 + abs(wanted))
            self._expect(False, expected, is_near.all())

    def _expect(self, holds: Any, expected: Any, is_near: Any = False) -> None:
        if not holds:
            detail = f"expected: {show(expected)}\nactual:   {show(self.data)}"
            summary = failures.CLOSE if is_near else failures.WRONG_VALUE
            self.fail(f"{summary if is_near else 'is not right'}.", detail, self.data, summary)


def _is_literal(sentence: str) -> bool:
    """Whether a caller's source spells the sentence out. If not, it may quote the student's."""
    frame = sys._getframe().f_back
    while frame and sentence not in frame.f_code.co_consts:
        frame = frame.f_back
    return frame is not None


def _is_vector(items: list | tuple) -> bool:
    numbers = int | float | np.number
    return isinstance(items, list) and all(isinstance(item, numbers) for item in items)
