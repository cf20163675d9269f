"""Check who has handed in against the list of who should have."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from brewgrade import people
from brewgrade.records import Student
from brewgrade.sheets import read_sheet


@dataclass(frozen=True)
class RosterCheck:
    missing: tuple[Student, ...]  # On the roster, with nothing handed in.
    unknown: tuple[Student, ...]  # Handed in, but not on the roster, or on it more than once.


def apply_roster(roster: Path, students: Sequence[Student]) -> RosterCheck:
    matching = people.match(read_sheet(roster), students)
    # Someone whose namesake handed in may be the one who did.
    doubtful = set(matching.doubtful)
    missing = tuple(student for student in matching.unmatched if student not in doubtful)
    return RosterCheck(missing, matching.unknown)
