"""Read a class list, and compare it with those who handed in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.model import Student
from brewgrade.people import People
from brewgrade.sheets import read_sheet


@dataclass(frozen=True)
class RosterCheck:
    missing: dict[int, Student]  # By row of the roster: those who handed nothing in.
    unknown: tuple[Student, ...]  # Handed in, but not on the roster, or on it more than once.


def read_roster(path: Path) -> People:
    roster = People(read_sheet(path))
    if not roster.names:
        raise UserError(f"{path} lists no students below its header.")
    return roster


def apply_roster(
    roster: People, students: Sequence[Student], keys: Mapping[int, str] | None = None
) -> RosterCheck:
    """Who is missing, and who is not listed. `keys` has, by row, the keys that are in use."""
    # A plain student's name came from an earlier roster, and proves nothing.
    students = [Student(s.key) if s.platform == "plain" else s for s in students]
    matching = roster.match(students, keys)
    # Someone whose namesake handed in may be the one who did.
    doubtful = set(matching.doubtful)
    missing = {row: each for row, each in matching.left.items() if each not in doubtful}
    return RosterCheck(missing, matching.unknown)
