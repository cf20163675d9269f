"""What a run is given, and what it reports when it has finished."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.model import Result
from brewgrade.reports import write_reports
from brewgrade.scoring.grades import ClassGrades

Graded = Iterable[tuple[int, str, Result]]  # With the job's number and the student's key.


@dataclass(frozen=True)
class Options:
    out: Path
    confined: bool = True
    workers: int | None = None
    scheduler: str | None = None
    progress: Callable[[Graded, int], Graded] = lambda results, total: results


@dataclass
class RunSummary:
    """What a run did, for the person who started it."""

    graded: int = 0
    unchanged: int = 0
    faults: int = 0
    classes: list[ClassGrades] = field(default_factory=list)
    problems: int = 0  # Files that need a look.
    notices: dict[str, list[str]] = field(default_factory=dict)  # A sentence, and names for its {}.
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # Parts of the run that could not be done.


def require_confinement(options: Options) -> None:
    from brewgrade.sandbox import confinement

    # A cluster's workers check their own machines.
    if options.confined and not options.scheduler and (lacking := confinement.missing()):
        raise UserError(
            f"This machine cannot confine submissions: {lacking}. Otherwise, "
            "pass --unconfined to let students' code run with all of your own rights."
        )


def finish(
    book: Gradebook, names: Sequence[str], changes: RunSummary, rewrite: Sequence[str] | None
) -> RunSummary:
    """Write the outputs, and return the grades, with what has moved since a run last finished.

    `rewrite` includes `names`, or is None for every assignment.
    """
    written: list[ClassGrades] = []
    write_reports(book, rewrite, written.append)
    changes.warnings += [warning for grades in written for warning in grades.warnings]
    changes.classes = [grades for grades in written if grades.assignment.name in names]
    for grades in changes.classes:
        for key, grade in grades.grades.items():
            if grade.out_of_date:
                notice = "Out of date, with no stored notebook, so grade their download again: {}."
                changes.notices.setdefault(notice, []).append(key)
        book.forget_moves(grades.assignment.name)
    return changes
