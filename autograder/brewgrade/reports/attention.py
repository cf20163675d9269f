"""What waits for a person in one assignment, grouped so that one action settles each group."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from brewgrade.model import FileNote, Status
from brewgrade.reports.statuses import ADVICE
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.student_grade import FINAL, Grade

LOW_PERCENT = 50


@dataclass(frozen=True)
class Task:
    title: str
    count: int
    action: str
    students: tuple[tuple[Grade, str], ...] = ()  # Each with a remark.
    command: str = ""  # It carries out the action.
    tone: str = "warn"


def is_code_held(grade: Grade) -> bool:
    return any(name != FINAL for name in grade.holds)


def code_percent(grades: ClassGrades, grade: Grade) -> Decimal | None:
    """The autograded score alone, before any late penalty. It does not wait for marking."""
    if grade.total is None or grade.excused or is_code_held(grade) or not grades.possible:
        return None
    return 100 * grade.total / grades.possible


def is_open(grade: Grade) -> bool:
    """Whether the student still awaits a final score."""
    return grade.final is None and not grade.excused


def tasks(grades: ClassGrades, out: str) -> list[Task]:
    """`out` is the results folder, as commands should name it."""
    everyone = grades.grades.values()
    found = [*_held(grades), *_ungraded(grades)]
    mark = shlex.join(["brewgrade", "mark", "--out", out])
    if pending := sum(grade.pending for grade in everyone):
        found.append(Task("Written answers pending", pending, "Mark them:", command=mark))
    if older := sum(answer.to_review for grade in everyone for answer in grade.answers.values()):
        action = "These marks stand. Review them on the marking page:"
        found.append(Task("Marked before the rubric changed", older, action, command=mark))
    flagged = tuple((grade, " ".join(grade.flags)) for grade in everyone if _needs_a_look(grade))
    if flagged:
        action = "Read each remark. `brewgrade adjust` changes a score."
        found.append(Task("To check by hand", len(flagged), action, flagged))
    return found


def _needs_a_look(grade: Grade) -> bool:
    """Each hold is a flag too, and has a group of its own."""
    return len(grade.flags) > len({hold.cause for hold in grade.holds.values()})


def _held(grades: ClassGrades) -> Iterator[Task]:
    for group in grades.held:
        hold, students = group.hold, []
        for grade in (grades.grades[student.key] for student in group.students):
            names = (name for name, each in grade.holds.items() if each.cause == hold.cause)
            students.append((grade, ", ".join(names)))
        accept = "Or accept" if hold.remedy else "Look at their work, then accept"
        action = f"{hold.explanation} {hold.remedy} {accept} the scores as they stand:"
        title = f"Held: {hold.cause}"
        yield Task(title, len(students), action, tuple(students), group.command, "bad")


def _ungraded(grades: ClassGrades) -> Iterator[Task]:
    by_status: dict[Status, list[Grade]] = defaultdict(list)
    for grade in filter(is_open, grades.grades.values()):
        if grade.status != Status.GRADED:
            by_status[grade.status].append(grade)
        elif grade.total is None and not grade.holds:
            by_status[Status.ERROR].append(grade)
    for status, advice in ADVICE.items():
        if students := tuple((grade, grade.reason) for grade in by_status[status]):
            tone = "warn" if status in (Status.MISSING, Status.UNTOUCHED) else "bad"
            yield Task(advice.title, len(students), advice.for_instructor, students, tone=tone)


def other_files(notes: Iterable[FileNote], tasks: Iterable[Task]) -> list[FileNote]:
    """The reported files, but for those that a task already lists under their student."""
    listed = {
        grade.summary.submission.source
        for task in tasks
        for grade, _ in task.students
        if grade.status in ADVICE
    }
    return [note for note in notes if note.fate == "reported" and note.path not in listed]


def low_scorers(grades: ClassGrades) -> list[Grade]:
    """Lowest first."""
    low = (
        grade
        for grade in grades.grades.values()
        if (percent := code_percent(grades, grade)) is not None and percent < LOW_PERCENT
    )
    return sorted(low, key=lambda grade: grade.total or 0)
