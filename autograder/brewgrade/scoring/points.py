"""Points are rounded here and nowhere else, so sums of what is shown are what is shown."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

ZERO = Decimal(0)


def rounded(value: float | Decimal) -> Decimal:
    """To hundredths, halves up. Ten places first, so that float dust cannot tip a half."""
    return Decimal(f"{value:.10f}").quantize(Decimal("0.01"), ROUND_HALF_UP)


def add(values: Iterable[Decimal | None]) -> Decimal | None:
    """A sum with an unknown part is unknown."""
    total = ZERO
    for value in values:
        if value is None:
            return None
        total += value
    return total


@lru_cache(maxsize=1024)  # A class has few different scores.
def show(value: float | Decimal | None) -> str:
    """`2`, `2.5`, `0.33`, or nothing for an unknown score."""
    return "" if value is None else f"{rounded(value):f}".rstrip("0").rstrip(".")
