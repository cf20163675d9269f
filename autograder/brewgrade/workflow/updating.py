"""Bring the gradebook up to date: grade what is stale, and store each result as it comes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook, Summary
from brewgrade.gradebook.rows import Scores
from brewgrade.grading import GradeAll, Grader, Job
from brewgrade.intake.written import AnswerFinder
from brewgrade.model import Assignment, Result, Status, Submission
from brewgrade.reports import write_reports
from brewgrade.scoring.grades import ClassGrades
from brewgrade.workflow.arrivals import Arrivals
from brewgrade.workflow.guards import tests_digest

Graded = Iterable[tuple[Job, str, Result]]  # With the student's key.


@dataclass(frozen=True)
class Options:
    out: Path
    confined: bool = True
    workers: int | None = None
    scheduler: str | None = None
    progress: Callable[[Graded, int], Graded] = lambda results, total: results


@dataclass(frozen=True)
class Move:
    submission: Submission
    before: Scores
    after: Scores


@dataclass
class Changes:
    """What a run did, for the person who started it."""

    graded: int = 0
    unchanged: int = 0
    faults: int = 0
    classes: list[ClassGrades] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    problems: int = 0  # Files that need a look.
    notices: dict[str, list[str]] = field(default_factory=dict)  # With the names for its {}.
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(
        default_factory=list
    )  # What could not be done, though the rest was.


def require_confinement(options: Options) -> None:
    from brewgrade.sandbox import confinement

    # A cluster's workers check their own machines.
    if options.confined and not options.scheduler and (lacking := confinement.missing()):
        raise UserError(
            f"This machine cannot confine submissions: {lacking}. Grade on a recent Linux, or "
            "pass --unconfined to let students' code run with all of your own rights."
        )


def update(
    book: Gradebook,
    assignments: Sequence[Assignment],
    options: Options,
    changes: Changes,
    arrivals: Arrivals | None = None,
) -> None:
    """Store these assignments of one origin, and any arrivals, and make every result current."""
    arriving = arrivals.counting if arrivals else []
    waiting = {s.assignment for s in arriving if s.work and not book.has_work(s)}
    waiting |= {each.name for each in assignments if any(_stale_entries(book, each))}
    with ExitStack() as stack:
        if waiting:  # This comes first: if the tests cannot be trusted, nothing is recorded.
            stale = [each for each in assignments if each.name in waiting]
            grade_all = stack.enter_context(_start(book, stale, arrivals, options))
        with book.transaction():
            for assignment in assignments:
                _put_assignment(book, assignment, arriving)
            if arrivals:
                arrivals.store()

        current = {each.name: book.assignment(each.name) for each in assignments}
        # A group's members share one notebook, which is run once.
        batches: dict[tuple[str, str, tuple[str, ...]], list[str]] = defaultdict(list)
        for name, assignment in current.items():
            for key, summary, only in _stale_entries(book, assignment):
                batches[name, summary.work, only].append(key)
            changes.unchanged += sum(bool(each.work) for each in book.summaries(name).values())
        if not batches:
            return
        students = list(batches.values())
        jobs = [Job(name, book.stored_work(work), only) for name, work, only in batches]
        results = stack.enter_context(closing(grade_all(jobs)))
        rows = ((jobs[n], key, result) for n, result in results for key in students[n])
        for job, key, result in options.progress(rows, sum(map(len, students))):
            assignment = current[job.assignment]
            if job.only:
                result = _merged(assignment, book.result(job.assignment, key), result, job.only)
            book.put_result(job.assignment, key, result, assignment.questions)
            changes.graded += 1
            changes.unchanged -= 1
            changes.faults += result.status == Status.ERROR


def finish(
    book: Gradebook, names: Sequence[str], changes: Changes, rewrite: Sequence[str] | None
) -> Changes:
    """Write the outputs, and collect every score that has moved since a run last finished."""
    changes.warnings += write_reports(book, book.path.parent, rewrite)
    changes.classes = [ClassGrades(book, book.assignment(name)) for name in names]
    for grades in changes.classes:
        for key, grade in grades.grades.items():
            before, after = grade.summary.moved_from, grade.summary.scores
            if before is not None and before != after:
                changes.moves.append(Move(grade.summary.submission, before, after))
            if grade.out_of_date:
                notice = "Out of date, with no stored notebook, so grade their download again: {}."
                changes.notices.setdefault(notice, []).append(key)
        book.forget_moves(grades.assignment.name)
    return changes


def _stale_entries(
    book: Gradebook, assignment: Assignment
) -> Iterator[tuple[str, Summary, tuple[str, ...]]]:
    """Those to grade, each with the questions to keep to, if the others' results can stay."""
    removed = {each.question for each in book.removed() if each.assignment == assignment.name}
    for key, summary in book.summaries(assignment.name).items():
        stale = tuple(name for name in summary.stale(assignment) if name not in removed)
        if summary.work and (stale or summary.status in (Status.ERROR, Status.OUT_OF_DATE)):
            is_partial = summary.status == Status.GRADED and len(stale) < len(assignment.questions)
            yield key, summary, stale if is_partial else ()


def _merged(assignment: Assignment, old: Result, new: Result, only: Sequence[str]) -> Result:
    found = {each.name: each for each in old.questions if each.name not in only}
    found |= {each.name: each for each in new.questions}
    questions = tuple(found[each.name] for each in assignment.questions if each.name in found)
    return replace(new, questions=questions)


def _put_assignment(book: Gradebook, new: Assignment, arriving: Sequence[Submission]) -> None:
    """Written answers are found again in the stored cells, unless nothing suggests a change."""
    old = book.assignments().get(new.name)
    book.put_assignment(new, tests_digest(new))
    if old is None or (
        (old.template, old.written) == (new.template, new.written)
        and {each.basis for each in old.questions} & {each.basis for each in new.questions}
    ):
        return
    finder, fresh = AnswerFinder(new), {s.student.key for s in arriving if s.assignment == new.name}
    for key, summary in book.summaries(new.name).items():
        if summary.work and key not in fresh:
            written, unclaimed = finder.find(book.stored_work(summary.work).cells)
            book.update_submission(
                replace(summary.submission, written=written, unclaimed=unclaimed)
            )


def _start(
    book: Gradebook, assignments: Sequence[Assignment], arrivals: Arrivals | None, options: Options
) -> AbstractContextManager[GradeAll]:
    names = [assignment.name for assignment in assignments]
    private = [options.out.resolve()]
    works = []
    if arrivals:
        private.append(arrivals.path)
        works = [s.work for s in arrivals.counting if s.work and s.assignment in names]
    for assignment in assignments:
        if assignment.execution.tests_run == "beside":  # The class shows what to preload.
            stored = {each.work for each in book.summaries(assignment.name).values() if each.work}
            works += map(book.stored_work, sorted(stored))
    grader = Grader(assignments, options.confined, private=private, works=works)
    if options.scheduler:
        from brewgrade.grading.cluster import run_on_cluster

        return run_on_cluster(grader, names, options.scheduler)
    from brewgrade.grading.pool import run_locally

    return run_locally(grader, names, options.workers)
