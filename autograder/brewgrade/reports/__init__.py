"""The tables and pages of a results folder, written from the gradebook alone."""

from collections.abc import Callable, Sequence
from pathlib import Path

from brewgrade.gradebook import Gradebook
from brewgrade.model import FileNote
from brewgrade.reports import attention, csv_files
from brewgrade.reports.analysis import Analysis
from brewgrade.reports.output_files import OutputFiles, file_names, safe_name
from brewgrade.reports.pages import feedback_page, index_page, report_page
from brewgrade.reports.term import Term
from brewgrade.scoring.grades import ClassGrades

LEADS_PAGE = "similar.html"


def write_reports(
    book: Gradebook,
    assignments: Sequence[str] | None = None,
    on_written: Callable[[ClassGrades], None] = lambda grades: None,
) -> None:
    """Bring the outputs up to date. `on_written` is given the grades of each assignment in turn.

    Of assignments that are not named, only the scores are read, for the course's page and table.
    """
    out = book.folder
    with book.reporting_lock(), book.snapshot():
        files, notes = OutputFiles(out), book.files()
        term = Term()
        for name, assignment in book.assignments().items():
            grades = ClassGrades(book, assignment)
            tasks = attention.tasks(book, grades)
            term.add(grades, tasks)
            if assignments is None or name in assignments:
                own = [note for note in notes if note.assignment in (name, "")]
                _write_assignment(book, grades, tasks, own, files, out / safe_name(name))
                on_written(grades)
        students = term.students()
        leads = [each.name for each in term.columns if (out / each.folder / LEADS_PAGE).is_file()]
        files.write(out / "course.csv", csv_files.course(term, students))
        files.write(out / "index.html", index_page(term, students, notes, leads))
        files.write(out / "problems.csv", csv_files.problems(notes))
        files.write(out / "files.csv", csv_files.files(notes))


def _write_assignment(
    book: Gradebook,
    grades: ClassGrades,
    tasks: Sequence[attention.Task],
    notes: Sequence[FileNote],
    files: OutputFiles,
    folder: Path,
) -> None:
    files.write(folder / "grades.csv", csv_files.grades(grades))
    pages = {key: f"{stem}.html" for key, stem in file_names(grades.grades).items()}
    # A page is left over when its student was only on an earlier roster.
    wanted = set(pages.values())
    for path in (folder / "feedback").glob("*.html"):
        if path.name not in wanted:
            files.remove(path)

    analysis, rows = Analysis(grades), []
    for key, grade in grades.grades.items():
        # One at a time, so that a large class fits in memory.
        result = book.result(grades.assignment.name, key)
        files.write(folder / "feedback" / pages[key], feedback_page(grades, grade, result))
        analysis.add(grade, result)
        rows += csv_files.question_rows(grades, grade, result)
    files.write(folder / "questions.csv", csv_files.questions(rows))
    has_leads = (folder / LEADS_PAGE).is_file()
    files.write(folder / "report.html", report_page(analysis, tasks, pages, notes, has_leads))
