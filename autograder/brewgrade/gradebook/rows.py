"""The records that the gradebook hands back."""

import getpass
import shlex
from dataclasses import dataclass, field
from datetime import UTC, datetime

from brewgrade.model import Assignment, Hold, Status, Submission

Scores = dict[str, float | None]


@dataclass(frozen=True)
class Summary:
    """One student's entry in an assignment, without its cases, code and messages."""

    submission: Submission  # Without its `work`.
    status: Status
    reason: str = ""
    work: str = ""  # The digest of the stored work, if there is any.
    version: str = ""  # Changes with the upload, and not with how we read it.
    scores: Scores = field(default_factory=dict)
    bases: dict[str, str] = field(default_factory=dict)  # Each question's, when it was graded.
    holds: dict[str, Hold] = field(default_factory=dict)
    moved_from: Scores | None = None  # The scores before a regrade that nobody was told of yet.
    renamed: bool = False  # Its assignment had another name when it was stored.

    def stale(self, assignment: Assignment) -> list[str]:
        """The questions whose result is not current. Grading and every output go by this."""
        if self.submission.status:  # There is nothing to run.
            return []
        return [
            each.name for each in assignment.questions if self.bases.get(each.name) != each.basis
        ]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under an id that has no name.
        return ""


@dataclass(frozen=True)
class Adjustment:
    student: str
    question: str  # Empty for the assignment's final score.
    score: float | None  # None withdraws the adjustment.
    was: float | None  # The score without it, when it was made.
    reason: str
    made_at: str = field(default_factory=now)
    made_by: str = field(default_factory=user)
    comment: str = ""  # For the student, who never sees the reason.
    accepts: str = ""  # The cause of a hold, if all that this does is to let that score count.


@dataclass(frozen=True)
class Event:
    """Something was renamed, removed or brought back."""

    text: str
    student: str = ""
    made_at: str = field(default_factory=now)
    made_by: str = field(default_factory=user)


@dataclass(frozen=True)
class Subject:
    """An assignment, one of its questions, or a student in one assignment or in all."""

    assignment: str = ""
    question: str = ""
    student: str = ""

    @property
    def kind(self) -> str:
        return "student" if self.student else "question" if self.question else "assignment"

    @property
    def options(self) -> str:
        """How to name it on the command line."""
        return " ".join(
            f"--{kind} {shlex.quote(name)}" for kind, name in vars(self).items() if name
        )

    def __str__(self) -> str:
        part = self.student or self.question
        where = f" of {self.assignment}" if part and self.assignment else ""
        return f"the {self.kind} {part or self.assignment}{where}"


def covering(assignment: str, student: str) -> set[Subject]:
    """The removals that would leave out this student's entry."""
    return {Subject(assignment), Subject(student=student), Subject(assignment, student=student)}
