"""The table of students: one row for each person, with the keys that they have had before."""

import json

from brewgrade.gradebook.database import Database
from brewgrade.gradebook.encoding import decode, encode
from brewgrade.model import Student


class Students(Database):
    """The part of the gradebook that knows who is in the course."""

    def students(self) -> list[Student]:
        """Everyone who has an entry in any assignment, as they were last named."""
        counted = "key IN (SELECT student FROM counted_entries)"
        return self.records(Student, f"SELECT record FROM students WHERE {counted} ORDER BY record")

    def aliases(self) -> dict[str, str]:
        """Today's key for each former one."""
        rows = self.run("SELECT aliases, record FROM students WHERE aliases != '[]'")
        return {old: decode(Student, new).key for former, new in rows for old in json.loads(former)}

    def _put_student(self, student: Student) -> None:
        self.run(
            "INSERT INTO students (key, record) VALUES (?1, ?2)"
            " ON CONFLICT (key) DO UPDATE SET record = ?2 WHERE ?3",
            student.key,
            encode(student),
            bool(student.name or student.platform_id),  # A bare key tells nothing new.
        )

    def _join_students(self, old: str, new: Student) -> None:
        former = {alias for alias, key in self.aliases().items() if key in (old, new.key)}
        aliases = json.dumps(sorted((former | {old}) - {new.key}))
        self.run("DELETE FROM students WHERE key = ?", old)
        self._put_student(new)
        query = "UPDATE students SET aliases = ? WHERE key = ?"
        self.run(query, aliases, new.key)
