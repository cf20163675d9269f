"""The table of students: one row for each person, with the keys that they have had before."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook.database import Database, as_key
from brewgrade.gradebook.encoding import decode, encode
from brewgrade.model import Student


class Students:
    """The part of the gradebook that knows who is in the course."""

    _database: Database

    def students(self) -> list[Student]:
        """Everyone who has an entry in any assignment, as they were last named."""
        query = "SELECT record FROM students WHERE key IN (SELECT student FROM counted_entries)"
        return [decode(Student, record) for (record,) in sorted(self._database.run(query))]

    def aliases(self) -> dict[str, str]:
        """Today's key for each former one."""
        rows = self._database.run("SELECT aliases, record FROM students WHERE aliases != '[]'")
        return {old: decode(Student, new).key for former, new in rows for old in json.loads(former)}

    def _put_student(self, student: Student) -> None:
        self._database.run(
            "INSERT INTO students (key, record) VALUES (?1, ?2)"
            " ON CONFLICT (key) DO UPDATE SET record = ?2 WHERE ?3",
            as_key(student.key),
            encode(student),
            bool(student.name or student.platform_id),  # A bare key tells nothing new.
        )

    def _join_students(self, old: str, new: Student) -> None:
        former = {alias for alias, key in self.aliases().items() if key in (old, new.key)}
        aliases = json.dumps(sorted((former | {old}) - {new.key}))
        self._database.run("DELETE FROM students WHERE key = ?", as_key(old))
        self._put_student(new)
        query = "UPDATE students SET aliases = ? WHERE key = ?"
        self._database.run(query, aliases, as_key(new.key))


class Directory:
    """Finds the student whom an instructor means, in a policy or on the command line."""

    def __init__(self, students: Iterable[Student], aliases: Mapping[str, str]) -> None:
        self._students: dict[str, Student] = {}
        self._by_label: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._students[student.key] = student
            for label in filter(None, (student.key, student.platform_id, student.name)):
                self._by_label[label.casefold()].add(student.key)
        for alias, key in aliases.items():
            if key in self._students:
                self._by_label[alias.casefold()].add(key)

    def __contains__(self, label: str) -> bool:
        return label.strip().casefold() in self._by_label

    def key_of(self, label: str) -> str:
        """`label` is a key, or an id, name or former key that only one student has."""
        if label in self._students:
            return label
        folded = label.strip().casefold()
        if len(keys := self._by_label.get(folded, set())) == 1:
            return min(keys)
        if keys:
            raise UserError(
                f"{label!r} could be {' or '.join(map(repr, sorted(keys)))}. Use one of those."
            )
        if close := get_close_matches(folded, self._by_label, n=1):
            meant = str(self._students[min(self._by_label[close[0]])])
            raise UserError(f"There is no student named {label!r}. Did you mean {meant!r}?")
        raise UserError(unknown("student", label, sorted(map(str, self._students.values()))))
