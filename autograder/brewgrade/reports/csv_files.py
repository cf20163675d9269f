"""The CSV files. Every cell that holds someone's words is kept from running as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from brewgrade.model import FileNote, Result, Status
from brewgrade.reports.analysis import current_results
from brewgrade.reports.term import Progress, Term
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import show
from brewgrade.sheets import as_text

CsvValue = str | int | Decimal | None


def as_csv(header: Sequence[str], rows: Iterable[Sequence[CsvValue]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else show(cell) for cell in row]
        for row in (header, *rows)
    )
    return text.getvalue()


def grades(class_grades: ClassGrades) -> str:
    code = [question.name for question in class_grades.assignment.questions]
    written = [question.name for question in class_grades.assignment.written]
    first = ["student", "status"]
    last = [
        *("total", "possible", *(f"written:{name}" for name in written)),
        *("pending", "penalty", "final", "final_possible", "reason", "flags", "name", "id"),
        *("submitted_at", "late", "days_late", "attempt", "group", "excused", "adjusted", "file"),
    ]
    titles = (f"question:{name}" if name.lower() in first + last else name for name in code)
    header = [*first, *titles, *last]

    def row(grade: Grade) -> list[CsvValue]:
        student, submission = grade.student, grade.summary.submission
        return [
            *(student.key, grade.status, *(grade.scores[name] for name in code)),
            *(grade.total, class_grades.possible, *(grade.scores[name] for name in written)),
            *(grade.pending, grade.penalty, grade.final, class_grades.final_possible),
            *(grade.reason, " ".join(grade.flags), student.name, student.platform_id),
            submission.submitted_at.isoformat(sep=" ") if submission.submitted_at else "",
            "" if grade.days_late == 0 else "yes",
            grade.days_late or None,
            None if grade.status == Status.MISSING else submission.attempt,
            submission.group,
            "yes" if grade.excused else "",
            " ".join(name or "final" for name in grade.adjustments),
            submission.source,
        ]

    return as_csv(header, map(row, class_grades.grades.values()))


def problems(notes: Sequence[FileNote]) -> str:
    reported = (note for note in notes if note.fate == "reported")
    return as_csv(
        ("file", "reason", "student", "assignment"),
        ((note.path, note.reason, note.student, note.assignment) for note in reported),
    )


def files(notes: Sequence[FileNote]) -> str:
    return as_csv(
        ("file", "fate", "reason", "student", "assignment"),
        ((note.path, note.fate, note.reason, note.student, note.assignment) for note in notes),
    )


def question_rows(grades: ClassGrades, grade: Grade, result: Result) -> list[list[CsvValue]]:
    """A student's part of `questions`."""
    results = current_results(grade, result)
    rows: list[list[CsvValue]] = []
    for name, possible in grades.points.items():
        found = results.get(name)
        mistake = found.mistake if found else ""
        call = found.example.call if found and found.example else ""
        if as_text(call) != call:  # The usual quote would spoil the Python, and a comment does not.
            call = f"# Example\n{call}"
        rows.append([grade.student.key, name, grade.scores[name], possible, mistake, call])
    return rows


def questions(rows: Iterable[Sequence[CsvValue]]) -> str:
    return as_csv(("student", "question", "score", "possible", "mistake", "example"), rows)


def course(term: Term, students: Sequence[Progress]) -> str:
    names = [column.name for column in term.columns]
    header = ["student", "name", *names, "total", "so_far", "waiting_for"]
    header += [*(f"code:{name}" for name in names), "code_so_far"]

    def row(progress: Progress) -> list[CsvValue]:
        return [
            *(progress.student.key, progress.student.name),
            *("EX" if each.excused else each.final for each in progress.standings),
            *(progress.total, progress.so_far, " ".join(progress.waiting_for)),
            *("EX" if each.excused else each.code for each in progress.standings),
            progress.code_so_far,
        ]

    return as_csv(header, map(row, students))
