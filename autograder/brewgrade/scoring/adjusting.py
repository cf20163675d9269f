"""Override or accept a score by hand, and list everything that was done by hand."""

from collections.abc import Sequence

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook import Adjustment, Event, Gradebook, Mark
from brewgrade.gradebook.rows import user
from brewgrade.people import Directory
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.points import show
from brewgrade.scoring.student_grade import FINAL

Change = Adjustment | Mark | Event

_LARGEST_BONUS = 1000


def key_of(book: Gradebook, grades: ClassGrades, student: str) -> str:
    students = (grade.student for grade in grades.grades.values())
    return Directory(students, book.aliases()).key_of(student)


def adjust(
    book: Gradebook,
    grades: ClassGrades,
    key: str,
    question: str,
    score: float | None,
    reason: str,
    comment: str = "",
    made_by: str = "",
    bonus: bool = False,
) -> Adjustment:
    """Set one question's score, or with FINAL the whole assignment's. None withdraws that."""
    grade = grades.grades[key]
    if question != FINAL and question not in grades.points:
        raise UserError(unknown("question", question, grades.points))
    most = grades.points.get(question, grades.final_possible)
    if score is not None and not 0 <= score <= float(most) + bonus * _LARGEST_BONUS:
        advice = " For bonus points, add --bonus." if score > 0 and not bonus else ""
        raise UserError(f"The score must be from 0 to {show(most)}, not {score:g}.{advice}")
    if score is None and question not in grade.adjustments:
        raise UserError(f"{key} has no adjustment of {question or 'the final score'} to undo.")
    if not reason.strip():
        raise UserError("Say why with --reason. It is kept in the history, and no student sees it.")
    was = grade.unadjusted[question]
    adjustment = Adjustment(
        key,
        question,
        score,
        None if was is None else float(was),
        reason,
        made_by=made_by or user(),
        comment=comment,
    )
    book.add_adjustment(grades.assignment.name, adjustment)
    return adjustment


def accept(book: Gradebook, classes: Sequence[ClassGrades], cause: str, reason: str) -> int:
    """Let every score that is held for `cause` count as it stands. Returns how many there were."""
    causes = sorted({group.hold.cause for grades in classes for group in grades.held})
    if cause not in causes:
        raise UserError(unknown("cause", cause, causes))
    held = [
        (grades.assignment.name, key, question, grade.summary.scores.get(question))
        for grades in classes
        for key, grade in grades.grades.items()
        for question in grade.held_for(cause)
    ]
    with book.transaction(flush=True):
        for name, key, question, score in held:
            acceptance = Adjustment(key, question, score, score, reason, accepts=cause)
            book.add_adjustment(name, acceptance)
    return len(held)


def history(book: Gradebook, grades: ClassGrades, key: str | None) -> list[Change]:
    """The adjustments, marks, renames and removals of one student or of all, oldest first."""
    name = grades.assignment.name
    changes: list[Change] = [*book.adjustments(name), *book.events(name)]
    for question in sorted({*book.decided_questions(name), *grades.points}):
        changes += book.marks(name, question)
    theirs = (change for change in changes if key in (None, change.student))
    return sorted(theirs, key=lambda change: change.made_at)


def describe(change: Change) -> str:
    if isinstance(change, Event):
        return change.text
    if isinstance(change, Mark):
        ticked = "; ".join(text for text, tick in change.ticks.items() if tick)
        by_hand = f" {change.part_points:+g}" if change.part_points else ""
        what = f"marked [{ticked}]{by_hand}" if change.decided else "left pending"
        remark = change.comment
    elif change.accepts:
        what, remark = f"accepted, though held for {change.accepts}", change.reason
    else:
        was = show(change.was) or "no score"
        undone = change.score is None
        what = f"back to {was}" if undone else f"set to {show(change.score)}, from {was}"
        remark = change.reason
    line = f"{change.student}: {change.question or 'final score'} {what}"
    return f"{line} ({remark})" if remark else line
