"""From the files that a class hands in to one `Submission` for each student and assignment."""

from brewgrade.intake.attempts import is_earlier_attempt
from brewgrade.intake.identity import Identities, apply_roster, read_roster
from brewgrade.intake.notebooks import read_cells
from brewgrade.intake.quotas import Rejected
from brewgrade.intake.reading import Intake, read_class
from brewgrade.intake.templates import find_written

__all__ = [
    "Identities",
    "Intake",
    "Rejected",
    "apply_roster",
    "find_written",
    "is_earlier_attempt",
    "read_cells",
    "read_class",
    "read_roster",
]
