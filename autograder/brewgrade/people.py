"""Which row of a roster or an exported gradebook is which student. It never guesses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from brewgrade import moodle
from brewgrade.class_list import ID_KINDS, Person, platform_of, read_people
from brewgrade.errors import UserError
from brewgrade.model import Platform, Student
from brewgrade.sheets import Sheet
from brewgrade.spelling import fold_id, fold_name, may_be_garbled, same_name, spellings, unpadded

# The kinds of id in a sheet that can equal an id from each platform's download, best first.
_JOINS: dict[Platform, tuple[str, ...]] = {
    "plain": (*ID_KINDS, "mailbox"),
    "canvas": ("canvas", "id"),
    "moodle": ("participant",),
    "blackboard": ("login", "number", "id"),
    "brightspace": ("number", "login", "id"),
    "gradescope": ("email", "number", "id"),
}
# Those that surely mean the same on both sides. Any other needs the names to bear it out: a column
# titled ID may hold any number, and the number of a Moodle folder may be a team's.
_CERTAIN: dict[Platform, tuple[str, ...]] = {
    "plain": _JOINS["plain"],
    "canvas": ("canvas",),
    "blackboard": ("login",),
    "gradescope": ("email", "number"),
}
Clue = tuple[str, str]  # A kind of id, or "name", and its value.


@dataclass(frozen=True)
class Matching:
    """How a sheet's rows and a class's students pair up."""

    rows: dict[str, int]  # By student key, an index into `Sheet.rows`.
    left: dict[int, Student]  # By row, the people in the sheet who matched no student.
    unknown: tuple[Student, ...]  # The students who matched no row.
    # Those of `unmatched` who may be one of `unknown`, as when two people share a name.
    doubtful: tuple[Student, ...] = ()

    @property
    def unmatched(self) -> tuple[Student, ...]:
        return tuple(self.left.values())


class People:
    """Those whom a sheet lists."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.platform = platform_of(sheet)
        self._people = read_people(sheet, self.platform)
        self.names = {person.row: person.name for person in self._people}
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for person in self._people:
            for kind, value in person.ids:
                self._index[kind, fold_id(value)].add(person.row)
                self._index[f"unpadded {kind}", unpadded(value)].add(person.row)
            for spelling in spellings(person.name):
                self._index["name", spelling].add(person.row)

    def lists(self, key: str) -> bool:
        """Whether this is someone's id, login, email or name."""
        clues = _clues(Student(key), self.platform)
        return any(clue in self._index for some in clues for clue in some)

    def teams(self, students: Sequence[Student]) -> dict[str, dict[int, str]]:
        """By key, the Moodle folders that are teams': each member's row, with the team's name."""
        if self.platform != "moodle":
            return {}
        folders = {s.key: s for s in students if s.platform == "moodle" and _is_own_folder(s)}
        teams = moodle.Worksheet(self.sheet).teams({s.name for s in folders.values()})
        people = [
            s for s in folders.values() if self._name_agrees(s, ("participant", s.platform_id))
        ]
        if len(people) > len(teams):  # Some other column happens to hold a student's name.
            return {}
        uses = Counter(s.name for s in folders.values())
        return {
            key: teams[s.name]
            for key, s in folders.items()
            if s.name in teams and uses[s.name] == 1
        }

    def doubtful_names(self) -> list[str]:
        """Those whose letters depend on a guess at the file's encoding."""
        names = () if self.sheet.is_unicode else self.names.values()
        return [name for name in names if not name.isascii()]

    def refuse_garbled(self, students: Sequence[Student]) -> None:
        """A name that was read in the wrong encoding would make one student into two."""
        if not (doubtful := set(self.doubtful_names())):
            return
        matching, teams = self.match(students), self.teams(students)
        unlisted = [s.name or s.key for s in matching.unknown if s.key not in teams]
        for listed in sorted(doubtful & {student.name for student in matching.unmatched}):
            if given := next((name for name in unlisted if may_be_garbled(name, listed)), None):
                raise UserError(
                    f"{self.sheet.path} seems to say {listed!r}, which may be {given!r} in an "
                    'encoding that cannot be told from the file. Save it as "CSV UTF-8" or .xlsx.'
                )

    def _name_agrees(self, student: Student, clue: Clue) -> bool:
        """Whether the row with this id has the student's name too, or has no name to compare."""
        listed = [self.names[row] for row in self._index.get(clue, ())]
        if student.platform == "moodle" and listed:
            listed.append(self._people[0].anonymous_name)
        return any(not (name and student.name) or same_name(student.name, name) for name in listed)

    def _trusted(self, students: Sequence[Student]) -> dict[str, list[list[Clue]]]:
        """By key, the clues that are in the sheet and can be believed, from strong to weak."""
        found = {
            s: [[clue for clue in some if clue in self._index] for some in _clues(s, self.platform)]
            for s in students
        }
        # A column is of the right kind if most names agree, though one student's has changed.
        votes: Counter[tuple[Platform, str]] = Counter()
        for student, (exact, *_) in found.items():
            for clue in exact if student.platform not in ("plain", "moodle") else ():
                votes[student.platform, clue[0]] += 1 if self._name_agrees(student, clue) else -2

        def is_trusted(student: Student, clue: Clue) -> bool:
            kind = clue[0].removeprefix("unpadded ")
            is_certain = kind in ("name", *_CERTAIN.get(student.platform, ()))
            return (
                is_certain or votes[student.platform, kind] > 0 or self._name_agrees(student, clue)
            )

        return {
            student.key: [[clue for clue in some if is_trusted(student, clue)] for some in clues]
            for student, clues in found.items()
        }

    def match(self, students: Sequence[Student], keys: Mapping[int, str] | None = None) -> Matching:
        """Join by id, and by name only where no id can join and the name is unique on both sides.

        Someone in the sheet who matches no student gets the key that `keys` has for their row.
        """
        index, platform, keys = self._index, self.platform, keys or {}
        students = list({student.key: student for student in students}.values())
        teams = self.teams(students)
        clues = self._trusted([student for student in students if student.key not in teams])
        rows: dict[str, int] = {}
        doubtful: set[int] = set()
        joined_on: Counter[str] = Counter()
        for strength in range(3):
            found = {key: some[strength] for key, some in clues.items()}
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
        taken = [*keys.values(), *(student.key for student in students)]
        left |= _with_free_keys(new, taken + [s.name for s in students if s.platform == "moodle"])
        return Matching(
            rows,
            left,
            unknown=tuple(student for student in students if student.key not in rows),
            doubtful=tuple(student for row, student in left.items() if row in doubtful),
        )


def _clues(student: Student, sheet_platform: Platform) -> list[list[Clue]]:
    """What to look a student up by, from strong to weak."""
    kinds = _JOINS[student.platform]
    ids = [value for value in (student.platform_id, student.key) if value]
    if student.platform == "brightspace":  # Its own id is in no sheet, but a student number is.
        ids = [value for value in ids[:1] if f" - {value} - " in student.upload_name]
    id_must_join = student.platform == sheet_platform not in ("plain", "brightspace")
    id_must_join &= bool(student.platform_id)
    name = fold_name(student.name or student.key)
    return [
        [(kind, fold_id(value)) for kind in kinds for value in ids],
        # A spreadsheet drops the zeros in front of a number.
        [(f"unpadded {kind}", unpadded(value)) for kind in kinds for value in ids],
        [] if id_must_join else [("name", name)],
    ]


def _as_student(person: Person, platform: Platform, joined_on: list[str]) -> Student:
    """Someone with no submission, under the key that their submission would most likely get."""
    platform_id = "" if platform == "brightspace" else person.first_id(*_JOINS[platform])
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
    """Namesakes get their id or their row in brackets."""
    uses = Counter(key.casefold() for key in [*set(taken), *(s.key for s in students.values())])
    free = dict(students)
    for row, student in students.items():
        if uses[student.key.casefold()] > 1:
            number = student.platform_id if student.platform == "moodle" else ""
            free[row] = replace(student, key=f"{student.key} ({number or f'row {row + 1}'})")
    return free


def _is_own_folder(student: Student) -> bool:
    """False for a team's member, whose folder has the team's name."""
    return student.upload_name.startswith(student.name)
