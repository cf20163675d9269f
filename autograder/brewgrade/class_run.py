"""One grading run: take in a class, grade what has changed, and store each result as it comes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace

from brewgrade.gradebook import REPLACED, Gradebook, Summary
from brewgrade.grading.basis import digest_work
from brewgrade.grading.grader import Grader, Job, Runner
from brewgrade.intake import Identities, Intake, apply_roster, is_earlier_attempt
from brewgrade.model import FileNote, Question, Result, Status, Student, Submission
from brewgrade.people import People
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
    passed_over: list[Submission] = field(default_factory=list)  # The gradebook's file stays.


class ClassRun:
    def __init__(self, book: Gradebook, grader: Grader, spec: Spec, intake: Intake) -> None:
        self._book, self._grader, self._spec, self._intake = book, grader, spec, intake
        names = sorted({submission.assignment for submission in intake.submissions})
        self._stored = {name: book.summaries(name) for name in names}
        confinement = {"confined": "yes" if spec.confined else "no"}
        self._bases = {name: grader.basis(name) | confinement for name in names}
        self._questions: dict[str, Sequence[Question]] = {}
        self.changes = Changes(names)

    def grade(
        self, runner: Runner, download: str, progress: Progress, force: bool = False
    ) -> Changes:
        """With `force`, every submission counts, whatever the gradebook holds."""
        outdated = {} if force else {s.fingerprint: s for s in self._outdated(download)}
        self.changes.passed_over = list(outdated.values())
        arrivals = [s for s in self._intake.submissions if s.fingerprint not in outdated]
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

    def _outdated(self, download: str) -> Iterator[Submission]:
        """The submissions that must leave the gradebook's in place."""
        replaced = self._book.replaced()
        was_here = {note.fingerprint for note in self._book.files(download)}
        for new in self._intake.submissions:
            before = self._before(new)
            if not before or before.status == Status.MISSING:
                continue
            stored = before.submission
            if new.fingerprint == stored.fingerprint:
                continue
            # A download that was ambiguous, with the unwanted file now taken out.
            is_tidied = stored.status == Status.AMBIGUOUS and stored.fingerprint in was_here
            was_by_hand = new.student.upload_name and not stored.student.upload_name
            if is_earlier_attempt(stored, new) or (new.fingerprint in replaced and not is_tidied):
                yield new
            elif was_by_hand and before.scores and not new.work:
                # A notebook came before the first download, to make up for this upload.
                marked = replace(stored, late=new.late, submitted_at=new.submitted_at)
                self._book.pass_over(new, replace(marked, student=new.student))
                yield new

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
        if note.fingerprint not in outdated or note.fate == "superseded":
            yield note
        elif outdated[note.fingerprint].stray:
            reason = "It belongs to another assignment, which this student has handed in already."
            yield replace(note, fate="reported", reason=reason)
        else:
            yield replace(note, fate="superseded", reason=REPLACED)


def update_students(book: Gradebook, identities: Identities) -> set[str]:
    """Give the stored rows today's keys and names. Returns the assignments that changed."""
    changed = {s.assignment for s in book.submissions() if s.student.key in identities.renamed}
    for old, new in identities.renamed.items():
        book.rename(old, new)
    for submission in book.submissions():
        updated = identities.apply(submission)
        if updated != submission and submission.status != Status.MISSING:
            book.update_submission(updated)
            changed.add(submission.assignment)
    return changed


def check_roster(book: Gradebook, roster: People, assignments: Sequence[str]) -> list[Student]:
    """Add a `missing` row for whoever handed nothing in, and return those not on the roster."""
    unknown: list[Student] = []
    keys = Identities(roster, book.submissions()).keys
    for name in assignments:
        present = [
            s.submission for s in book.summaries(name).values() if s.status != Status.MISSING
        ]
        check = apply_roster(roster, [submission.student for submission in present], keys)
        book.set_missing(name, check.missing.values())
        keys |= {row: student.key for row, student in check.missing.items()}
        sources = {submission.student.key: submission.source for submission in present}
        notes = [
            FileNote(sources[student.key], "reported", "Not on the roster.", student.key, name)
            for student in check.unknown
        ]
        book.put_files(notes, f"the roster of {name}")
        unknown += check.unknown
    return list(dict.fromkeys(unknown))
