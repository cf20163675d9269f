"""One grading run: take in a class, grade what has changed, and store each result as it comes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from brewgrade.gradebook import Gradebook, Summary
from brewgrade.grading.basis import digest_work
from brewgrade.grading.grader import Grader, Job, Runner
from brewgrade.intake import Intake, apply_roster, is_earlier_attempt
from brewgrade.records import FileNote, Question, Result, Status, Student, Submission
from brewgrade.sandbox.spec import Spec

Basis = dict[str, str]
Scores = dict[str, float | None]
Graded = Iterable[tuple[Submission, Result, Basis]]
Progress = Callable[[Graded, int], Graded]


@dataclass(frozen=True)
class Move:
    submission: Submission
    before: Scores
    after: Scores


@dataclass
class Changes:
    """What a run did, for the person who started it."""

    assignments: list[str]
    graded: int = 0
    unchanged: int = 0
    faults: int = 0
    moves: list[Move] = field(default_factory=list)
    # Graded with tests or libraries that have changed since, and absent from this download.
    stale: list[Submission] = field(default_factory=list)


class ClassRun:
    def __init__(self, book: Gradebook, grader: Grader, spec: Spec, intake: Intake) -> None:
        self._book, self._grader, self._spec, self._intake = book, grader, spec, intake
        names = sorted({submission.assignment for submission in intake.submissions})
        self._stored = {name: book.summaries(name) for name in names}
        confinement = {"confined": "yes" if spec.confined else "no"}
        self._bases = {name: grader.basis(name) | confinement for name in names}
        self._questions: dict[str, Sequence[Question]] = {}
        self.changes = Changes(names)

    def grade(self, runner: Runner, download: str, progress: Progress) -> Changes:
        outdated = {s.source: s for s in self._intake.submissions if self._is_outdated(s)}
        arrivals = [s for s in self._intake.submissions if not self._is_outdated(s)]
        waiting: dict[tuple[str, str], list[tuple[Submission, Basis]]] = defaultdict(list)
        settled = []
        for submission in arrivals:
            basis = self._basis(submission)
            if submission.work and not self._is_current(submission, basis):
                # A group's members share one notebook, which is run once.
                waiting[submission.assignment, basis["submission"]].append((submission, basis))
            else:
                settled.append((submission, basis))
        batches = list(waiting.values())

        with ExitStack() as stack:
            if batches:  # This comes first: if the tests cannot be trusted, nothing is recorded.
                names = sorted({name for name, _ in waiting})
                grade_all = stack.enter_context(runner(self._grader, self._spec, names))
            for assignment in self._grader.assignments():
                if assignment.name in self._stored:
                    self._book.put_assignment(assignment)
                    self._questions[assignment.name] = assignment.questions
            self._book.put_files(list(_with_fates(self._intake.files, outdated)), download)
            for submission, basis in settled:
                self._settle(submission, basis)
            if batches:
                jobs = [Job(s.assignment, s.work) for (s, _), *_ in batches if s.work]
                results = stack.enter_context(closing(grade_all(jobs)))
                rows = ((s, result, basis) for n, result in results for s, basis in batches[n])
                for row in progress(rows, sum(map(len, batches))):
                    self._store(*row)
                    self.changes.graded += 1
        self.changes.stale = list(self._stale())
        return self.changes

    def _before(self, submission: Submission) -> Summary | None:
        return self._stored[submission.assignment].get(submission.student.key)

    def _is_outdated(self, submission: Submission) -> bool:
        before = self._before(submission)
        return bool(before and is_earlier_attempt(before.submission, submission))

    def _basis(self, submission: Submission) -> Basis:
        if not submission.work:
            return {"submission": f"{submission.status}: {submission.reason}"}
        return {"submission": digest_work(submission.work)} | self._bases[submission.assignment]

    def _is_current(self, submission: Submission, basis: Basis) -> bool:
        before = self._before(submission)
        return bool(before and before.basis == basis and before.status != Status.ERROR)

    def _settle(self, submission: Submission, basis: Basis) -> None:
        if self._is_current(submission, basis):
            self._book.update_submission(submission)
            self.changes.unchanged += bool(submission.work)
        elif submission.status:
            self._store(submission, Result(submission.status, submission.reason), basis)

    def _store(self, submission: Submission, result: Result, basis: Basis) -> None:
        self._book.put(submission, result, basis, self._questions[submission.assignment])
        self.changes.faults += result.status == Status.ERROR
        before, after = self._before(submission), {q.name: q.score for q in result.questions}
        if before and before.status != Status.MISSING and before.scores != after:
            self.changes.moves.append(Move(submission, before.scores, after))

    def _stale(self) -> Iterator[Submission]:
        for name, basis in self._bases.items():
            for summary in self._book.summaries(name).values():
                if summary.scores and not basis.items() <= summary.basis.items():
                    yield summary.submission


def _with_fates(notes: Sequence[FileNote], outdated: dict[str, Submission]) -> Iterator[FileNote]:
    for note in notes:
        if note.path not in outdated or note.fate != "graded":
            yield note
        elif outdated[note.path].stray:
            reason = "It belongs to another assignment, which this student has handed in already."
            yield replace(note, fate="reported", reason=reason)
        else:
            yield replace(note, fate="superseded", reason="The gradebook has a later attempt.")


def check_roster(book: Gradebook, roster: Path, assignments: Sequence[str]) -> list[Student]:
    """Add a `missing` row for whoever handed nothing in, and return those not on the roster."""
    unknown: list[Student] = []
    for name in assignments:
        present = [
            s.submission for s in book.summaries(name).values() if s.status != Status.MISSING
        ]
        check = apply_roster(roster, [submission.student for submission in present])
        book.set_missing(name, check.missing)
        sources = {submission.student: submission.source for submission in present}
        notes = [
            FileNote(sources[student], "reported", "Not on the roster.", student.key, name)
            for student in check.unknown
        ]
        book.put_files(notes, f"the roster of {name}")
        unknown += check.unknown
    return list(dict.fromkeys(unknown))
