"""What an author writes in `quiz.py`, and the versions that are made of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from brewgrade.model import KnownAnswer

LETTERS = "ABCD"


@dataclass(frozen=True)
class Ask:
    """One quiz question about an exercise. In `text`, `{y}` stands for the input named y.

    `keep`, `table` and `answer` are given what their parameters name: any input, the exercise's
    function, or its `result` on the inputs.
    """

    exercise: str
    text: str
    _: KW_ONLY
    inputs: Callable[[np.random.Generator], Any] | None = None  # In place of the test's generator.
    keep: Callable[..., Any] | None = None  # Whether these inputs will do.
    table: Callable[..., Mapping[str, Iterable[Any]]] | None = None  # Rows, by their labels.
    answer: Callable[..., Any] = lambda result: result
    decimals: int = 2

    def __post_init__(self) -> None:
        if self.decimals not in range(4):
            raise ValueError("`decimals` must be 0, 1, 2 or 3")


@dataclass(frozen=True)
class Version:
    """A question with its numbers filled in."""

    text: str  # Markdown.
    right: Decimal
    wrong: Mapping[Decimal, tuple[KnownAnswer, ...]]  # With the mistakes that give each value.
    choices: tuple[Decimal, ...] = ()  # Empty where the number is asked for.

    @property
    def decimals(self) -> int:
        return -int(self.right.as_tuple().exponent)

    @property
    def slack(self) -> Decimal:
        """A student who rounds along the way may be out by one in the last decimal."""
        return Decimal(1).scaleb(-self.decimals) if self.decimals else Decimal(0)

    @property
    def tolerance(self) -> Decimal:
        """For a typed answer, which may have more decimals than were asked for."""
        return self.slack * Decimal("1.4") or Decimal("0.001")

    @property
    def instruction(self) -> str:
        if self.choices:
            return "Choose the nearest." if self.decimals else "Choose one."
        places = ("a whole number", "1 decimal place", "2 decimal places", "3 decimal places")
        return f"Answer {'to' if self.decimals else 'with'} {places[self.decimals]}."


@dataclass(frozen=True)
class Bank:
    """All the versions of one question. Each student gets one."""

    name: str
    versions: tuple[Version, ...]
