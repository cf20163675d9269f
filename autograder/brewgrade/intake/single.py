"""Read a folder that is known to hold one student's attempt at one assignment."""

from dataclasses import replace
from pathlib import Path

from brewgrade.intake import attempts
from brewgrade.intake.contents import Examiner
from brewgrade.intake.file_names import Label
from brewgrade.intake.templates import Templates
from brewgrade.intake.unpacking import in_folder
from brewgrade.model import Assignment, Status, Student, Submission


def read_attempt(folder: Path, assignment: Assignment) -> Submission:
    label, examiner = (
        Label(Student(folder.name)),
        Examiner(Templates([assignment]), assignment.name),
    )
    items = examiner.examine([replace(file, label=label) for file in in_folder(folder)])
    if items and (chosen := attempts.choose(items, examiner, assignment.name)[0]):
        return chosen[0]
    reason = f"No notebook of {assignment.name} was handed in."
    return Submission(assignment.name, label.student, status=Status.UNREADABLE, reason=reason)
