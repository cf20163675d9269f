"""The CSV files. Every cell that holds someone's words is kept from running as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from brewgrade.model import FileNote, Status
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import ZERO, show
from brewgrade.sheets import as_text

Cell = str | int | Decimal | None


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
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

    def row(grade: Grade) -> list[Cell]:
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

    return _csv(header, map(row, class_grades.grades.values()))


def problems(notes: Sequence[FileNote]) -> str:
    reported = (note for note in notes if note.fate == "reported")
    return _csv(
        ("file", "reason", "student", "assignment"),
        ((note.path, note.reason, note.student, note.assignment) for note in reported),
    )


def files(notes: Sequence[FileNote]) -> str:
    return _csv(
        ("file", "fate", "reason", "student", "assignment"),
        ((note.path, note.fate, note.reason, note.student, note.assignment) for note in notes),
    )


class CourseTable:
    """Each student's weighted percentage. It keeps only final scores, not whole classes."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._weights: dict[str, Decimal] = {}
        self._percents: dict[str, dict[str, Decimal | None]] = {}
        self._excused: dict[str, set[str]] = {}
        self._if_absent: Decimal | None = None

    def add(self, grades: ClassGrades) -> None:
        name, possible = grades.assignment.name, grades.final_possible
        if not (grades.grades and possible):
            return
        self._if_absent = ZERO if Status.MISSING in grades.policy.zero_for else None
        self._weights[name] = Decimal(str(grades.terms.weight))
        self._excused[name] = set(grades.excused)
        self._percents[name] = {}
        for key, grade in grades.grades.items():
            self._names[key] = self._names.get(key) or grade.student.name
            self._percents[name][key] = grade.final and 100 * grade.final / possible

    def text(self) -> str:
        header = ("student", "name", *self._weights, "total", "so_far", "waiting_for")
        return _csv(header, map(self._row, sorted(self._names)))

    def _row(self, key: str) -> list[Cell]:
        cells: list[Cell] = []
        waiting, earned, weights = [], ZERO, ZERO
        for name, weight in self._weights.items():
            percent = self._percents[name].get(key, self._if_absent)
            if key in self._excused[name]:
                cells.append("EX")
                continue
            cells.append(percent)
            if percent is not None:
                earned += weight * percent
                weights += weight
            elif weight:
                waiting.append(name)
        so_far = earned / weights if weights else None
        total = None if waiting else so_far
        return [key, self._names[key], *cells, total, so_far, " ".join(waiting)]
