"""The rosters of a results folder: one for each section, and who on them handed nothing in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from brewgrade.gradebook import Gradebook
from brewgrade.intake.identity import roster_keys
from brewgrade.intake.roster import apply_roster, read_roster
from brewgrade.model import FileNote, Status, Student
from brewgrade.people import People
from brewgrade.sheets import parse_sheet


@dataclass(frozen=True)
class Section:
    file_name: str
    people: People

    def is_replaced_by(self, new: "Section") -> bool:
        """Whether `new` lists most of these students. If not, it is another section's roster."""
        listed = self.people.match([]).unmatched
        share = 1 - len(_on_none([new.people], listed)) / (len(listed) or 1)
        return share >= (0.5 if self.file_name in ("", new.file_name) else 0.8)


class Rosters:
    def __init__(self, book: Gradebook, path: Path | None) -> None:
        self._book = book
        self._given = Section(path.name, read_roster(path)) if path else None
        stored = [Section(n, People(parse_sheet(text, book.path))) for n, text in book.rosters()]
        self._replaced = [s for s in stored if self._given and s.is_replaced_by(self._given)]
        self._others = [section for section in stored if section not in self._replaced]
        self._all = [*filter(None, [self._given]), *self._others]
        self.given = self._given.people if self._given else None
        self.people = [section.people for section in self._all]  # The latest first.

    def check_names(self, students: Sequence[Student]) -> list[str]:
        """Refuse a roster whose encoding hides one of these students. Returns warnings."""
        if not (roster := self.given) or not (names := roster.doubtful_names()):
            return []
        roster.refuse_garbled(students)
        return [
            f"{roster.sheet.path} does not say its encoding. If {'; '.join(names[:3])} looks "
            'wrong, save it as "CSV UTF-8" or .xlsx, and grade again.'
        ]

    def remember(self) -> None:
        if self._given:
            self._book.put_rosters([(s.file_name, s.people.sheet.text) for s in self._all])

    def add_missing(self, assignments: Sequence[str]) -> dict[str, list[str]]:
        """Give a row to each who is on the given roster and handed nothing in. Returns notices."""
        if not (roster := self.given):
            return {}
        book, others = self._book, [section.people for section in self._others]
        keys = roster_keys(roster, book.submissions())
        unknown: list[str] = []
        dropped: list[str] = []
        for name in assignments:
            entries = [summary.submission for summary in book.summaries(name).values()]
            present = [s for s in entries if s.status != Status.MISSING]
            absent = [s.student for s in entries if s.status == Status.MISSING]
            check = apply_roster(roster, [submission.student for submission in present], keys)
            keys |= {row: student.key for row, student in check.missing.items()}

            not_here = _on_none([roster], absent)
            left = _on_none(others, not_here)
            left = [s for s in left if s not in _on_none([r.people for r in self._replaced], left)]
            kept = [student for student in not_here if student not in left]
            book.set_missing(name, [*check.missing.values(), *kept])
            dropped += [student.key for student in left if student.key not in keys.values()]

            strangers = [student.key for student in _on_none(others, check.unknown)]
            notes = [
                FileNote(s.source, "reported", "Not on the roster.", s.student.key, name)
                for s in present
                if s.student.key in strangers
            ]
            book.put_files(notes, f"the roster of {name}")
            unknown += strangers
        return {"Not on the roster: {}.": unknown, "No longer on the roster: {}.": dropped}


def _on_none(rosters: Sequence[People], students: Sequence[Student]) -> list[Student]:
    """The students who are on none of these rosters."""
    for roster in rosters:
        unknown = {student.key for student in apply_roster(roster, students).unknown}
        students = [student for student in students if student.key in unknown]
    return list(students)
