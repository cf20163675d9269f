"""What one submission may use. Seconds are CPU time, plus any time spent asleep."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from brewgrade.errors import UserError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    case_seconds: float = 2
    question_seconds: float = 20
    statement_seconds: float = 10
    cells_seconds: float = 60
    submission_seconds: float = 240
    memory_megabytes: int = 1024  # On top of the preloaded libraries.
    disk_megabytes: int = 128
    files: int = 2000
    threads: int = 32

    def __post_init__(self) -> None:
        if min(vars(self).values()) <= 0:
            raise ValueError("every limit must be above zero")

    def changed(self, settings: Iterable[str]) -> "Limits":
        """With each `name=number` applied."""
        limits = self
        for setting in settings:
            name, _, number = setting.partition("=")
            try:
                value = float(number) if name.endswith("seconds") else int(number)
                limits = replace(limits, **{name: value})  # type: ignore[arg-type]
                int(value)  # Refuses "inf" and "nan".
            except (TypeError, ValueError, OverflowError):
                raise UserError(
                    f"Cannot set the limit {setting}. Write NAME=NUMBER, with a number above zero "
                    f"and one of these names: {', '.join(vars(limits))}."
                ) from None
        return limits


# Nobody here knows how long another tool's assignment should take, so these stop only what would
# never end.
GENEROUS = Limits(
    case_seconds=120,
    question_seconds=240,
    statement_seconds=300,
    cells_seconds=1200,
    submission_seconds=3600,
    memory_megabytes=4096,
    disk_megabytes=1024,
    files=10_000,
    threads=128,
)


def allowance(each: float, lost: float, budget: float) -> float:
    """The time for one more step, once `lost` of a budget has gone.

    Past half the budget a step gets a tenth, which a plain answer still fits in. So the steps
    that hang cannot take the time of those that work.
    """
    if lost < budget / 2:
        return each
    return each / 10 if lost < budget else 0.0
