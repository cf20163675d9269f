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
    row: int
    name: str
    ids: tuple[tuple[str, str], ...]  # Kind and value.
    anonymous_name: str = ""  # What Moodle calls everyone while identities are hidden.

    def first_id(self, *kinds: str) -> str:
        return next((value for kind in kinds for other, value in self.ids if other == kind), "")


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


def read_people(sheet: Sheet, platform: Platform) -> list[Person]:
    columns = {kind: sheet.columns(*titles) for kind, titles in HEADINGS.items()}
    worksheet = moodle.Worksheet(sheet) if platform == "moodle" else None
    if worksheet:
        columns["name"] = columns["name"] or [0 if worksheet.is_blind else 1]
        for kind in "id", "login":  # The first column may have such a title, but is neither.
            columns[kind] = [column for column in columns[kind] if column]
    elif platform == "canvas":
        columns["canvas"], columns["id"] = columns["id"], []
    if not any(columns.values()):
        raise UserError(
            f"{sheet.path} has no column that names students. "
            "Give it a header row with Student, ID, Username, Email or Name."
        )
    people: dict[object, Person] = {}
    for number, row in enumerate(sheet.rows):
        cells = {kind: [row[i] for i in found if row[i]] for kind, found in columns.items()}
        name = " ".join(cells["first"][:1] + cells["last"][:1])
        if cells["name"] and not (cells["first"] and cells["last"]):
            name = cells["name"][0]
        ids = [(k, bare(value)) for k in ID_KINDS for value in cells.get(k, ())]
        ids += [("mailbox", address.partition("@")[0]) for address in cells["email"]]
        is_person = bool(name or ids) and fold_name(name) != "pointspossible"
        word = ""
        if worksheet:
            word, participant = worksheet.participants.get(number, ("", ""))
            ids.append(("participant", participant))
            name, is_person = word if worksheet.is_blind else name, bool(participant)
        elif platform == "canvas":  # It puts rows with no id, and a translated label, at the top.
            is_person = bool(cells["canvas"]) and name not in _TEST_STUDENT
        if is_person and row != sheet.header and re.search(r"\w", "".join(row)):
            # Someone in two sections may be listed twice.
            person = Person(number, name, tuple(ids), word)
            people.setdefault((name, *ids) if ids else number, person)
    return list(people.values())
