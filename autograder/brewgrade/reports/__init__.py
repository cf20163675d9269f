"""The tables and pages of a results folder, written from the gradebook alone."""

from collections.abc import Sequence
from pathlib import Path

from brewgrade.gradebook import Gradebook
from brewgrade.reports import tables
from brewgrade.reports.analysis import Analysis
from brewgrade.reports.files import file_names, safe_name, write_file
from brewgrade.reports.pages import feedback_page, is_ours, report_page
from brewgrade.scoring.grades import ClassGrades


def write_reports(
    book: Gradebook, out: Path, assignments: Sequence[str] | None = None
) -> list[str]:
    """Bring the outputs up to date. Returns warnings, such as a policy's unknown student."""
    with book.reporting_lock(), book.snapshot():
        notes = book.files()
        course = tables.CourseTable()
        warnings = []
        for name, assignment in book.assignments().items():
            grades = ClassGrades(book, assignment)
            course.add(grades)
            if assignments is None or name in assignments:
                _write_assignment(book, grades, out / safe_name(name))
                warnings += grades.warnings
        write_file(out / "course.csv", course.text())
        write_file(out / "problems.csv", tables.problems(notes))
        write_file(out / "files.csv", tables.files(notes))
    return warnings


def _write_assignment(book: Gradebook, grades: ClassGrades, folder: Path) -> None:
    name = grades.assignment.name
    write_file(folder / "grades.csv", tables.grades(grades))
    pages = {key: f"{stem}.html" for key, stem in file_names(grades.grades).items()}
    # A page is left over when its student was only on an earlier roster.
    wanted = set(pages.values())
    for path in (folder / "feedback").glob("*.html"):
        if path.name not in wanted and is_ours(path):
            path.unlink()

    analysis = Analysis(grades)
    for key, grade in grades.grades.items():
        result = book.result(name, key)  # One at a time, so that a large class fits in memory.
        write_file(folder / "feedback" / pages[key], feedback_page(grades, grade, result))
        analysis.add(grade, result)
    reported = [
        note for note in book.files() if note.fate == "reported" and note.assignment in (name, "")
    ]
    write_file(folder / "report.html", report_page(analysis, pages, reported))
