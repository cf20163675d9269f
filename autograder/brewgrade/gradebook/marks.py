"""What markers decide, and who is looking at what. The latest mark of an answer counts."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from brewgrade.gradebook.database import Database
from brewgrade.gradebook.encoding import decode, encode
from brewgrade.gradebook.rows import now, user
from brewgrade.model import RubricItem

ONE_QUESTION = "assignment = ? AND question = ?"
HAND_SECONDS = 45  # A page that has been silent for this long gives up its answers.


@dataclass(frozen=True)
class Mark:
    """A marker's decision on one version of a written answer."""

    student: str
    question: str
    fingerprint: str  # Of the version that was marked.
    answer: str | None
    ticks: dict[str, bool]  # The whole rubric as it stood, by each item's text.
    decided: bool  # False while there is only a comment, or after the ticks were taken back.
    comment: str = ""
    made_at: str = field(default_factory=now)
    made_by: str = field(default_factory=user)
    part_points: float = 0  # Given or taken by hand, on top of the ticks.
    # All that a marker does between opening an answer and leaving it is one visit, and one row.
    visit: str = ""
    revision: int = 0  # Counts the changes within the visit.

    @property
    def version(self) -> str:
        return f"{self.visit}.{self.revision}" if self.visit else self.made_at


@dataclass(frozen=True)
class ItemInForce:
    """An item of the rubric that is in force."""

    text: str
    points: float
    origin: str = ""  # The author's wording. Empty for an item that a marker added.
    earlier: tuple[str, ...] = ()  # Its former wordings, which older marks go by.


@dataclass(frozen=True)
class RubricEdit:
    """A whole rubric as a marker left it, and the author's rubric at that time."""

    base: tuple[RubricItem, ...]
    items: tuple[ItemInForce, ...]
    made_by: str
    made_at: str = field(default_factory=now)


@dataclass(frozen=True)
class Hand:
    """The answers that are reserved for one open marking page, so that no other gets them."""

    tab: str
    marker: str
    aliases: list[str]
    viewing: str | None
    visit: str


class Marks(Database):
    """The part of the gradebook that marking uses."""

    def outside_changes(self) -> int:
        """A number that changes whenever another connection has written."""
        return self.run("PRAGMA data_version")[0][0]

    def save_marks(self, assignment: str, marks: Sequence[Mark], replaces: str) -> bool:
        """Store one decision for each student who shares an answer.

        False if the answer's mark is no longer the version that `replaces` names. A save that
        arrives twice, or after a later revision of itself, changes nothing.
        """
        new, students = marks[0], [mark.student for mark in marks]
        with self.transaction(flush=True):
            stored = self._marks_by_row(assignment, new.question, students)
            own = {row: mark for row, mark in stored.items() if mark.visit == new.visit}
            if any(mark.revision >= new.revision for mark in own.values()):
                return True
            last = max(stored, default=None)
            if last not in own and replaces != (stored[last].version if last else ""):
                return False
            amended = {mark.student: row for row, mark in own.items() if last in own}
            for mark in marks:
                row = (amended.get(mark.student), assignment, mark.question, mark.student)
                self.run("REPLACE INTO marks VALUES (?, ?, ?, ?, ?)", *row, encode(mark))
        return True

    def marks(self, assignment: str, question: str, *students: str) -> list[Mark]:
        """Oldest first: of these students, or of all."""
        return list(self._marks_by_row(assignment, question, students).values())

    def _marks_by_row(
        self, assignment: str, question: str, students: Sequence[str]
    ) -> dict[int, Mark]:
        theirs = f"AND student IN ({', '.join('?' * len(students))})" if students else ""
        query = f"SELECT id, record FROM marks WHERE {ONE_QUESTION} {theirs} ORDER BY id"
        rows = self.run(query, assignment, question, *students)
        return {row: decode(Mark, record) for row, record in rows}

    def add_rubric_edit(self, assignment: str, question: str, edit: RubricEdit) -> None:
        row = (assignment, question, encode(edit))
        self.run_and_flush("INSERT INTO rubrics VALUES (NULL, ?, ?, ?)", *row)

    def last_rubric_edit(self, assignment: str, question: str) -> RubricEdit | None:
        query = f"SELECT record FROM rubrics WHERE {ONE_QUESTION} ORDER BY id DESC LIMIT 1"
        return next(iter(self.records(RubricEdit, query, assignment, question)), None)

    def put_hand(self, assignment: str, question: str, hand: Hand) -> None:
        row = (hand.tab, assignment, question, time.time(), encode(hand))
        with self.transaction():
            self.run("DELETE FROM hands WHERE seen_at < ?", time.time() - HAND_SECONDS)
            self.run("REPLACE INTO hands VALUES (?, ?, ?, ?, ?)", *row)

    def resume_hands(self, but_for: str) -> None:
        """After a restart, renew the reservations, so that open pages have time to reconnect."""
        with self.transaction():
            query = "DELETE FROM hands WHERE json_extract(record, '$.marker') = ?"
            self.run(query, but_for)
            self.run("UPDATE hands SET seen_at = ?", time.time())

    def drop_hand(self, tab: str) -> None:
        self.run("DELETE FROM hands WHERE tab = ?", tab)

    def hands(self, assignment: str, question: str) -> list[Hand]:
        query = f"SELECT record FROM hands WHERE {ONE_QUESTION} AND seen_at >= ?"
        return self.records(Hand, query, assignment, question, time.time() - HAND_SECONDS)
