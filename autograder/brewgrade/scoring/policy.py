"""Deadlines, penalties and weights. The default policy deducts nothing."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from brewgrade.gradebook import Gradebook
from brewgrade.gradebook.encoding import decode


@dataclass(frozen=True)
class AssignmentPolicy:
    """The policy of one assignment. Times are ISO text; students are named as in the file."""

    weight: float = 1
    due: str | None = None
    grace_minutes: float = 0
    percent_per_day: float = 0
    max_percent: float = 100
    excused: list[str] = field(default_factory=list)
    extensions: dict[str, str] = field(default_factory=dict)
    days_late: dict[str, int] = field(default_factory=dict)
    extra_credit: list[str] = field(default_factory=list)  # Questions.


@dataclass(frozen=True)
class Policy:
    timezone: str = "UTC"
    zero_for: list[str] = field(default_factory=list)  # The statuses that count as zero.
    assignments: dict[str, AssignmentPolicy] = field(default_factory=dict)
    late: AssignmentPolicy = field(default_factory=AssignmentPolicy)  # For all the others.

    @classmethod
    def of(cls, book: Gradebook) -> "Policy":
        return decode(cls, book.policy() or "{}")

    def terms(self, assignment: str) -> AssignmentPolicy:
        return self.assignments.get(assignment, self.late)

    def days_late(self, submitted: datetime, due: datetime, grace_minutes: float) -> int:
        """Days begun since `due`. Each ends at the same local time, even when the clocks change."""
        zone = ZoneInfo(self.timezone)
        due, submitted = (
            time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
            for time in (due, submitted)
        )
        # Within one zone Python adds and compares by the wall clock; in UTC, by real time.
        handed_in = submitted.astimezone(UTC)
        if handed_in <= due.astimezone(UTC) + timedelta(minutes=grace_minutes):
            return 0
        days = max(1, (submitted - due).days)
        while (due + timedelta(days)).astimezone(UTC) < handed_in:
            days += 1
        return days
