"""The records that the gradebook hands back."""

import getpass
from dataclasses import dataclass, field
from datetime import UTC, datetime

from brewgrade.model import Status, Submission


@dataclass(frozen=True)
class Summary:
    """An entry without its cases, code and messages. A whole class of these is small."""

    submission: Submission  # Without its `work`.
    basis: dict[str, str]  # Digests and versions of what the score was computed from.
    status: Status
    reason: str
    scores: dict[str, float | None]
    points: dict[str, float] = field(default_factory=dict)  # What each score was out of.


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under an id that has no name.
        return ""


@dataclass(frozen=True)
class Adjustment:
    student: str
    question: str  # Empty for the assignment's final score.
    score: float | None  # None withdraws the adjustment.
    was: float | None  # The score without it, when it was made.
    reason: str
    made_at: str = field(default_factory=now)
    made_by: str = field(default_factory=user)
