"""Find the student whom an instructor means, in a policy or on the command line."""

from collections import defaultdict
from collections.abc import Iterable

from brewgrade.errors import UserError, unknown
from brewgrade.records import Student


class Directory:
    def __init__(self, students: Iterable[Student]) -> None:
        self._keys: set[str] = set()
        self._by_label: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._keys.add(student.key)
            for label in filter(None, (student.key, student.platform_id, student.name)):
                self._by_label[label.casefold()].add(student.key)

    def key_of(self, label: str) -> str:
        """`label` is a key, or an id or name that only one student has."""
        if label in self._keys:
            return label
        keys = sorted(self._by_label.get(label.strip().casefold(), ()))
        if not keys:
            raise UserError(unknown("student", label, sorted(self._keys)))
        if len(keys) > 1:
            raise UserError(f"{label!r} could be {' or '.join(map(repr, keys))}. Use one of those.")
        return keys[0]
