"""Deadlines, penalties and weights. The default policy deducts nothing."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, Field, ValidationInfo, model_validator

from brewgrade.errors import unknown
from brewgrade.gradebook import Gradebook

FROM_FILE = "file"  # The validation context of a policy that an instructor has just written.


def _moment(value: object) -> str:
    """As ISO text. A date alone means the end of that day."""
    if isinstance(value, date | str):
        text = str(value).strip()
        try:
            if len(text) <= len("2027-03-26"):
                return datetime.combine(date.fromisoformat(text), time.max).isoformat()
            return datetime.fromisoformat(text).isoformat()
        except ValueError:
            pass
    raise ValueError(f"'{value}' is not a date. Write it like 2027-03-26 17:00:00")


Moment = Annotated[str, BeforeValidator(_moment)]
# An id may be written without quotation marks.
Who = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
Ungraded = Literal["missing", "untouched", "unreadable", "refused", "timed_out", "crashed"]
Percent = Annotated[float, Field(ge=0, le=100)]


class Table(BaseModel, strict=True, allow_inf_nan=False):
    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: object, info: ValidationInfo) -> object:
        for key in values if info.context == FROM_FILE and isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("setting", key, cls.model_fields))
        return values


class LateRules(Table):
    grace_minutes: float = Field(default=0, ge=0, le=525_600)
    percent_per_day: Percent = 0
    max_percent: Percent = 100


class AssignmentPolicy(LateRules):
    """Students are named as in the file."""

    weight: float = Field(default=1, ge=0)
    due: Moment | None = None
    excused: list[Who] = []
    extensions: dict[str, Moment] = {}
    days_late: dict[str, Annotated[int, Field(ge=0)]] = {}
    extra_credit: list[str] = []  # Questions.


class Policy(Table):
    timezone: str = "UTC"
    zero_for: list[Ungraded] = []  # The statuses that count as zero.
    late: LateRules = LateRules()
    assignments: dict[str, AssignmentPolicy] = {}

    @classmethod
    def of(cls, book: Gradebook) -> Self:
        return cls.model_validate_json(book.policy() or "{}")

    def terms(self, assignment: str) -> AssignmentPolicy:
        """Its own settings, and `late` for those that it leaves out."""
        own = self.assignments.get(assignment, AssignmentPolicy())
        return own.model_copy(update=self.late.model_dump(exclude=own.model_fields_set))

    def days_late(self, submitted: datetime, due: datetime, grace_minutes: float) -> int:
        """Days begun since `due`. Each ends at the same local time, even when the clocks change."""
        zone = ZoneInfo(self.timezone)
        due, submitted = (
            each.astimezone(zone) if each.tzinfo else each.replace(tzinfo=zone)
            for each in (due, submitted)
        )
        # Within one zone Python adds and compares by the wall clock; in UTC, by real time.
        handed_in = submitted.astimezone(UTC)
        if handed_in <= due.astimezone(UTC) + timedelta(minutes=grace_minutes):
            return 0
        days = max(1, (submitted - due).days)
        while (due + timedelta(days)).astimezone(UTC) < handed_in:
            days += 1
        return days
