"""The records that the gradebook hands back."""

import getpass
from dataclasses import dataclass, field
from datetime import UTC, datetime

from brewgrade.records import Status, Submission


@dataclass(frozen=True)
class Summary:
    """An entry without its cases, code and messages. A whole class of these is small."""

    submission: Submission  # Without its `work`.
    basis: dict[str, str]  # Digests and versions of what the score was computed from.
    status: Status
    reason: str
    scores: dict[str, float | None]
    points: dict[str, float] = field(default_factory=dict)  # What each score was out of.


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under an id that has no name.
        return ""


@dataclass(frozen=True)
class Mark:
    """A marker's verdict on one version of a written answer."""

    student: str
    question: str
    fingerprint: str  # Of the version that was marked.
    answer: str | None
    ticks: dict[str, bool]  # The whole rubric as it stood, by each item's text.
    decided: bool  # False while there is only a comment, or after the ticks were taken back.
    comment: str = ""
    made_at: str = field(default_factory=_now)
    made_by: str = field(default_factory=_user)


@dataclass(frozen=True)
class Adjustment:
    student: str
    question: str  # Empty for the assignment's final score.
    score: float | None  # None withdraws the adjustment.
    was: float | None  # The score without it, when it was made.
    reason: str
    made_at: str = field(default_factory=_now)
    made_by: str = field(default_factory=_user)
