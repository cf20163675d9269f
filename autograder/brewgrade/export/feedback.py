"""The feedback pages as one zip, named so that the platform gives each to its student."""

import io
import zipfile
from pathlib import Path

from brewgrade.gradebook import Gradebook
from brewgrade.model import Status, Student
from brewgrade.reports.files import UNSAFE, file_names, write_file
from brewgrade.reports.pages import feedback_page
from brewgrade.scoring.grades import ClassGrades


def write_feedback_zip(book: Gradebook, grades: ClassGrades, target: Path) -> int:
    """Returns the number of pages: one for each student who handed something in."""
    handed_in = {
        key: grade for key, grade in grades.grades.items() if grade.summary.status != Status.MISSING
    }
    plain_names = file_names(grades.grades)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for key, grade in handed_in.items():
            page = feedback_page(grades, grade, book.result(grades.assignment.name, key))
            member = zipfile.ZipInfo(_upload_path(grade.student) or f"{plain_names[key]}.html")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, page.encode(errors="replace"), zipfile.ZIP_DEFLATED, 1)
    write_file(target, content.getvalue())
    return len(handed_in)


def _upload_path(student: Student) -> str | None:
    """Both platforms find the student from the ids in the name that they gave the download."""
    # Not with an underscore, by which both split the name.
    name = UNSAFE.sub("-", student.upload_name)
    if name and student.platform == "moodle":
        return f"{name}/feedback.html"
    if name and student.platform == "canvas":
        return f"{name.removesuffix('_')}_feedback.html"
    return None
