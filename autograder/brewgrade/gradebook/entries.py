"""Each student's submission and result in each assignment. What is replaced goes to a history."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from brewgrade.gradebook.blobs import get_record, pack, put_record, unpack
from brewgrade.gradebook.encoding import blob_key, decode, encode
from brewgrade.gradebook.migrations import format_1_version
from brewgrade.gradebook.rows import Scores, Summary
from brewgrade.gradebook.students import Students
from brewgrade.model import Question, Result, Status, Student, Submission, Work

_ONE = "assignment = ? AND student = ?"
_FINGERPRINTS = "SELECT json_extract(summary, '$.submission.fingerprint') FROM"
_UNGRADED = Result(Status.OUT_OF_DATE, "It has not been graded yet.")


class Entries(Students):
    """The part of the gradebook that grading fills."""

    def summaries(self, assignment: str) -> dict[str, Summary]:
        """The class by student key, in order."""
        summaries = self._select("counted_entries WHERE assignment = ?", assignment)
        return dict(sorted((summary.submission.student.key, summary) for summary in summaries))

    def summary(self, assignment: str, student: str) -> Summary:
        [summary] = self._select(f"entries WHERE {_ONE}", assignment, student)
        return summary

    def submissions(self) -> list[Submission]:
        """Of all assignments, in the order in which they arrived, and without their work."""
        return [summary.submission for summary in self._select("entries ORDER BY rowid")]

    def work(self, assignment: str, student: str) -> Work | None:
        """None where nothing could be read, or where format 1 kept only the result."""
        key = self.summary(assignment, student).work
        return self.stored_work(key) if key else None

    def stored_work(self, key: str) -> Work:
        """`key` is a summary's `work`."""
        return decode(Work, get_record(self, key))

    def has_work(self, new: Submission) -> bool:
        """Whether this work is the one that is stored for its student."""
        old = self._stored(new)
        return old is not None and old.work == blob_key(encode(new.work))

    def has_code(self, assignment: str, student: str, work: Work) -> bool:
        """Whether the student's stored notebook has the same code as this one."""
        summary, stored = self.summary(assignment, student), self.work(assignment, student)
        return (format_1_version(stored) if stored else summary.version) == format_1_version(work)

    def has_upload(self, new: Submission) -> bool:
        """Whether this very upload is the one that counts."""
        old = self._stored(new)
        return old is not None and _is_same_upload(old, new)

    def had_upload(self, new: Submission) -> bool:
        """Whether this very upload is in the history."""
        history = self._select(f"replaced_entries WHERE {_ONE}", *_identity(new))
        return any(_is_same_upload(old, new) for old in history)

    def result(self, assignment: str, student: str) -> Result:
        """Of the questions that the assignment has today."""
        query = (
            "SELECT value FROM assignments, json_each(questions) WHERE name = ?1"
            " EXCEPT SELECT question FROM removals WHERE assignment = ?1"
        )
        names = {name for (name,) in self.run(query, assignment)}
        result = self._result(assignment, student)
        return replace(result, questions=tuple(q for q in result.questions if q.name in names))

    def _result(self, assignment: str, student: str) -> Result:
        query = f"SELECT result FROM entries WHERE {_ONE}"
        [(key,)] = self.run(query, assignment, student)
        return decode(Result, get_record(self, key))

    def replaced(self) -> set[str]:
        """The fingerprints of the submissions that are in the history, and count no longer."""
        query = f"{_FINGERPRINTS} replaced_entries EXCEPT {_FINGERPRINTS} entries"
        return {fingerprint for (fingerprint,) in self.run(query) if fingerprint}

    def put_submission(self, submission: Submission) -> None:
        """Make this the one that counts. The result stays only if the work is the same."""
        with self.transaction():
            work = put_record(self, encode(submission.work)) if submission.work else ""
            bare = replace(submission, work=None)
            old = self._stored(bare)
            if old and old.work == work and (work or old.submission == bare):
                return self.update_submission(bare)
            result = Result(bare.status, bare.reason) if bare.status else _UNGRADED
            new = Summary(bare, result.status, result.reason, work, version=work)
            if old:
                new = replace(new, moved_from=_last_reported_scores(old))
                if _is_same_upload(old, submission):
                    new = replace(new, version=old.version)
            self._archive(*_identity(bare))
            self._insert("entries", new, result)
            self._put_student(bare.student)

    def update_submission(self, submission: Submission) -> None:
        """Keep the work and its result, with a new name, time or written answers."""
        submission = replace(submission, work=None)
        old = self.summary(submission.assignment, submission.student.key)
        if old.submission != submission:
            with self.transaction():
                self._archive(*_identity(submission), keep=True)
                self._update(replace(old, submission=submission))
                self._put_student(submission.student)

    def put_in_history(self, submission: Submission, kept: Submission) -> None:
        """Send a submission straight to the history, and update the one that stays."""
        self.update_submission(kept)
        summary = Summary(replace(submission, work=None), submission.status or _UNGRADED.status)
        self._insert("replaced_entries", summary, _UNGRADED)

    def put_result(
        self, assignment: str, student: str, result: Result, asked: Sequence[Question]
    ) -> None:
        """Commit the result of the stored work, which is current for the questions `asked`."""
        unscored = (f"{q.name}: {q.reason}" for q in result.questions if q.score is None)
        with self.transaction():
            old = self.summary(assignment, student)
            if old.status != _UNGRADED.status:
                self._archive(assignment, student, keep=True)
            new = replace(
                old,
                status=result.status,
                reason=result.reason or " ".join(unscored),
                scores={question.name: question.score for question in result.questions},
                bases={question.name: question.basis for question in asked},
                holds={q.name: q.hold for q in result.questions if q.hold},
                moved_from=_last_reported_scores(old),
            )
            self._update(new, result)

    def forget_moves(self, assignment: str) -> None:
        """Call this once someone has been told of the scores that moved."""
        self.run(
            "UPDATE entries SET summary = json_remove(summary, '$.moved_from')"
            " WHERE assignment = ? AND json_extract(summary, '$.moved_from') IS NOT NULL",
            assignment,
        )

    def set_missing(self, assignment: str, students: Iterable[Student]) -> None:
        """Replace the `missing` rows. Whoever has handed something in is left alone."""
        status, reason = Status.MISSING, "Nothing was handed in."
        with self.transaction():
            query = "DELETE FROM entries WHERE assignment = ? AND json_extract(summary, ?) = ?"
            self.run(query, assignment, "$.status", status)
            query = "SELECT student FROM entries WHERE assignment = ?"
            present = {key for (key,) in self.run(query, assignment)}
            for student in students:
                if student.key not in present:
                    self.put_submission(Submission(assignment, student, "", None, status, reason))

    def _stored(self, new: Submission) -> Summary | None:
        return next(iter(self._select(f"entries WHERE {_ONE}", *_identity(new))), None)

    def _select(self, rows: str, *values: str) -> list[Summary]:
        found = self.run(f"SELECT summary FROM {rows}", *values)
        return [decode(Summary, unpack(self, record)) for (record,) in found]

    def _insert(self, table: str, summary: Summary, result: Result) -> None:
        row = (
            *_identity(summary.submission),
            pack(self, encode(summary)),
            put_record(self, encode(result)),
        )
        self.run(f"INSERT INTO {table} VALUES (?, ?, ?, CURRENT_TIMESTAMP, ?)", *row)

    def _update(self, summary: Summary, result: Result | None = None) -> None:
        changes = "summary = ?, result = coalesce(?, result), changed_at = CURRENT_TIMESTAMP"
        row = (pack(self, encode(summary)), result and put_record(self, encode(result)))
        entry = _identity(summary.submission)
        self.run(f"UPDATE entries SET {changes} WHERE {_ONE}", *row, *entry)

    def _archive(self, assignment: str, student: str, keep: bool = False) -> None:
        """Move the entry to the history or, with `keep`, copy it there."""
        entry = f"FROM entries WHERE {_ONE}"
        self.run(f"INSERT INTO replaced_entries SELECT * {entry}", assignment, student)
        if not keep:
            self.run(f"DELETE {entry}", assignment, student)


def _identity(submission: Submission) -> tuple[str, str]:
    return submission.assignment, submission.student.key


def _last_reported_scores(summary: Summary) -> Scores | None:
    """The scores at the end of the last finished run, or None if the student had none."""
    if summary.moved_from is None and summary.status not in (Status.MISSING, _UNGRADED.status):
        return summary.scores
    return summary.moved_from


def _is_same_upload(old: Summary, new: Submission) -> bool:
    """Whether `new` is the stored upload, read again from the same download or another."""
    stored = old.submission
    if new.fingerprint and new.fingerprint == stored.fingerprint:
        return True
    if stored.student.upload_name != new.student.upload_name or stored.attempt != new.attempt:
        return False
    if stored.submitted_at and new.submitted_at and stored.submitted_at != new.submitted_at:
        return False
    # A fingerprint tells nothing if it is from format 1, or from another name of the assignment.
    if not new.work:
        return bool(old.renamed and (stored.source, stored.status) == (new.source, new.status))
    if old.work:
        return old.renamed and old.work == blob_key(encode(new.work))
    same_words = all(new.written.get(name) == text for name, text in stored.written.items() if text)
    return same_words and old.version == format_1_version(new.work)
