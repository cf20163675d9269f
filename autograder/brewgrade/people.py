"""Which row of a roster or an exported gradebook is which student. It never guesses."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from brewgrade.errors import UserError
from brewgrade.model import Platform, Student
from brewgrade.sheets import HEADINGS, Sheet

# The kinds of id in a sheet that can equal an id from each platform's download, best first.
_JOINS: dict[Platform, tuple[str, ...]] = {
    "plain": ("login", "number", "id", "email", "mailbox"),
    "canvas": ("id",),
    "moodle": ("participant",),
    "blackboard": ("login", "number", "id"),
    "brightspace": (),
    "gradescope": ("email", "number", "id"),
}
# Moodle translates the word, but keeps the number after it.
_PARTICIPANT = re.compile(r"(?:[A-Z][a-z]{3}|[^\x00-\x7f]|\w[^\x00-\x7f])\D*(\d+)")
# Canvas adds this one to a course when a teacher tries its Student View.
_TEST_STUDENT = ("Student, Test", "Test Student")


@dataclass(frozen=True)
class Matching:
    rows: dict[str, int]  # By student key, an index into `Sheet.rows`.
    left: dict[int, Student]  # By row, the people in the sheet who matched no student.
    unknown: tuple[Student, ...]  # The students who matched no row.
    # Those of `unmatched` who may be one of `unknown`, as when two people share a name.
    doubtful: tuple[Student, ...] = ()

    @property
    def unmatched(self) -> tuple[Student, ...]:
        return tuple(self.left.values())


@dataclass(frozen=True)
class _Person:
    row: int
    name: str
    ids: tuple[tuple[str, str], ...]  # Kind and value.

    def first_id(self, *kinds: str) -> str:
        return next((value for kind in kinds for other, value in self.ids if other == kind), "")


def platform_of(sheet: Sheet) -> Platform:
    """The platform that exported this sheet, or "plain" for any other list."""
    if all(sheet.columns(title) for title in ("Student", "ID", "Section")):
        return "canvas"
    if sheet.columns("End-of-Line Indicator", "OrgDefinedId"):
        return "brightspace"
    if sheet.columns("Username") and (
        sheet.columns("Last Access") or any(re.search(r"\|\d+$", title) for title in sheet.header)
    ):
        return "blackboard"
    if sheet.columns("SID") and sheet.columns("Email"):
        return "gradescope"
    could_be_worksheet = sheet.columns("Identifier") == [0] or len(sheet.header) >= 6
    if could_be_worksheet and sheet.rows and all(_PARTICIPANT.fullmatch(r[0]) for r in sheet.rows):
        return "moodle"
    return "plain"


class People:
    """Those whom a sheet lists."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._platform = platform_of(sheet)
        self._people = _read_people(sheet, self._platform)
        self.names = {person.row: person.name for person in self._people}
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for person in self._people:
            for kind, value in person.ids:
                self._index[kind, _fold_id(value)].add(person.row)
                self._index[f"unpadded {kind}", _unpadded(value)].add(person.row)
            for spelling in _spellings(person.name):
                self._index["name", spelling].add(person.row)

    def match(self, students: Sequence[Student], keys: Mapping[int, str] | None = None) -> Matching:
        """Join by id, and by name only where no id can join and the name is unique on both sides.

        Someone in the sheet who matches no student gets the key that `keys` has for their row.
        """
        index, platform, keys = self._index, self._platform, keys or {}
        students = list({student.key: student for student in students}.values())
        clues = {student.key: _clues(student, platform) for student in students}
        rows: dict[str, int] = {}
        doubtful: set[int] = set()
        joined_on: Counter[str] = Counter()
        for strength in range(3):
            found = {key: [c for c in some[strength] if c in index] for key, some in clues.items()}
            wanted = {key: {r for clue in c for r in index[clue]} for key, c in found.items() if c}
            claims = Counter([*rows.values(), *(row for some in wanted.values() for row in some)])
            for key, candidates in wanted.items():
                if len(candidates) == 1 and claims[min(candidates)] == 1:
                    rows[key] = min(candidates)
                    joined_on[found[key][0][0].removeprefix("unpadded ")] += 1
                else:
                    doubtful |= candidates
                del clues[key]  # A weaker clue cannot settle what a stronger one left in doubt.

        if students:
            platform = Counter(student.platform for student in students).most_common(1)[0][0]
        kinds = [kind for kind, _ in joined_on.most_common()]
        matched = set(rows.values())
        left = {
            p.row: _as_student(p, platform, kinds) for p in self._people if p.row not in matched
        }
        left = {row: replace(s, key=keys[row]) if row in keys else s for row, s in left.items()}
        new = {row: student for row, student in left.items() if row not in keys}
        left |= _with_free_keys(new, [*keys.values(), *(student.key for student in students)])
        return Matching(
            rows,
            left,
            unknown=tuple(student for student in students if student.key not in rows),
            doubtful=tuple(student for row, student in left.items() if row in doubtful),
        )


def match(sheet: Sheet, students: Sequence[Student]) -> Matching:
    return People(sheet).match(students)


def _read_people(sheet: Sheet, platform: Platform) -> list[_Person]:
    columns = {kind: sheet.columns(*titles) for kind, titles in HEADINGS.items()}
    if platform == "moodle" and not columns["name"] and len(sheet.header) > 1:
        columns["name"] = [1]
    if not any(columns.values()):
        raise UserError(
            f"{sheet.path} has no column that names students. "
            "Give it a header row with Student, ID, Username, Email or Name."
        )
    people: dict[object, _Person] = {}
    for number, row in enumerate(sheet.rows):
        cells = {kind: [row[i] for i in found if row[i]] for kind, found in columns.items()}
        name = " ".join(cells["first"][:1] + cells["last"][:1])
        if cells["name"] and not (cells["first"] and cells["last"]):
            name = cells["name"][0]
        ids = [(k, _bare(value)) for k in ("id", "number", "login", "email") for value in cells[k]]
        ids += [("mailbox", address.partition("@")[0]) for address in cells["email"]]
        if platform == "moodle":
            ids.append(("participant", re.findall(r"\d+", row[0])[-1]))
        # Canvas puts rows such as Points Possible under its header.
        is_person = (
            cells["id"] and name not in _TEST_STUDENT if platform == "canvas" else name or ids
        )
        if is_person and row != sheet.header and re.search(r"\w", "".join(row)):
            # Someone in two sections may be listed twice.
            people.setdefault((name, *ids) if ids else number, _Person(number, name, tuple(ids)))
    return list(people.values())


def _clues(student: Student, sheet_platform: Platform) -> list[list[tuple[str, str]]]:
    """What to look a student up by, from strong to weak."""
    kinds = _JOINS[student.platform]
    ids = [value for value in (student.platform_id, student.key) if value]
    id_must_join = kinds and student.platform == sheet_platform != "plain"
    name = _fold_name(student.name or student.key)
    return [
        [(kind, _fold_id(value)) for kind in kinds for value in ids],
        # A spreadsheet drops the zeros in front of a number.
        [(f"unpadded {kind}", _unpadded(value)) for kind in kinds for value in ids],
        [] if id_must_join else [("name", name)],
    ]


def _as_student(person: _Person, platform: Platform, joined_on: list[str]) -> Student:
    """Someone with no submission, under the key that their submission would most likely get."""
    platform_id = person.first_id(*_JOINS[platform])
    if platform in ("moodle", "brightspace") or (platform == "plain" and joined_on[:1] == ["name"]):
        key = person.name
    elif platform == "plain":
        key, platform_id = person.first_id(*joined_on) or platform_id, ""
    elif platform == "gradescope":
        key, platform_id = platform_id.lower(), person.first_id("number", "id")
    else:
        key = platform_id
    key = key or person.name or person.first_id(*_JOINS["plain"])
    return Student(key, person.name, platform, platform_id)


def _with_free_keys(students: dict[int, Student], taken: Iterable[str]) -> dict[int, Student]:
    uses = Counter(key.casefold() for key in [*set(taken), *(s.key for s in students.values())])
    return {
        row: replace(s, key=f"{s.key} (row {row + 1})") if uses[s.key.casefold()] > 1 else s
        for row, s in students.items()
    }


def _bare(value: str) -> str:
    """An id without what keeps it text in a spreadsheet: `#007`, `'007` or `="007"`."""
    return re.sub(r"""^[#']|^="(.*)"$""", r"\1", value)


def _fold_id(value: str) -> str:
    return unicodedata.normalize("NFC", value).casefold()


def _unpadded(value: str) -> str:
    return re.sub(r"^0*(\d+?)(?:\.0+)?$", r"\1", _fold_id(value)) if len(value) < 40 else value


def _fold_name(name: str) -> str:
    """Platforms drop spaces, punctuation and accents when they put a name into a file's name."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    letters = "".join(c for c in plain if unicodedata.category(c)[0] in "LMN")
    return letters or plain


def _spellings(name: str) -> set[str]:
    """The name with the family name first and last, wherever that begins."""
    parts = name.split(",", 1) if "," in name else name.split()
    return {_fold_name("".join(parts[i:] + parts[:i])) for i in range(len(parts))}
