"""From the files that a class hands in to one `Submission` for each student and assignment."""

from brewgrade.intake.attempts import is_earlier_attempt
from brewgrade.intake.identity import Identities
from brewgrade.intake.quotas import Rejected
from brewgrade.intake.reading import Intake, read_class
from brewgrade.intake.roster import apply_roster, read_roster

__all__ = [
    "Identities",
    "Intake",
    "Rejected",
    "apply_roster",
    "is_earlier_attempt",
    "read_class",
    "read_roster",
]
