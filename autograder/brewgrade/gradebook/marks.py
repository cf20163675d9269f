"""What markers decide. Rows are only added, and the latest counts."""

import json
from dataclasses import dataclass, field

from brewgrade.gradebook.database import Database, as_key
from brewgrade.gradebook.encoding import encode
from brewgrade.gradebook.rows import now, user


@dataclass(frozen=True)
class Mark:
    """A marker's verdict on one version of a written answer."""

    student: str
    question: str
    fingerprint: str  # Of the version that was marked.
    answer: str | None
    ticks: dict[str, bool]  # The whole rubric as it stood, by each item's text.
    decided: bool  # False while there is only a comment, or after the ticks were taken back.
    comment: str = ""
    made_at: str = field(default_factory=now)
    made_by: str = field(default_factory=user)


class Marks:
    """The part of the gradebook that marking uses."""

    _database: Database

    def add_mark(self, assignment: str, mark: Mark) -> None:
        row = (assignment, mark.question, as_key(mark.student), encode(mark))
        with self._database.transaction(flush=True):
            self._database.run("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?)", *row)

    def marks(self, assignment: str, question: str, student: str | None = None) -> list[Mark]:
        query = "SELECT record FROM marks WHERE assignment = ? AND question = ?"
        if student is None:
            rows = self._database.run(f"{query} ORDER BY id", assignment, question)
        else:
            query += " AND student = ? ORDER BY id"
            rows = self._database.run(query, assignment, question, as_key(student))
        return [Mark(**json.loads(record)) for (record,) in rows]
