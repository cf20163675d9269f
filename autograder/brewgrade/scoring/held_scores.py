"""Scores that wait for a person, grouped by their cause."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from brewgrade.model import Hold, Student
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
    students: list[Student] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def group_holds(grades: Iterable[Grade], out: Path, assignment: str) -> list[HeldGroup]:
    """The largest group first."""
    groups: dict[str, HeldGroup] = {}
    for grade in grades:
        for question, hold in grade.holds.items():
            words = ["brewgrade", "accept", hold.cause, "--assignment", assignment]
            words += ["--out", str(out)] * (out != Path("results"))
            group = groups.setdefault(hold.cause, HeldGroup(hold, shlex.join(words)))
            if grade.student not in group.students[-1:]:
                group.students.append(grade.student)
            if question and question not in group.questions:
                group.questions.append(question)
    return sorted(groups.values(), key=lambda group: -len(group.students))
