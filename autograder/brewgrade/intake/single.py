"""Read a folder that is known to hold one student's attempt at one assignment."""

from pathlib import Path

from brewgrade.intake import attempts
from brewgrade.intake.contents import examine
from brewgrade.intake.file_names import Label
from brewgrade.intake.templates import Templates
from brewgrade.intake.unpacking import in_folder
from brewgrade.model import Assignment, Status, Student, Submission


def read_attempt(folder: Path, assignment: Assignment) -> Submission:
    label, templates = Label(Student(folder.name)), Templates([assignment])
    items = examine([(file, label) for file in in_folder(folder)], templates, assignment.name)
    if items and (chosen := attempts.choose(items, templates, assignment.name, assignment.name)[0]):
        return chosen[0]
    reason = f"No notebook of {assignment.name} was handed in."
    return Submission(assignment.name, label.student, status=Status.UNREADABLE, reason=reason)
