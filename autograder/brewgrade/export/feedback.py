"""The feedback pages as one zip, named so that the platform gives each to its student."""

import io
import zipfile
from collections import defaultdict
from dataclasses import replace

from brewgrade.gradebook import Gradebook
from brewgrade.model import Status, Student
from brewgrade.reports.output_files import UNSAFE, file_names
from brewgrade.reports.pages import feedback_page
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.student_grade import Grade


def zip_feedback(book: Gradebook, grades: ClassGrades) -> tuple[bytes, int, list[str]]:
    """The zip, its number of pages, and the teams that were left out.

    Moodle gives a team's page to every member, so members whose grades differ cannot have one.
    """
    plain_names = file_names(grades.grades)
    readers: dict[str, list[Grade]] = defaultdict(list)
    for key, grade in grades.grades.items():
        if grade.summary.status != Status.MISSING:
            readers[_upload_path(grade.student) or f"{plain_names[key]}.html"].append(grade)
    content, left_out = io.BytesIO(), []
    with zipfile.ZipFile(content, "w") as archive:
        for path, members in readers.items():
            team = max(grade.summary.submission.group for grade in members) if members[1:] else ""
            pages = {_page(book, grades, grade, team) for grade in members}
            if len(pages) > 1:
                left_out.append(team or path)
                continue
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, pages.pop().encode(errors="replace"), zipfile.ZIP_DEFLATED, 1)
    return content.getvalue(), len(readers) - len(left_out), left_out


def _page(book: Gradebook, grades: ClassGrades, grade: Grade, team: str) -> str:
    result = book.result(grades.assignment.name, grade.student.key)
    if team:
        submission = replace(grade.summary.submission, student=Student(team))
        grade = replace(grade, summary=replace(grade.summary, submission=submission))
    return feedback_page(grades, grade, result)


def _upload_path(student: Student) -> str | None:
    """Both platforms find the student from the ids in the name that they gave the download."""
    # Not with an underscore, by which both split the name.
    name = UNSAFE.sub("-", student.upload_name)
    if name and student.platform == "moodle":
        return f"{name}/feedback.html"
    if name and student.platform == "canvas":
        return f"{name.removesuffix('_')}_feedback.html"
    return None
