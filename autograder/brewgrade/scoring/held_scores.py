"""Scores that wait for a person, grouped by their cause."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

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


def group_holds(grades: Iterable[Grade], out: Path, assignment: str) -> list[HeldGroup]:
    """The largest group first."""
    groups: dict[str, HeldGroup] = {}
    for grade in grades:
        for cause, hold in grade.causes.items():
            words = ["brewgrade", "accept", cause, "--assignment", assignment]
            words += ["--out", str(out)] * (out != Path("results"))
            groups.setdefault(cause, HeldGroup(hold, shlex.join(words))).members.append(grade)
    return sorted(groups.values(), key=lambda group: -len(group.members))
