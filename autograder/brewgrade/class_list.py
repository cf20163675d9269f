"""Whom a roster or an exported gradebook lists, and which platform it is from."""

import re
from dataclasses import dataclass

from brewgrade import moodle
from brewgrade.errors import UserError
from brewgrade.model import Platform
from brewgrade.sheets import HEADINGS, Sheet
from brewgrade.spelling import bare, fold_name

ID_KINDS = ("login", "number", "id", "canvas", "email")
# Canvas adds this one to a course when a teacher tries its Student View.
_TEST_STUDENT = ("Student, Test", "Test Student")


@dataclass(frozen=True)
class Person:
    name: str
    ids: tuple[tuple[str, str], ...]  # Kind and value.

    def first_id(self, *kinds: str) -> str:
        return next((value for kind in kinds for other, value in self.ids if other == kind), "")


class ClassList:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.platform = platform_of(sheet)
        self.worksheet = moodle.Worksheet(sheet) if self.platform == "moodle" else None
        self.persons = self._read_persons()  # By row.
        names = [] if sheet.is_unicode else [person.name for person in self.persons.values()]
        # Their letters depend on a guess at the file's encoding.
        self.guessed_names = [name for name in names if not name.isascii()]

    def _read_persons(self) -> dict[int, Person]:
        sheet, worksheet = self.sheet, self.worksheet
        columns = {kind: sheet.columns(*titles) for kind, titles in HEADINGS.items()}
        if worksheet:
            columns["name"] = columns["name"] or [0 if worksheet.is_blind else 1]
            for kind in "id", "login":  # The first column may have such a title, but is neither.
                columns[kind] = [column for column in columns[kind] if column]
        elif self.platform == "canvas":
            columns["canvas"], columns["id"] = columns["id"], []
        if not any(columns.values()):
            raise UserError(
                f"{sheet.path} has no column that names students. "
                "Give it a header row with Student, ID, Username, Email or Name."
            )
        persons: dict[object, tuple[int, Person]] = {}
        for number, row in enumerate(sheet.rows):
            cells = {kind: [row[i] for i in found if row[i]] for kind, found in columns.items()}
            name = " ".join(cells["first"][:1] + cells["last"][:1])
            if cells["name"] and not (cells["first"] and cells["last"]):
                name = cells["name"][0]
            ids = [(k, bare(value)) for k in ID_KINDS for value in cells.get(k, ())]
            ids += [("mailbox", address.partition("@")[0]) for address in cells["email"]]
            is_person = bool(name or ids) and fold_name(name) != "pointspossible"
            if worksheet:
                name = worksheet.anonymous_name if worksheet.is_blind else name
                is_person = number in worksheet.participants
                ids.append(("participant", worksheet.participants.get(number, "")))
            elif self.platform == "canvas":  # Its rows at the top have no id, and any label.
                is_person = bool(cells["canvas"]) and name not in _TEST_STUDENT
            if is_person and row != sheet.header and re.search(r"\w", "".join(row)):
                person = Person(name, tuple(ids))
                # Someone in two sections may be listed twice.
                persons.setdefault(person if ids else number, (number, person))
        return dict(persons.values())


def platform_of(sheet: Sheet) -> Platform:
    """The platform that exported this sheet, or "plain" for any other list."""
    has_split_names = sheet.columns("LastName") and sheet.columns("SIS Login ID")
    has_names = sheet.columns("Student") or has_split_names
    if has_names and sheet.columns("ID") and sheet.columns("Section"):
        return "canvas"
    if sheet.columns("End-of-Line Indicator", "OrgDefinedId"):
        return "brightspace"
    if sheet.columns("Username") and (
        sheet.columns("Last Access") or any(re.search(r"\|\d+$", title) for title in sheet.header)
    ):
        return "blackboard"
    if sheet.columns("SID") and sheet.columns("Email"):
        return "gradescope"
    return "moodle" if moodle.is_worksheet(sheet) else "plain"
