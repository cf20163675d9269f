"""Read a folder that is known to hold one student's attempt at one assignment."""

from pathlib import Path

from brewgrade.intake.reading import read_class
from brewgrade.intake.unpacking import in_folder
from brewgrade.model import Assignment, Status, Student, Submission


def read_attempt(folder: Path, assignment: Assignment) -> Submission:
    name, key = assignment.name, folder.name
    intake = read_class(folder, [assignment], name, student=key) if any(in_folder(folder)) else None
    if intake and intake.submissions:
        return intake.submissions[0]
    reason = f"No notebook of {name} was handed in."
    return Submission(name, Student(key), status=Status.UNREADABLE, reason=reason)
