"""What a grading run says in the terminal."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean
from typing import TypeVar

import click

from brewgrade.class_run import Changes, Move
from brewgrade.cli._results import say
from brewgrade.gradebook import Gradebook
from brewgrade.model import Status
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.points import show

Item = TypeVar("Item")
_MOST_NAMES = 10


def some_of(names: Iterable[str]) -> str:
    listed = list(names)
    rest = f" and {len(listed) - _MOST_NAMES} more" if len(listed) > _MOST_NAMES else ""
    return ", ".join(listed[:_MOST_NAMES]) + rest


def progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    if not sys.stderr.isatty():
        for done, item in enumerate(items, 1):
            yield item
            if done * 4 // total > (done - 1) * 4 // total:
                click.echo(f"Graded {done} of {total}", err=True)
        return
    with click.progressbar(items, total, "Grading", show_pos=True, file=sys.stderr) as bar:
        yield from bar


def list_holds(grades: ClassGrades) -> None:
    for group in grades.held:
        names = some_of(student.key for student in group.students)
        say(f"Held in {grades.assignment.name} for {group.hold.cause}: {names}")
        say(f"  {group.hold.explanation}")
        if group.hold.remedy:
            say(f"  To remove the cause: {group.hold.remedy}")
        say(f"  To let the scores stand: {group.command}")


def summarise(book: Gradebook, changes: Changes, download: str, out: Path) -> None:
    say(f"{changes.graded} graded now, {changes.unchanged} unchanged.")
    for name in changes.assignments:
        grades = ClassGrades(book, book.assignment(name))
        counts = Counter(grade.status for grade in grades.grades.values())
        line = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
        graded = (
            grade for grade in grades.grades.values() if grade.summary.status == Status.GRADED
        )
        if totals := [grade.total for grade in graded if grade.total is not None]:
            line += f". Mean {mean(totals):.1f} of {show(grades.possible)}"
        say(f"  {name}: {line}")
        list_holds(grades)
    if changes.moves:
        say("Scores that moved:")
    for move in sorted(changes.moves, key=lambda m: (m.submission.assignment, m.submission.source)):
        say(f"  {move.submission.assignment}, {move.submission.student.key}: {_describe(move)}")
    if changes.stale:
        names = some_of(submission.student.key for submission in changes.stale)
        say(f"Graded before the tests changed, so grade their download again: {names}.")
    if changes.passed_over:
        names = some_of(submission.student.key for submission in changes.passed_over)
        say(f"Kept the file that the gradebook has for {names}.")
        say("  To go back to an earlier file, grade it alone with --replace.")
    notes = {
        *book.files(download),
        *(n for n in book.files() if n.assignment in changes.assignments),
    }
    if problems := sum(note.fate == "reported" for note in notes):
        say(f"Files that need a look: {problems}, listed in {out / 'problems.csv'}.")
    folder = out / (changes.assignments[0] if len(changes.assignments) == 1 else "<assignment>")
    say(f"See report.html, grades.csv and feedback/ in {folder}")


def _describe(move: Move) -> str:
    def shown(score: float | None) -> str:
        return "empty" if score is None else show(score)

    return ", ".join(
        f"{name} {shown(move.before.get(name))} -> {shown(move.after.get(name))}"
        for name in move.before | move.after
        if move.before.get(name) != move.after.get(name)
    )
