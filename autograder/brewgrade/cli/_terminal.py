"""What a grading run says in the terminal."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING, TypeVar

import click

from brewgrade.cli._results import say, warn
from brewgrade.errors import UserError
from brewgrade.model import Status
from brewgrade.reports.output_files import safe_name
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.points import show

if TYPE_CHECKING:
    from brewgrade.workflow import RunSummary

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
        names = some_of(grade.student.key for grade in group.members)
        say(f"Held in {grades.assignment.name} for {group.hold.cause}: {names}")
        say(f"  {group.hold.explanation}")
        if group.hold.remedy:
            say(f"  To remove the cause: {group.hold.remedy}")
        say(f"  To let the scores stand: {group.command}")


def summarise(changes: "RunSummary", out: Path) -> None:
    """Raises `UserError` if any part of the run failed."""
    warn(changes.warnings)
    if changes.classes or not changes.failures:
        say(f"{changes.graded} graded now, {changes.unchanged} unchanged.")
    for grades in changes.classes:
        say(f"  {grades.assignment.name}: {_tally(grades)}")
    if moves := [line for grades in changes.classes for line in _moves(grades)]:
        for line in ("Scores that moved:", *moves):
            say(line)
    for grades in changes.classes:
        list_holds(grades)
    for notice, names in changes.notices.items():
        if names:
            say(notice.format(some_of(dict.fromkeys(names))))
    if changes.problems:
        say(f"Files that need a look: {changes.problems}, listed in {out / 'problems.csv'}.")
    if changes.classes:
        names = [safe_name(grades.assignment.name) for grades in changes.classes]
        folder = out / (names[0] if len(names) == 1 else "<assignment>")
        say(f"Open {out / 'index.html'}, or see report.html, grades.csv and feedback/ in {folder}")
    if changes.faults:
        changes.failures.append(
            f"A fault of the grader's left scores empty for {changes.faults} submissions. "
            "The reasons are in grades.csv, and the same command tries them again."
        )
    if changes.failures:
        raise UserError("\n".join(changes.failures))


def _tally(grades: ClassGrades) -> str:
    counts = Counter(grade.status for grade in grades.grades.values())
    line = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
    counted = (grade for grade in grades.grades.values() if grade.code_percent is not None)
    if totals := [grade.total for grade in counted if grade.total is not None]:
        line += f". Mean {mean(totals):.1f} of {show(grades.possible)}"
    return line


def _moves(grades: ClassGrades) -> Iterator[str]:
    """A line for each student whose scores have moved since a run last finished."""
    for key, grade in grades.grades.items():
        before, after = grade.summary.moved_from, grade.summary.scores
        if before is not None and before != after:
            moves = (
                f"{name} {show(before.get(name)) or 'empty'} -> {show(after.get(name)) or 'empty'}"
                for name in before | after
                if before.get(name) != after.get(name)
            )
            yield f"  {grades.assignment.name}, {key}: {', '.join(moves)}"
