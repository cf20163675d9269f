"""Bring the gradebook up to date: grade what is stale, and store each result as it comes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import replace

from brewgrade.gradebook import Gradebook, Summary
from brewgrade.grading import GradeAll, Grader, Job
from brewgrade.intake.written_answers import AnswerFinder
from brewgrade.model import Assignment, Result, Status, Submission
from brewgrade.workflow.arrivals import Arrivals
from brewgrade.workflow.guards import tests_digest
from brewgrade.workflow.recordings import Recordings
from brewgrade.workflow.runs import Options, RunSummary


def update(
    book: Gradebook,
    assignments: Sequence[Assignment],
    options: Options,
    changes: RunSummary,
    arrivals: Arrivals | None = None,
    named: Collection[str] = (),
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
                _put_assignment(book, assignment, arriving, assignment.name in named)
            if arrivals:
                arrivals.store()

        current = {each.name: book.assignment(each.name) for each in assignments}
        graded = _grade_stale(book, current, grade_all, options) if waiting else set()
    for name in current:
        for key, summary in book.summaries(name).items():
            changes.graded += (name, key) in graded
            changes.unchanged += (name, key) not in graded and bool(summary.work)
            changes.faults += summary.status == Status.ERROR and bool(summary.work)


def _grade_stale(
    book: Gradebook,
    assignments: dict[str, Assignment],
    grade_all: GradeAll,
    options: Options,
) -> set[tuple[str, str]]:
    # A group's members share one notebook, which is run once.
    batches: dict[tuple[str, str, tuple[str, ...]], list[str]] = defaultdict(list)
    for name, assignment in assignments.items():
        for key, summary, only in _stale_entries(book, assignment):
            batches[name, summary.work, only].append(key)
    if not batches:
        return set()
    students, recordings = list(batches.values()), Recordings(options.out)
    works = [work for _, work, _ in batches]
    jobs = [
        Job(name, book.stored_work(work), only, recordings.get(work))
        for name, work, only in batches
    ]
    with closing(grade_all(jobs)) as results:
        rows = ((n, key, result) for n, result in results for key in students[n])
        for n, key, result in options.progress(rows, sum(map(len, students))):
            job, assignment = jobs[n], assignments[jobs[n].assignment]
            recordings.put(works[n], result.recording)
            result = replace(result, recording=b"")
            if job.only:
                result = _merged(assignment, book.result(job.assignment, key), result, job.only)
            book.put_result(job.assignment, key, result, assignment.questions)
    return {(name, key) for (name, _, _), keys in batches.items() for key in keys}


def _stale_entries(
    book: Gradebook, assignment: Assignment
) -> Iterator[tuple[str, Summary, tuple[str, ...]]]:
    """The entries to grade. With each come its stale questions, or none if all must be run."""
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


def _put_assignment(
    book: Gradebook, new: Assignment, arriving: Sequence[Submission], named: bool
) -> None:
    """Store the assignment. If it has changed, find the stored notebooks' written answers again."""
    old = book.assignments().get(new.name)
    book.put_assignment(new, tests_digest(new), named)
    if old is None or (
        (old.template, old.written) == (new.template, new.written)
        and {each.basis for each in old.questions} & {each.basis for each in new.questions}
    ):
        return
    finder, fresh = AnswerFinder(new), {s.student.key for s in arriving if s.assignment == new.name}
    for key, summary in book.summaries(new.name).items():
        if summary.work and key not in fresh:
            written, unclaimed = finder.find(book.stored_work(summary.work).cells)
            found = replace(summary.submission, written=written, unclaimed=unclaimed)
            book.update_submission(found)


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
