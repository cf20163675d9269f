"""nbgrader's `submitted/<student>/<assignment>/`, which holds the whole term's work."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from brewgrade.intake.file_names import Label
from brewgrade.intake.quotas import Rejected
from brewgrade.intake.times import read_time
from brewgrade.intake.unpacking import Dealt, File
from brewgrade.model import FileNote, Student

_OTHER_STEPS = {"source", "release", "autograded", "feedback"}  # They lie beside `submitted`.


def deal(files: list[File], assignment: str) -> Iterator[Dealt]:
    """Nothing at all, if the files are not laid out like this."""
    theirs: dict[str, list[File]] = defaultdict(list)
    unused = []
    for file in files:
        *above, _ = parts = file.name.split("/")
        depth = above.index(assignment) if assignment in above else 0
        is_own = depth and above[depth - 1] != "submitted"
        if is_own and not _OTHER_STEPS & {*above[:depth], *above[depth + 1 : depth + 2]}:
            theirs[above[depth - 1]].append(replace(file, name="/".join(parts[depth:])))
        else:
            unused.append(file)
    for student, held in theirs.items():
        receipts = [file for file in held if file.name == f"{assignment}/timestamp.txt"]
        label = Label(Student(student), submitted_at=_time(receipts[0]) if receipts else None)
        yield from (FileNote(r.path, "superseded", "It gave the time.") for r in receipts)
        yield from (replace(file, label=label) for file in held if file not in receipts)
    for file in unused if theirs else ():
        is_other_work = file.name.count("/") > 1
        reason = f"It is not in a student's folder for {assignment}."
        yield FileNote(file.path, "superseded" if is_other_work else "reported", reason)


def _time(receipt: File) -> datetime | None:
    with suppress(Rejected, ZoneInfoNotFoundError, OSError, OverflowError, ValueError):
        text = receipt.read()[:100].decode(errors="replace").strip()
        clock, _, zone = text.rpartition(" ")
        is_named = zone == "UTC" or "/" in zone
        if time := read_time(clock if is_named else text):
            local = ZoneInfo(zone) if is_named else time.tzinfo or UTC
            return time.replace(tzinfo=local).astimezone(UTC)
    return None
