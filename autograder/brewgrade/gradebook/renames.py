"""Renaming and removing an assignment, a question or a student. Nothing is deleted."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from brewgrade.gradebook.encoding import encode
from brewgrade.gradebook.entries import Entries
from brewgrade.gradebook.rows import Event, Subject
from brewgrade.model import Status

Value = TypeVar("Value")

_WITH_ASSIGNMENT = ("entries", "replaced_entries", "marks", "rubrics", "adjustments", "removals")


class Renames(Entries):
    """The part of the gradebook that carries results, marks and adjustments to a new name."""

    def removed(self) -> set[Subject]:
        return {Subject(*row) for row in self.run("SELECT * FROM removals")}

    def set_removed(self, subject: Subject, removed: bool) -> None:
        """What is removed stays stored, and is left out of all that is read."""
        row = (subject.assignment, subject.question, subject.student)
        query = "DELETE FROM removals WHERE (assignment, question, student) ="
        self.run(f"{'INSERT INTO removals VALUES' if removed else query} (?, ?, ?)", *row)

    def add_event(self, assignment: str, event: Event) -> None:
        self.run("INSERT INTO events VALUES (NULL, ?, ?)", assignment, encode(event))

    def events(self, assignment: str) -> list[Event]:
        query = "SELECT record FROM events WHERE assignment IN (?, '') ORDER BY id"
        return self.records(Event, query, assignment)

    def rename_assignment(self, old: str, new: str) -> None:
        self.run("UPDATE assignments SET name = ? WHERE name = ?", new, old)
        self._set_field("assignments", "name", old, new)
        for table in (*_WITH_ASSIGNMENT, "events"):
            self.run(f"UPDATE {table} SET assignment = ? WHERE assignment = ?", new, old)
        self._set_field("entries", "submission.assignment", old, new)
        for table in ("entries", "replaced_entries"):
            renamed = "summary = json_set(summary, '$.renamed', json('true'))"
            self.run(f"UPDATE {table} SET {renamed} WHERE assignment = ?", new)
        self._set_field("files", "assignment", old, new)
        notes_on_roster = (encode(f"the roster of {name}") for name in (new, old))
        self.run("UPDATE files SET download = ? WHERE download = ?", *notes_on_roster)

    def rename_question(self, assignment: str, old: str, new: str) -> None:
        here = "assignment = ? AND question = ?"
        [(record,)] = self.run("SELECT record FROM assignments WHERE name = ?", assignment)
        fields = json.loads(record)
        for question in (*fields["questions"], *fields["written"]):
            question["name"] = new if question["name"] == old else question["name"]
        row = (json.dumps(fields), json.dumps([q["name"] for q in fields["questions"]]), assignment)
        self.run("UPDATE assignments SET record = ?, questions = ? WHERE name = ?", *row)
        for table in ("marks", "rubrics"):
            self.run(f"UPDATE {table} SET question = ? WHERE {here}", new, assignment, old)
        for table in ("marks", "adjustments"):
            self._set_field(table, "question", old, new, assignment=assignment)

        def rekeyed(by_question: Mapping[str, Value]) -> dict[str, Value]:
            return {new if name == old else name: each for name, each in by_question.items()}

        for summary in self._select("entries WHERE assignment = ?", assignment):
            submission = replace(summary.submission, written=rekeyed(summary.submission.written))
            result = self._result(assignment, submission.student.key)
            scored = tuple(replace(q, name=new) if q.name == old else q for q in result.questions)
            self._update(
                replace(
                    summary,
                    submission=submission,
                    scores=rekeyed(summary.scores),
                    bases=rekeyed(summary.bases),
                    holds=rekeyed(summary.holds),
                ),
                replace(result, questions=scored, figures=rekeyed(result.figures)),
            )

    def rename_student(self, old: str, new: str) -> None:
        """`new` may be in use already. Of two entries for one assignment, the later counts."""
        with self.transaction(flush=True):
            both = self._select("entries WHERE student IN (?, ?) ORDER BY rowid", new, old)
            both.sort(key=lambda s: (bool(s.work or s.scores), s.status != Status.MISSING))
            counting = {summary.submission.assignment: summary for summary in both}
            for summary in both:
                if summary is not counting[name := summary.submission.assignment]:
                    self._archive(name, summary.submission.student.key)
            for table in ("entries", "replaced_entries", "marks", "removals"):
                self.run(f"UPDATE {table} SET student = ? WHERE student = ?", new, old)
            self._set_field("entries", "submission.student.key", old, new)
            for table in ("marks", "adjustments", "files", "events"):
                self._set_field(table, "student", old, new)
            for summary in counting.values():
                self._join_students(old, replace(summary.submission.student, key=new))

    def copy_to_successors(self, assignment: str, old: str, successors: Sequence[str]) -> None:
        """An entry has turned out to be these students'. Each gets its marks and adjustments."""
        record = "json_set(record, '$.student', ?3)"
        theirs = "WHERE assignment = ?1 AND json_extract(record, '$.student') = ?2 ORDER BY id"
        for successor in successors:
            for copy in (
                f"marks SELECT NULL, ?1, question, ?3, {record} FROM marks",
                f"adjustments SELECT NULL, ?1, {record} FROM adjustments",
            ):
                self.run(f"INSERT INTO {copy} {theirs}", assignment, old, successor)
        self._archive(assignment, old)

    def _set_field(self, table: str, path: str, old: str, new: str, assignment: str = "") -> None:
        """Change the field at `path` from `old` to `new`, in every JSON record of a table."""
        column = "summary" if table == "entries" else "record"
        self.run(
            f"UPDATE {table} SET {column} = json_set({column}, ?1, json(?3))"
            f" WHERE json_extract({column}, ?1) = json_extract(?2, '$')"
            + (" AND assignment = ?4" if assignment else " AND ?4 = ''"),
            *(f"$.{path}", encode(old), encode(new), assignment),
        )
