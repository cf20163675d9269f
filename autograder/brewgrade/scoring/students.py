"""Find the student whom an instructor means, in a policy or on the command line."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from brewgrade.errors import UserError, unknown
from brewgrade.model import Student


class Directory:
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
