"""What can be put into the gradebook, and asked of it."""

import shlex
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import fields, replace
from pathlib import Path
from typing import Self

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook.database import as_key, exclusive
from brewgrade.gradebook.encoding import encode
from brewgrade.gradebook.marks import Marks
from brewgrade.gradebook.migrations import MIGRATIONS
from brewgrade.gradebook.renames import Renames
from brewgrade.gradebook.rows import Adjustment, Subject, covering
from brewgrade.model import Assignment, Execution, FileNote

REPLACED = "Another file of this student's counts instead."


class Gradebook(Renames, Marks):
    """Each base class adds the methods for one group of tables."""

    @classmethod
    def open(cls, out: Path, create: bool = False) -> Self:
        path = out / "gradebook.sqlite"
        try:
            if create:
                out.mkdir(parents=True, exist_ok=True)
            elif not path.is_file():
                question = "Is it the --out folder of a grading run?"
                raise UserError(f"{out} holds no gradebook. {question}")
        except OSError as error:
            raise UserError(f"Cannot use {out} as the results folder: {error.strerror}.") from error
        return cls(path, MIGRATIONS)

    def command(self, *words: str) -> str:
        """A command line about this gradebook, to offer to the instructor."""
        out = () if self.folder == Path("results") else ("--out", str(self.folder))
        return shlex.join(["brewgrade", *words, *out])

    def grading_lock(self) -> AbstractContextManager[None]:
        """Refuse a second grading run. Marking and reporting may go on."""
        return self._lock("grading", wait_seconds=0.2)

    def reporting_lock(self) -> AbstractContextManager[None]:
        """Take turns at the output files, so that older grades never land on newer ones."""
        return self._lock("reporting", wait_seconds=120)

    def _lock(self, job: str, wait_seconds: float) -> AbstractContextManager[None]:
        refusal = (
            f"Another brewgrade is {job} in {self.folder}. Run this again when it has finished."
        )
        return exclusive(self.folder / f".{job}.lock", wait_seconds, refusal)

    # Assignments and files.

    def put_assignment(self, assignment: Assignment, tests: str = "", named: bool = True) -> None:
        """`tests` is a digest that tells this assignment from another of the same name.

        It is `named` if the instructor asked for it, and it did not just turn up in a download.
        """
        # Of `execution` only the solution is stored, which `brewgrade similar` needs.
        unstored = {field.name for field in fields(Execution)} - {"solution"}
        record = encode(assignment, without={"execution": unstored})
        names = encode([question.name for question in assignment.questions])
        self.run(
            "INSERT INTO assignments VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (name) DO UPDATE"
            " SET record = ?2, tests = ?3, questions = ?4, is_named = is_named OR ?5",
            *(assignment.name, record, tests, names, named),
        )

    def is_unconfirmed(self, assignment: str, handed_in: int) -> bool:
        """Whether the assignment may exist only because a few students sent the wrong notebook.

        That is so if the instructor never named it, and another has over four times as many.
        """
        could_be = "NOT is_named AND ?2 < (SELECT count(*) FROM students)"
        query = f"SELECT 1 FROM assignments WHERE name = ?1 AND {could_be}"
        larger = (
            "SELECT 1 FROM counted_entries WHERE json_extract(summary, '$.status') != 'missing'"
            " GROUP BY assignment HAVING count(*) > ?"
        )
        fourfold = 4 * handed_in
        return bool(self.run(query, assignment, fourfold) and self.run(larger, fourfold))

    def tests_digest(self, assignment: str) -> str:
        return self.run("SELECT tests FROM assignments WHERE name = ?", assignment)[0][0]

    def assignments(self) -> dict[str, Assignment]:
        return {name: self.assignment(name) for name in self.assignment_names()}

    def assignment_names(self) -> list[str]:
        removed, rows = self.removed(), self.run("SELECT name FROM assignments ORDER BY name")
        return [name for (name,) in rows if Subject(name) not in removed]

    def chosen(self, name: str | None) -> list[Assignment]:
        """The named assignment, or with no name all of them."""
        return [self.assignment(each) for each in ([name] if name else self.assignment_names())]

    def assignment(self, name: str | None) -> Assignment:
        """None stands for the only one."""
        names, removed = self.assignment_names(), self.removed()
        if name is None and len(names) != 1:
            raise UserError(f"Choose one with --assignment: {', '.join(names) or 'none yet'}.")
        name = names[0] if name is None else as_key(name)
        if name not in names:
            raise UserError(unknown("assignment", name, names))
        query = "SELECT record FROM assignments WHERE name = ?"
        [whole] = self.records(Assignment, query, name)
        questions = (q for q in whole.questions if Subject(name, q.name) not in removed)
        written = (q for q in whole.written if Subject(name, q.name) not in removed)
        return replace(whole, questions=tuple(questions), written=tuple(written))

    def put_files(self, notes: Sequence[FileNote], download: str = "") -> None:
        """Replace the notes on the files of one download. Those of other downloads stay."""
        with self.transaction():
            self.run("DELETE FROM files WHERE download = ?", encode(download))
            for note in notes:
                self.run("INSERT INTO files VALUES (?, ?)", encode(download), encode(note))

    def files(self, download: str | None = None) -> list[FileNote]:
        """The notes of one download or of all. Replacing a submission settles its problems."""
        which = "ORDER BY record" if download is None else "WHERE download = ?"
        values = () if download is None else (encode(download),)
        replaced, removed, notes = self.replaced(), self.removed(), []
        for note in self.records(FileNote, f"SELECT record FROM files {which}", *values):
            if note.fingerprint in replaced and note.fate != "superseded":
                note = replace(note, fate="superseded", reason=REPLACED)
            elif note.fate != "superseded" and removed & covering(note.assignment, note.student):
                note = replace(note, fate="superseded", reason="It was removed from the course.")
            notes.append(note)
        return list(dict.fromkeys(notes))

    # Rosters.

    def put_rosters(self, rosters: Sequence[tuple[str, str]]) -> None:
        """Each is a file's name and its text."""
        with self.transaction():
            self.run("DELETE FROM roster")
            for name, text in rosters:
                self.run("INSERT INTO roster (file_name, text) VALUES (?, ?)", name, text)

    def rosters(self) -> list[tuple[str, str]]:
        return self.run("SELECT file_name, text FROM roster ORDER BY rowid")

    # What people decide. Each list is oldest first.

    def add_adjustment(self, assignment: str, change: Adjustment) -> None:
        insert = "INSERT INTO adjustments VALUES (NULL, ?, ?)"
        self.run_and_flush(insert, assignment, encode(change))

    def adjustments(self, assignment: str) -> list[Adjustment]:
        query = "SELECT record FROM adjustments WHERE assignment = ? ORDER BY id"
        return self.records(Adjustment, query, assignment)

    def decided_questions(self, assignment: str) -> set[str]:
        """Those that have a mark or an adjustment, and have not been removed."""
        rows = self.run(
            "SELECT question FROM marks WHERE assignment = ?1 UNION"
            " SELECT json_extract(record, '$.question') FROM adjustments WHERE assignment = ?1"
            " EXCEPT SELECT question FROM removals WHERE assignment = ?1",
            assignment,
        )
        return {question for (question,) in rows if question}

    def put_policy(self, record: str) -> None:
        if record != self.policy():
            self.run_and_flush("INSERT INTO policies (record) VALUES (?)", record)

    def policy(self) -> str:
        rows = self.run("SELECT record FROM policies ORDER BY id DESC LIMIT 1")
        return rows[0][0] if rows else ""
