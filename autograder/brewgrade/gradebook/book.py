"""What can be put into the gradebook, and asked of it."""

import json
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Self

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook.database import Database, as_key, exclusive
from brewgrade.gradebook.encoding import (
    decode_assignment,
    decode_result,
    decode_submission,
    encode,
)
from brewgrade.gradebook.marks import Marks
from brewgrade.gradebook.rows import Adjustment, Summary
from brewgrade.model import Assignment, FileNote, Question, Result, Status, Student, Submission

ONE_ENTRY = "assignment = ? AND student = ?"
SUMMARY_COLUMNS = "submission, basis, status, outcome"
REPLACED = "Another file of this student's counts instead."
FINGERPRINTS = "SELECT json_extract(submission, '$.fingerprint') FROM"


class Gradebook(Marks):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run
        self.path = database.path

    @classmethod
    def open(cls, out: Path, create: bool = False) -> Self:
        path = out / "gradebook.sqlite"
        try:
            if create:
                out.mkdir(parents=True, exist_ok=True)
            elif not path.is_file():
                raise UserError(
                    f"{out} holds no gradebook. Is it the --out folder of a grading run?"
                )
        except OSError as error:
            raise UserError(f"Cannot use {out} as the results folder: {error.strerror}.") from error
        return cls(Database(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def grading_lock(self) -> AbstractContextManager[None]:
        """Refuse a second grading run. Marking and reporting may go on."""
        return self._lock("grading", wait_seconds=0.2)

    def reporting_lock(self) -> AbstractContextManager[None]:
        """Take turns at the output files, so that older grades never land on newer ones."""
        return self._lock("reporting", wait_seconds=120)

    def _lock(self, job: str, wait_seconds: float) -> AbstractContextManager[None]:
        out = self.path.parent
        refusal = f"Another brewgrade is {job} in {out}. Run this again when it has finished."
        return exclusive(out / f".{job}.lock", wait_seconds, refusal)

    def snapshot(self) -> AbstractContextManager[None]:
        """Make several reads see one state, whatever other processes write meanwhile."""
        return self._database.transaction(write=False)

    # Assignments and files.

    def put_assignment(self, assignment: Assignment) -> None:
        with self._database.transaction():
            self._run("REPLACE INTO assignments VALUES (?, ?)", assignment.name, encode(assignment))

    def assignments(self) -> dict[str, Assignment]:
        rows = self._run("SELECT name, record FROM assignments ORDER BY name")
        return {name: decode_assignment(record) for name, record in rows}

    def assignment(self, name: str | None) -> Assignment:
        """None stands for the only one."""
        if name is None:
            names = list(self.assignments())
            if len(names) != 1:
                raise UserError(f"Choose one with --assignment: {', '.join(names) or 'none yet'}.")
            name = names[0]
        for (record,) in self._run("SELECT record FROM assignments WHERE name = ?", as_key(name)):
            return decode_assignment(record)
        raise UserError(unknown("assignment", name, self.assignments()))

    def put_files(self, notes: Sequence[FileNote], download: str = "") -> None:
        """Replace the notes on the files of one download. Those of other downloads stay."""
        with self._database.transaction():
            self._run("DELETE FROM files WHERE download = ?", encode(download))
            for note in notes:
                self._run("INSERT INTO files VALUES (?, ?)", encode(download), encode(note))

    def files(self, download: str | None = None) -> list[FileNote]:
        """The notes of one download or of all. Replacing a submission settles its problems."""
        if download is None:
            rows = self._run("SELECT record FROM files ORDER BY record")
        else:
            rows = self._run("SELECT record FROM files WHERE download = ?", encode(download))
        replaced, notes = self.replaced(), []
        for (record,) in rows:
            note = FileNote(**json.loads(record))
            if note.fingerprint in replaced and note.fate != "superseded":
                note = replace(note, fate="superseded", reason=REPLACED)
            notes.append(note)
        return list(dict.fromkeys(notes))

    # Results.

    def put(
        self,
        submission: Submission,
        result: Result,
        basis: dict[str, str],
        questions: Sequence[Question] = (),
    ) -> None:
        """Commit one result. The one that it replaces moves to the history."""
        with self._database.transaction():
            self._archive(submission)
            self._insert("REPLACE", submission, result, basis, questions)

    def update_submission(self, submission: Submission) -> None:
        """Keep the result, with a new name, time or written answers."""
        record, entry = encode(submission), _identity(submission)
        stored = self._run(f"SELECT submission FROM entries WHERE {ONE_ENTRY}", *entry)
        if stored != [(record,)]:
            with self._database.transaction():
                self._archive(submission)
                self._run(f"UPDATE entries SET submission = ? WHERE {ONE_ENTRY}", record, *entry)

    def pass_over(self, submission: Submission, kept: Submission) -> None:
        """Send a submission straight to the history, and update the one that stays."""
        query = "INSERT INTO replaced_entries (assignment, student, submission) VALUES (?, ?, ?)"
        self._run(query, *_identity(submission), encode(submission))
        self.update_submission(kept)

    def replaced(self) -> set[str]:
        """The fingerprints of the submissions that are in the history, and count no longer."""
        rows = self._run(f"{FINGERPRINTS} replaced_entries EXCEPT {FINGERPRINTS} entries")
        return {fingerprint for (fingerprint,) in rows if fingerprint}

    def set_missing(self, assignment: str, students: Iterable[Student]) -> None:
        """Replace the `missing` rows. Whoever has handed something in is left alone."""
        result = Result(Status.MISSING, "Nothing was handed in.")
        with self._database.transaction():
            self._run(
                "DELETE FROM entries WHERE assignment = ? AND status = ?", assignment, result.status
            )
            for student in students:
                absent = Submission(assignment, student, status=result.status, reason=result.reason)
                self._insert("IGNORE", absent, result, {}, ())

    def _archive(self, submission: Submission) -> None:
        self._run(
            f"INSERT INTO replaced_entries SELECT * FROM entries WHERE {ONE_ENTRY}",
            *_identity(submission),
        )

    def _insert(
        self,
        on_conflict: str,
        submission: Submission,
        result: Result,
        basis: dict[str, str],
        questions: Sequence[Question],
    ) -> None:
        reason = result.reason or " ".join(
            f"{question.name}: {question.reason}"
            for question in result.questions
            if question.score is None
        )
        scores = {question.name: question.score for question in result.questions}
        points = {question.name: question.points for question in questions}
        outcome = {"reason": reason, "scores": scores, "points": points}
        self._run(
            f"INSERT OR {on_conflict} INTO entries"
            " (assignment, student, status, outcome, submission, basis, result)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            *_identity(submission),
            result.status,
            *map(encode, (outcome, submission, basis, result)),
        )

    def summaries(self, assignment: str) -> dict[str, Summary]:
        """The class by student key, in order."""
        rows = self._run(f"SELECT {SUMMARY_COLUMNS} FROM entries WHERE assignment = ?", assignment)
        summaries = (_summary(*row) for row in rows)
        return dict(sorted((summary.submission.student.key, summary) for summary in summaries))

    def summary(self, assignment: str, student: str) -> Summary:
        query = f"SELECT {SUMMARY_COLUMNS} FROM entries WHERE {ONE_ENTRY}"
        [row] = self._run(query, assignment, as_key(student))
        return _summary(*row)

    def result(self, assignment: str, student: str) -> Result:
        query = f"SELECT result FROM entries WHERE {ONE_ENTRY}"
        [(record,)] = self._run(query, assignment, as_key(student))
        return decode_result(record)

    def submissions(self) -> list[Submission]:
        """Of all assignments, in the order in which they were graded."""
        rows = self._run("SELECT submission FROM entries ORDER BY rowid")
        return [decode_submission(record) for (record,) in rows]

    # Who is who.

    def students(self) -> list[Student]:
        """Everyone in any assignment, once for each way in which they were named."""
        rows = self._run("SELECT DISTINCT json_extract(submission, '$.student') FROM entries")
        return [Student(**json.loads(record)) for (record,) in sorted(rows)]

    def put_roster(self, text: str) -> None:
        self._run("REPLACE INTO roster (rowid, text) VALUES (1, ?)", text)

    def roster(self) -> str:
        rows = self._run("SELECT text FROM roster")
        return rows[0][0] if rows else ""

    def aliases(self) -> dict[str, str]:
        """Today's key for each one that was renamed."""
        return dict(self._run("SELECT alias, student FROM aliases"))

    def rename(self, old: str, new: str) -> None:
        """Move all that is under one key. Of two results for an assignment, the later counts."""
        keys = as_key(old), as_key(new)
        with self._database.transaction():
            rows = self._run(
                "SELECT assignment, rowid FROM entries WHERE student IN (?, ?)"
                " ORDER BY status = 'graded', status != 'missing', rowid",
                *keys,
            )
            for _, loser in set(rows) - set(dict(rows).items()):
                self._run(
                    "INSERT INTO replaced_entries SELECT * FROM entries WHERE rowid = ?", loser
                )
                self._run("DELETE FROM entries WHERE rowid = ?", loser)
            for change in (
                "entries SET student = ?2, submission = json_set(submission, '$.student.key', ?2)",
                "marks SET student = ?2, record = json_set(record, '$.student', ?2)",
                "aliases SET student = ?2",
            ):
                self._run(f"UPDATE {change} WHERE student = ?1", *keys)
            for table in ("adjustments", "files"):
                self._run(
                    f"UPDATE {table} SET record = json_set(record, '$.student', ?2)"
                    " WHERE json_extract(record, '$.student') = ?1",
                    *keys,
                )
            self._run("REPLACE INTO aliases VALUES (?, ?)", *keys)

    # What people decide. Each list is oldest first.

    def add_adjustment(self, assignment: str, change: Adjustment) -> None:
        with self._database.transaction(flush=True):
            self._run("INSERT INTO adjustments VALUES (NULL, ?, ?)", assignment, encode(change))

    def adjustments(self, assignment: str) -> list[Adjustment]:
        query = "SELECT record FROM adjustments WHERE assignment = ? ORDER BY id"
        return [Adjustment(**json.loads(record)) for (record,) in self._run(query, assignment)]

    def put_policy(self, record: str) -> None:
        if record != self.policy():
            with self._database.transaction(flush=True):
                self._run("INSERT INTO policies (record) VALUES (?)", record)

    def policy(self) -> str:
        rows = self._run("SELECT record FROM policies ORDER BY id DESC LIMIT 1")
        return rows[0][0] if rows else ""


def _identity(submission: Submission) -> tuple[str, str]:
    return submission.assignment, as_key(submission.student.key)


def _summary(submission: str, basis: str, status: str, outcome: str) -> Summary:
    return Summary(
        decode_submission(submission), json.loads(basis), Status(status), **json.loads(outcome)
    )
