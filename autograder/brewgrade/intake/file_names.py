"""What a platform says of a file through the name that it gives it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime

from brewgrade.intake.times import read_time
from brewgrade.model import Student

OTTER_EXPORT = re.compile(r"_(\d{4}_\d\d_\d\dT[\d_]+)(?=\.zip)")
_LONGEST_NAME = 400
# The id is a participant's or a team's. The team of those who are in no group has none.
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_|$))(?P<file>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<prefix>(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))(?:_(?P<file>.+)|\.txt|)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?:(?P<number>\S*\d\S*) - )?(?P<name>.+?) ?- "
    # The date has a year in it, in any order and language. The time has lost its colon.
    r"(?P<date>(?:(?!- ).)*?\d{4}(?:(?!- ).)*?) (?P<hour>\d\d?)(?:[:_.h]| h )?(?P<minute>\d\d)"
    r"(?P<half>\s?[APap]\.? ?[Mm]\b\.?|\s?[AP]M)?)(?:[ _-]+(?P<file>.*))?"
)
_CANVAS = re.compile(
    # A short number before two long ones is the end of the name, and a date is not two ids.
    r"(?P<prefix>(?P<name>.*?)(?P<late>_LATE)?_(?!\d\d?_[1-9]\d{2,}_[1-9]\d{2,}_)"
    r"(?!20\d\d_\d\d?_|\d\d?_\d\d?_20\d\d(?!\d))(?P<id>[1-9]\d*)"
    r"(?:_(?P<upload>[1-9]\d*)|(?=_(?:text|link)\.html$)))_(?P<file>.+)"
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<prefix>(?P<late>LATE_)?anon_(?P<name>)(?P<id>[A-Za-z0-9]+)_(?P<upload>\d+))_(?P<file>.+)"
)
# What Canvas adds to a file's name when it has seen that name before.
_REPEAT = re.compile(r"-(?:(\d{1,2})|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_ENDINGS = re.compile(r"(?<=.)(\.(ipynb|py|json|txt|zip|pdf|html?|docx?|rar|7z|tar|t?gz))+$", re.I)


@dataclass(frozen=True, slots=True)
class Label:
    """Who handed in a file or a folder, and when."""

    student: Student
    file: str = ""  # The student's own name for it. Empty for a folder that the platform made.
    submitted_at: datetime | None = None
    late: bool = False
    attempt: int = 1
    group: str = ""
    upload: int = 0  # Canvas's attachment id, which grows with time.
    folder: str = ""  # The one that holds the student's own file or folder.

    @property
    def moment(self) -> str:
        """Orders one student's attempts. It is the same for all where there are no times."""
        time = self.submitted_at
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat() if time else ""


def stem(file: str) -> str:
    return _ENDINGS.sub("", file[-_LONGEST_NAME:]).strip() or file


def canvas(entry: str) -> Label | None:
    found = _parse(_CANVAS_ANONYMOUS, entry) or _parse(_CANVAS, entry)
    if not found:
        return None
    repeat = _REPEAT.search(found["file"])
    return Label(
        Student(found["id"], found["name"], "canvas", found["id"], found["prefix"]),
        found["file"],
        late=bool(found["late"]),
        attempt=int(repeat[1] or 0) + 1 if repeat else 1,
        upload=int(found["upload"] or 0),
    )


def without_repeat(file: str) -> str:
    return _REPEAT.sub("", file)


def moodle(entry: str) -> Label | None:
    if not (found := _parse(_MOODLE, entry)):
        return None
    name, number = found["name"].strip(), found["id"] or ""
    student = Student(f"{name} ({number})".lstrip(), name, "moodle", number, found["prefix"])
    return Label(student, found["file"])


def brightspace(entry: str) -> Label | None:
    if not (found := _parse(_BRIGHTSPACE, entry)):
        return None
    name, number = found["name"].strip(), found["number"] or found["id"]
    half = re.sub(r"\W", "", found["half"] or "").upper()
    time = read_time(f"{found['date']} {found['hour']}:{found['minute']} {half}".strip())
    student = Student(f"{name} ({number})", name, "brightspace", number, found["prefix"])
    return Label(student, found["file"] or "", time)


def blackboard_head(entry: str) -> str | None:
    """The assignment's title and the username. Either may hold the underscore that joins them."""
    found = _parse(_BLACKBOARD, entry)
    return found["head"] if found else None


def blackboard(entry: str, titles: Collection[str], full_name: str = "") -> Label | None:
    if not (found := _parse(_BLACKBOARD, entry)):
        return None
    head = found["head"]
    fitting = [title for title in titles if head[:-1].startswith(f"{title}_")]
    username = head[len(max(fitting, key=len, default=head.partition("_")[0])) + 1 :]
    student = Student(username, full_name, "blackboard", username, found["prefix"])
    return Label(student, found["file"] or "", read_time(found["time"]))


def _parse(pattern: re.Pattern[str], entry: str) -> re.Match[str] | None:
    return pattern.fullmatch(entry) if len(entry) <= _LONGEST_NAME else None
