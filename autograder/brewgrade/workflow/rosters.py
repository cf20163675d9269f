"""The rosters of a results folder: one for each section, and who on them handed nothing in."""

from collections.abc import Sequence
from pathlib import Path

from brewgrade.gradebook import Gradebook
from brewgrade.model import FileNote, Status, Student
from brewgrade.people import People, read_roster, sure_rows
from brewgrade.sheets import parse_sheet


class Rosters:
    def __init__(self, book: Gradebook, path: Path | None) -> None:
        self._book = book
        self.given = read_roster(path) if path else None
        stored = [People(parse_sheet(text, Path(name))) for name, text in book.rosters()]
        self._replaced = [old for old in stored if self.given and _replaces(self.given, old)]
        self._others = [roster for roster in stored if roster not in self._replaced]
        self.all = [*filter(None, [self.given]), *self._others]  # The latest first.

    def check_names(self, students: Sequence[Student]) -> list[str]:
        """Refuse a roster whose encoding hides one of these students. Returns warnings."""
        if not (roster := self.given) or not (names := roster.guessed_names):
            return []
        roster.refuse_garbled(roster.match(students))
        return [
            f"{roster.sheet.path} does not say its encoding. If {'; '.join(names[:3])} looks "
            'wrong, save it as "CSV UTF-8" or .xlsx, and grade again.'
        ]

    def remember(self) -> None:
        if self.given:
            self._book.put_rosters([(each.sheet.path.name, each.sheet.text) for each in self.all])

    def add_missing(self, assignments: Sequence[str]) -> dict[str, list[str]]:
        """Give a row to each who is on the given roster and handed nothing in. Returns notices."""
        if not (roster := self.given):
            return {}
        book = self._book
        keys = {row: key for _, row, (key, *_) in sure_rows([roster], book.submissions())}
        unknown: list[str] = []
        dropped: list[str] = []
        for name in assignments:
            entries = [summary.submission for summary in book.summaries(name).values()]
            present = [s for s in entries if s.status != Status.MISSING]
            absent = [s.student for s in entries if s.status == Status.MISSING]
            check = roster.check([submission.student for submission in present], keys)
            keys |= {row: student.key for row, student in check.missing.items()}

            # Only the roster that listed an absent student can drop them.
            elsewhere = _on_none([roster], absent)
            unlisted = _on_none(self._others, elsewhere)
            never_listed = _on_none(self._replaced, unlisted)
            left = [student for student in unlisted if student not in never_listed]
            kept = [student for student in elsewhere if student not in left]
            book.set_missing(name, [*check.missing.values(), *kept])
            dropped += [student.key for student in left if student.key not in keys.values()]

            strangers = [student.key for student in _on_none(self._others, check.unknown)]
            notes = [
                FileNote(s.source, "reported", "Not on the roster.", s.student.key, name)
                for s in present
                if s.student.key in strangers
            ]
            book.put_files(notes, f"the roster of {name}")
            unknown += strangers
        return {"Not on the roster: {}.": unknown, "No longer on the roster: {}.": dropped}


def _replaces(new: People, old: People) -> bool:
    """Whether `new` lists most of the old one's students. If not, it is another section's."""
    share = 1 - len(new.check(old.everyone.values()).unknown) / (len(old.everyone) or 1)
    return share >= (0.5 if old.sheet.path.name in ("", new.sheet.path.name) else 0.8)


def _on_none(rosters: Sequence[People], students: Sequence[Student]) -> list[Student]:
    """The students who are on none of these rosters."""
    for roster in rosters:
        listed = roster.check(students).rows
        students = [student for student in students if student.key not in listed]
    return list(students)
