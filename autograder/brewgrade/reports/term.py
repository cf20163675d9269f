"""Every assignment and every student of a results folder, from their scores alone."""

import statistics
from dataclasses import dataclass, field
from decimal import Decimal

from brewgrade.model import Status, Student
from brewgrade.reports.analysis import LOW_PERCENT
from brewgrade.reports.attention import Task
from brewgrade.reports.output_files import file_names, safe_name
from brewgrade.reports.statuses import ADVICE
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import ZERO, show

NO_WORK = (Status.MISSING, Status.UNTOUCHED)


@dataclass(frozen=True)
class AssignmentScore:
    """One student's outcome on one assignment. Scores are percentages."""

    final: Decimal | None = None
    code: Decimal | None = None
    excused: bool = False
    handed_in: bool = False
    state: str = "missing"  # Why there is no final score, in a word or two.
    remarks: str = ""
    page: str = ""  # The name of their feedback page, if they have one.


@dataclass(frozen=True)
class AssignmentColumn:
    """One assignment, as the course's page and table show it."""

    name: str
    title: str
    folder: str
    due: str
    weight: Decimal
    standings: dict[str, AssignmentScore]
    absent: AssignmentScore  # Stands for whoever has no row in this assignment.
    tasks: list[Task]
    unsettled: int

    def of(self, key: str) -> AssignmentScore:
        return self.standings.get(key, self.absent)

    @property
    def handed_in(self) -> int:
        return sum(standing.handed_in for standing in self.standings.values())

    @property
    def median_code(self) -> Decimal | None:
        known = [each.code for each in self.standings.values() if each.code is not None]
        return statistics.median(known) if known else None


@dataclass
class Progress:
    """One student across the term. Each mean is weighted, and leaves out what is not known."""

    student: Student
    standings: list[AssignmentScore]
    so_far: Decimal | None
    code_so_far: Decimal | None
    waiting_for: list[str] = field(default_factory=list)
    missed: int = 0  # How many of the latest assignments, in a row.

    @property
    def total(self) -> Decimal | None:
        return None if self.waiting_for else self.so_far

    @property
    def struggle(self) -> str:
        """Why they seem to need help, if they do."""
        if self.code_so_far is not None and self.code_so_far < LOW_PERCENT:
            return f"{int(self.code_so_far)}% on code so far"
        latest = [each.code for each in self.standings if each.code is not None][-2:]
        if len(latest) == 2 and max(latest) < LOW_PERCENT:
            return f"{int(latest[0])}% and {int(latest[1])}% on code in their last two"
        return ""


class Term:
    """Takes the assignments one at a time, and keeps only a few figures for each student."""

    def __init__(self) -> None:
        self.columns: list[AssignmentColumn] = []
        self._students: dict[str, Student] = {}

    def add(self, grades: ClassGrades, tasks: list[Task]) -> None:
        if not (grades.grades and grades.final_possible):
            return
        standings = dict.fromkeys(grades.excused, AssignmentScore(excused=True, state="excused"))
        for key, stem in file_names(grades.grades).items():
            grade = grades.grades[key]
            standings[key] = _standing(grades, grade, f"{stem}.html")
            if key not in self._students or not self._students[key].name:
                self._students[key] = grade.student
        assignment = grades.assignment
        self.columns.append(
            AssignmentColumn(
                assignment.name,
                assignment.title,
                folder=safe_name(assignment.name),
                due=grades.terms.due or "",
                weight=Decimal(str(grades.terms.weight)),
                standings=standings,
                absent=AssignmentScore(ZERO if Status.MISSING in grades.policy.zero_for else None),
                tasks=tasks,
                unsettled=sum(grade.is_open for grade in grades.grades.values()),
            )
        )

    def students(self) -> list[Progress]:
        # A few early hand-ins do not make the rest of the class late.
        most = max((column.handed_in for column in self.columns), default=0)
        closed = [column for column in self.columns if 2 * column.handed_in >= most > 0]
        if all(column.due for column in closed):
            closed.sort(key=lambda column: column.due)
        return [self._progress(key, closed) for key in sorted(self._students)]

    def _progress(self, key: str, in_order: list[AssignmentColumn]) -> Progress:
        standings = [column.of(key) for column in self.columns]
        progress = Progress(
            self._students[key],
            standings,
            so_far=self._mean([each.final for each in standings]),
            code_so_far=self._mean([each.code for each in standings]),
        )
        for column, standing in zip(self.columns, standings, strict=True):
            if standing.final is None and column.weight and not standing.excused:
                progress.waiting_for.append(column.name)
        for column in reversed(in_order):
            if column.of(key).handed_in:
                break
            progress.missed += not column.of(key).excused
        return progress

    def _mean(self, percents: list[Decimal | None]) -> Decimal | None:
        earned = weights = ZERO
        for column, percent in zip(self.columns, percents, strict=True):
            if percent is not None:
                earned += column.weight * percent
                weights += column.weight
        return earned / weights if weights else None


def state_of(grade: Grade) -> str:
    """Why there is no final score, short enough for a table."""
    if grade.excused:
        return "excused"
    if grade.status != Status.GRADED:
        return grade.status.replace("_", " ")
    return "held" if grade.holds else "pending" if grade.pending else "error"


def _standing(grades: ClassGrades, grade: Grade, page: str) -> AssignmentScore:
    remarks = [f"{ADVICE[grade.status].title}."] if grade.status in ADVICE else []
    lost = [
        f"{name} {show(score)}/{show(grades.points[name])}"
        for name, score in grade.scores.items()
        if score is not None and score < grades.points[name]
    ]
    if lost:
        remarks.append(f"Lost marks: {', '.join(lost)}.")
    if grade.days_late:
        remarks.append(f"{grade.days_late} day{'s' * (grade.days_late > 1)} late.")
    if grade.adjustments:
        remarks.append("Adjusted by hand.")
    return AssignmentScore(
        final=grade.final and 100 * grade.final / grades.final_possible,
        code=grade.code_percent,
        excused=grade.excused,
        handed_in=grade.status not in NO_WORK,
        state=state_of(grade),
        remarks=" ".join([*remarks, *grade.flags]),
        page=page,
    )
