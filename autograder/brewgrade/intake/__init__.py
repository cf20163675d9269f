"""From the files that a class hands in to one `Submission` for each student and assignment."""

from brewgrade.intake.attempts import is_earlier_attempt
from brewgrade.intake.reading import Intake, read_class

__all__ = ["Intake", "is_earlier_attempt", "read_class"]
