"""What waits for a person in one assignment, grouped so that one action settles each group."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from brewgrade.gradebook import Gradebook
from brewgrade.model import FileNote, Status
from brewgrade.reports.statuses import ADVICE
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.student_grade import Grade


@dataclass(frozen=True)
class Task:
    title: str
    count: int
    action: str
    students: tuple[tuple[Grade, str], ...] = ()  # Each with a remark.
    command: str = ""  # It carries out the action.
    tone: str = "warn"


def tasks(book: Gradebook, grades: ClassGrades) -> list[Task]:
    everyone = grades.grades.values()
    found = [*_held(grades), *_ungraded(grades)]
    mark = book.command("mark")
    if pending := sum(grade.pending for grade in everyone):
        found.append(Task("Written answers pending", pending, "Mark them:", command=mark))
    if older := sum(answer.to_review for grade in everyone for answer in grade.answers.values()):
        action = "These marks stand. Review them on the marking page:"
        found.append(Task("Marked before the rubric changed", older, action, command=mark))
    flagged = tuple((grade, " ".join(grade.flags)) for grade in everyone if grade.to_check)
    if flagged:
        action = "Read each remark. `brewgrade adjust` changes a score."
        found.append(Task("To check by hand", len(flagged), action, flagged))
    return found


def _held(grades: ClassGrades) -> Iterator[Task]:
    for group in grades.held:
        hold = group.hold
        students = tuple((grade, ", ".join(grade.held_for(hold.cause))) for grade in group.members)
        accept = "Or accept" if hold.remedy else "Look at their work, then accept"
        action = f"{hold.explanation} {hold.remedy} {accept} the scores as they stand:"
        title = f"Held: {hold.cause}"
        yield Task(title, len(students), action, students, group.command, "bad")


def _ungraded(grades: ClassGrades) -> Iterator[Task]:
    by_status: dict[Status, list[Grade]] = defaultdict(list)
    for grade in (each for each in grades.grades.values() if each.is_open):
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
