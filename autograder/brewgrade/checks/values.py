"""Comparisons that check an answer's type, then its shape, then its value."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from brewgrade.checks.plain import OBJECT, plain, show

TOLERANCE = 1e-6


class WrongAnswer(AssertionError):
    """A failed case. Answers that fail it in the same way have the same `symptom`."""

    def __init__(self, message: str, *signs: Any) -> None:
        super().__init__(message)
        self.symptom = f"{zlib.crc32(repr(_blurred(signs)).encode()):08x}" if signs else ""


def _blurred(value: Any) -> Any:
    """Round numbers so that two ways to compute one wrong value look alike."""
    if isinstance(value, dict):
        return sorted((show(key), repr(_blurred(item))) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [_blurred(item) for item in value]
    if isinstance(value, int) and value.bit_length() > 128:
        return "huge"
    if isinstance(value, int | float | np.ndarray | np.number):
        # The odd offset keeps round numbers such as 0 away from the steps of the rounding.
        return np.floor(np.arcsinh(np.asarray(value, dtype=float)) * 1e4 + 0.3183).tolist()
    return value


@dataclass(frozen=True, slots=True)
class Value:
    """What a call returned, or a part of that. Each method returns checked data or fails."""

    data: Any
    call: Callable[[], str]  # Spelt out only when a message needs it.
    part: str = ""

    def fail(self, problem: str, detail: str = "", seen: Any = None) -> NoReturn:
        """Fail with a sentence. `problem` and `seen` tell one mistake from another."""
        subject = f"{self.part} " if self.part else "the result "
        message = f"{self.call()}\n{subject}{problem}" + (f"\n{detail}" if detail else "")
        raise WrongAnswer(message, self.part, problem, plain(seen))

    def require(self, holds: Any, problem: str, detail: str = "", seen: Any = None) -> None:
        """Check a property, for where several answers are right."""
        if not holds:
            self.fail(problem, detail, seen)

    def named(self, part: str, data: Any) -> "Value":
        """Something worked out from this value, to be checked under its own name."""
        return Value(plain(data), self.call, part)

    def _wrong_type(self, wanted: str) -> NoReturn:
        if self.data is None and not self.part:
            self.fail(f"is None, not {wanted}. Does every path end in a `return`?")
        self.fail(f"should be {wanted}.", f"actual:   {show(self.data)}")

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
            self.fail(f"should {needed}, but {got}.", f"actual:   {show(array)}")
        array = array.astype(float)
        if finite and not np.isfinite(array).all():
            kind = "NaN (not a number)" if np.isnan(array).any() else "infinity"
            advice = "Look for a division by zero, a log of zero or a mean of nothing."
            self.fail(f"holds {kind}.", advice)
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
            self.fail(f"should have {count} {each}s, but has {len(members)}.")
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
            self.require(key in self.data, f"has no key {key!r}.", f"actual:   {show(self.data)}")
        return [self._member(repr(key), self.data[key]) for key in keys]

    def _sequence(self, wanted: str) -> list[Any]:
        if isinstance(self.data, np.ndarray) and self.data.ndim:
            return list(self.data)
        if not isinstance(self.data, list | tuple):
            self._wrong_type(wanted)
        return list(self.data)

    def _member(self, name: str, data: Any) -> "Value":
        return Value(data, self.call, f"{name} of {self.part}" if self.part else name)

    def equals(self, expected: Any, *names: str, tolerance: float = TOLERANCE) -> None:
        """Compare with a number, array, text, None, or a container of these.

        `names` name the parts of an expected tuple. An expected list of numbers is a vector.
        """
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
            member.equals(item, tolerance=tolerance)

    def _equals_numbers(self, wanted: np.ndarray, expected: Any, tolerance: float) -> None:
        if np.isfinite(wanted).all():
            close = abs(self.array(*wanted.shape) - wanted) <= tolerance * (1 + abs(wanted))
        else:
            actual = self.array(*wanted.shape, finite=False)
            close = np.isclose(actual, wanted, tolerance, tolerance, equal_nan=True)
        self._expect(close.all(), expected)

    def _expect(self, holds: Any, expected: Any) -> None:
        if not holds:
            detail = f"expected: {show(expected)}\nactual:   {show(self.data)}"
            self.fail("is not right.", detail, seen=self.data)


def _is_vector(items: list | tuple) -> bool:
    numbers = int | float | np.number
    return isinstance(items, list) and all(isinstance(item, numbers) for item in items)
