"""What one submission may use. Seconds are CPU time, plus any time spent asleep."""

from dataclasses import dataclass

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


def allowance(each: float, spent: float, budget: float) -> float:
    """The time for one more step of a budget.

    Past half the budget a step gets a tenth, which a plain answer still fits in. So the steps
    that hang cannot take the time of those that work.
    """
    if spent < budget / 2:
        return each
    return each / 10 if spent < budget else 0.0
