"""Scores that wait for a person, grouped by their cause."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from brewgrade.gradebook import Gradebook
from brewgrade.model import Hold
from brewgrade.scoring.student_grade import Grade

NO_TIME = Hold(
    "no-submission-time",
    "The download does not say when this was handed in, so it may be late.",
    "Set days_late in the policy. On Moodle, give its grading worksheet as --roster instead.",
)
MARKED_LATE = Hold(
    "marked-late",
    "The platform marks this as late, and does not say by how many days.",
    "Give each student days_late or an extension in the policy, and run "
    "`brewgrade report --policy FILE`.",
)


@dataclass
class HeldGroup:
    hold: Hold
    command: str  # Accepts these scores as they stand.
    members: list[Grade] = field(default_factory=list)


def group_holds(book: Gradebook, assignment: str, grades: Iterable[Grade]) -> list[HeldGroup]:
    """The largest group first."""
    groups: dict[str, HeldGroup] = {}
    for grade in grades:
        for cause, hold in grade.causes.items():
            command = book.command("accept", cause, "--assignment", assignment)
            groups.setdefault(cause, HeldGroup(hold, command)).members.append(grade)
    return sorted(groups.values(), key=lambda group: -len(group.members))
