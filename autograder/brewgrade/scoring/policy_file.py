"""Read and check a policy file."""

import json
import tomllib
from collections.abc import Collection
from datetime import date, datetime, time
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import available_timezones

import pydantic
from pydantic import BaseModel, BeforeValidator, Field, field_validator, model_validator
from pydantic_core import ErrorDetails

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook import Gradebook
from brewgrade.sheets import decode


def _moment(value: object) -> datetime:
    """A date alone means the end of that day."""
    if isinstance(value, date | str):
        text = str(value).strip()
        try:
            if len(text) <= len("2027-03-26"):
                return datetime.combine(date.fromisoformat(text), time.max)
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    raise ValueError(f"'{value}' is not a date. Write it like 2027-03-26 17:00:00")


Moment = Annotated[datetime, BeforeValidator(_moment)]
# An id may be written without quotation marks.
Who = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
Ungraded = Literal["missing", "untouched", "unreadable", "refused", "timed_out", "crashed"]
Percent = Annotated[float, Field(ge=0, le=100)]


class Table(BaseModel, strict=True, allow_inf_nan=False):
    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: object) -> object:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("setting", key, cls.model_fields))
        return values


class LateTable(Table):
    grace_minutes: float = Field(default=0, ge=0, le=525_600)
    percent_per_day: Percent = 0
    max_percent: Percent = 100


class AssignmentTable(LateTable):
    weight: float = Field(default=1, ge=0)
    due: Moment | None = None
    excused: list[Who] = []
    extensions: dict[str, Moment] = {}
    days_late: dict[str, pydantic.NonNegativeInt] = {}
    extra_credit: list[str] = []  # Questions.


class PolicyFile(Table):
    timezone: str = "UTC"
    zero_for: list[Ungraded] = []
    late: LateTable = LateTable()
    assignments: dict[str, AssignmentTable] = {}

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name not in (zones := available_timezones()):
            raise ValueError(unknown("time zone", name, zones))
        return name

    @model_validator(mode="after")
    def _dates_have_a_zone(self) -> Self:
        dated = any(table.due or table.extensions for table in self.assignments.values())
        if dated and "timezone" not in self.model_fields_set:
            raise ValueError('Due dates need a first line such as timezone = "Europe/London"')
        return self


def remember_policy(book: Gradebook, path: Path, course: Collection[str] = ()) -> None:
    """Check the file, and make it the policy of every later command.

    `course` names all the course's assignments. Without it, a name that the gradebook lacks is
    taken for an assignment still to come, unless it is nearly the name of one that is there.
    """
    policy = _read(path)
    known = sorted({*course, *book.assignment_names()})
    unnamed = [name for name in known if name not in policy.assignments]
    for name in policy.assignments:
        if name not in known and (course or _nearly_one_of(name, unnamed)):
            raise UserError(f"{path}: {unknown('assignment', name, known)}")
    record = policy.model_dump(mode="json", include={"timezone", "zero_for", "late"})
    record["assignments"] = {
        name: policy.late.model_dump() | table.model_dump(mode="json", exclude_unset=True)
        for name, table in policy.assignments.items()
    }
    book.put_policy(json.dumps(record))


def _nearly_one_of(name: str, names: list[str]) -> bool:
    return bool(get_close_matches(name, names, cutoff=0.8))


def _read(path: Path) -> PolicyFile:
    try:
        text = decode(path.read_bytes(), path)[0].lstrip("\ufeff").replace("\xa0", " ")
        return PolicyFile.model_validate(tomllib.loads("\n".join(text.splitlines())))
    except OSError as error:
        raise UserError(f"Cannot read the policy {path}: {error.strerror}.") from error
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from error
    except pydantic.ValidationError as error:
        raise UserError("\n".join(_describe(path, each) for each in error.errors())) from error


def _describe(path: Path, problem: ErrorDetails) -> str:
    place = ".".join(map(str, problem["loc"]))
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    elif problem["type"] in ("model_type", "dict_type"):
        message = f"Input should be a table, not {problem['input']!r}"
    else:
        message = f"{problem['msg']}, not {problem['input']!r}"
    return ": ".join(filter(None, (str(path), place, message)))
