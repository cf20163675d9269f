"""Who a student is. Every rule for matching people, and for giving them keys, is here.

`People` finds a student's row in a roster or an exported gradebook. `Identities` uses that to keep
one key for each person, and `Directory` finds the key that an instructor means. None ever guesses.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from brewgrade.class_list import ID_KINDS, ClassList, Person
from brewgrade.errors import UserError, unknown
from brewgrade.model import Platform, Student, Submission
from brewgrade.sheets import Sheet, read_sheet
from brewgrade.spelling import fold_id, fold_name, may_be_garbled, same_name, spellings, unpadded

# The kinds of id in a sheet that can equal an id from each platform's download, best first. Those
# marked True surely mean the same on both sides. Any other needs the names to bear it out: a column
# titled ID may hold any number, and the number of a Moodle folder may be a team's.
_JOINS: dict[Platform, dict[str, bool]] = {
    "plain": dict.fromkeys((*ID_KINDS, "mailbox"), True),
    "canvas": {"canvas": True, "id": False},
    "moodle": {"participant": False},
    "blackboard": {"login": True, "number": False, "id": False},
    "brightspace": {"number": False, "login": False, "id": False},
    "gradescope": {"email": True, "number": True, "id": False},
}
# Their ids mean nothing in a roster, and Moodle's change with every assignment.
_KNOWN_BY_NAME = ("moodle", "brightspace")
_EXACT, _UNPADDED, _NAME = _STRENGTHS = range(3)


class _Clue(NamedTuple):
    """Something to look a student up by."""

    strength: int
    kind: str  # Of id, or "name".
    value: str


@dataclass(frozen=True)
class Matching:
    """How a sheet's rows and a class's students pair up."""

    rows: dict[str, int]  # By student key, an index into `Sheet.rows`.
    teams: dict[str, dict[int, str]]  # By a Moodle team's key: each member's row, and its name.
    unknown: tuple[Student, ...]  # The students who matched no row.
    absent: dict[int, Student]  # By row, the people in the sheet who matched no student.
    missing: dict[int, Student]  # Those of them who cannot be in `unknown`, as a namesake may.


class People(ClassList):
    """Finds students in a sheet."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._index: dict[_Clue, set[int]] = defaultdict(set)
        for row, person in self.persons.items():
            names = (_Clue(_NAME, "name", spelling) for spelling in spellings(person.name))
            for clue in (*_id_clues(person.ids), *names):
                self._index[clue].add(row)

    @cached_property
    def everyone(self) -> dict[int, Student]:
        """By row, under the key that each would have if nobody had handed in."""
        return self.match([]).absent

    def lists(self, key: str) -> bool:
        """Whether this is someone's id, login, email or name."""
        return bool(self._clues(Student(key)))

    def match(self, students: Iterable[Student], keys: Mapping[int, str] | None = None) -> Matching:
        """Join by id, and by name only where no id can join and the name is unique on both sides.

        Someone in the sheet who matches no student gets the key that `keys` has for their row.
        """
        students = list({student.key: student for student in students}.values())
        teams = self._teams(students)
        clues = self._trusted([student for student in students if student.key not in teams])
        rows: dict[str, int] = {}
        doubtful: set[int] = set()
        joined_on: Counter[str] = Counter()
        for strength in _STRENGTHS:
            # A weaker clue cannot settle what a stronger one leaves in doubt.
            found = {key: some for key, some in clues.items() if some[0].strength == strength}
            wanted = {key: {r for clue in found[key] for r in self._index[clue]} for key in found}
            claims = Counter([*rows.values(), *(row for some in wanted.values() for row in some)])
            for key, candidates in wanted.items():
                if len(candidates) == 1 and claims[min(candidates)] == 1:
                    rows[key] = min(candidates)
                    joined_on[found[key][0].kind] += 1
                else:
                    doubtful |= candidates

        platforms = Counter(student.platform for student in students) or Counter([self.platform])
        platform, kinds = platforms.most_common()[0][0], [k for k, _ in joined_on.most_common()]
        left = sorted(self.persons.keys() - rows.values())
        absent = {row: _absent(self.persons[row], platform, kinds) for row in left}
        absent = _with_free_keys(absent, keys or {}, students)
        strangers = tuple(student for student in students if student.key not in rows)
        missing = {row: student for row, student in absent.items() if row not in doubtful}
        return Matching(rows, teams, strangers, absent, missing)

    def check(self, students: Iterable[Student], keys: Mapping[int, str] | None = None) -> Matching:
        """Match against a roster. A plain student's name came from one, and so proves nothing."""
        return self.match((Student(s.key) if s.platform == "plain" else s for s in students), keys)

    def refuse_garbled(self, matching: Matching) -> None:
        """A name that was read in the wrong encoding would make one student into two."""
        unlisted = [s.name or s.key for s in matching.unknown if s.key not in matching.teams]
        for listed in sorted({s.name for s in matching.absent.values()} & {*self.guessed_names}):
            if given := next((name for name in unlisted if may_be_garbled(name, listed)), None):
                raise UserError(
                    f"{self.sheet.path} seems to say {listed!r}, which may be {given!r} in an "
                    'encoding that cannot be told from the file. Save it as "CSV UTF-8" or .xlsx.'
                )

    def _clues(self, student: Student) -> list[_Clue]:
        """What the sheet has of the student's ids and name."""
        ids = [value for value in (student.platform_id, student.key) if value]
        if student.platform == "brightspace":  # Its own id is in no sheet, but a student number is.
            ids = [value for value in ids[:1] if f" - {value} - " in student.upload_name]
        clues = [*_id_clues((kind, value) for kind in _JOINS[student.platform] for value in ids)]
        shares_ids = student.platform == self.platform not in ("plain", "brightspace")
        if not (shares_ids and student.platform_id):
            clues.append(_Clue(_NAME, "name", fold_name(student.name or student.key)))
        return [clue for clue in clues if clue in self._index]

    def _trusted(self, students: Sequence[Student]) -> dict[str, list[_Clue]]:
        """By key, the strongest of the clues that can be believed, for those who have any."""
        found = {student: self._clues(student) for student in students}
        # A column is of the right kind if most names agree, though one student's has changed.
        votes: Counter[tuple[Platform, str]] = Counter()
        for student, clues in found.items():
            for clue in clues if student.platform not in ("plain", "moodle") else ():
                if clue.strength == _EXACT:
                    votes[student.platform, clue.kind] += 1 if self._agrees(student, clue) else -2
        trusted = {}
        for student, clues in found.items():
            is_certain = _JOINS[student.platform] | {"name": True}
            if clues := [
                clue
                for clue in clues
                if is_certain[clue.kind]
                or votes[student.platform, clue.kind] > 0
                or self._agrees(student, clue)
            ]:
                trusted[student.key] = [c for c in clues if c.strength == min(clues).strength]
        return trusted

    def _agrees(self, student: Student, clue: _Clue) -> bool:
        """Whether the row with this id has the student's name too, or has no name to compare."""
        listed = [self.persons[row].name for row in self._index.get(clue, ())]
        if student.platform == "moodle" and listed and self.worksheet:
            listed.append(self.worksheet.anonymous_name)
        return any(not (name and student.name) or same_name(student.name, name) for name in listed)

    def _teams(self, students: Sequence[Student]) -> dict[str, dict[int, str]]:
        if not self.worksheet:
            return {}
        # A team's member has a folder too, but under the team's name.
        own = [s for s in students if s.platform == "moodle" and s.upload_name.startswith(s.name)]
        uses = Counter(student.name for student in own)
        teams = self.worksheet.teams(uses)
        people = sum(self._agrees(s, _Clue(_EXACT, "participant", s.platform_id)) for s in own)
        if people > len(teams):  # Some other column happens to hold a student's name.
            return {}
        return {s.key: teams[s.name] for s in own if s.name in teams and uses[s.name] == 1}


def read_roster(path: Path) -> People:
    roster = People(read_sheet(path))
    if not roster.persons:
        raise UserError(f"{path} lists no students below its header.")
    return roster


def _id_clues(ids: Iterable[tuple[str, str]]) -> Iterator[_Clue]:
    for kind, value in ids:
        yield _Clue(_EXACT, kind, fold_id(value))
        yield _Clue(_UNPADDED, kind, unpadded(value))  # A spreadsheet drops zeros in front.


def _absent(person: Person, platform: Platform, joined_on: list[str]) -> Student:
    """Someone with no submission, under the key that their submission would most likely get."""
    key = platform_id = "" if platform == "brightspace" else person.first_id(*_JOINS[platform])
    if platform in _KNOWN_BY_NAME or (platform == "plain" and joined_on[:1] == ["name"]):
        key = person.name
    elif platform == "plain":
        key, platform_id = person.first_id(*joined_on) or platform_id, ""
    elif platform == "gradescope":
        key, platform_id = platform_id.lower(), person.first_id("number", "id")
    key = key or person.name or person.first_id(*_JOINS["plain"])
    return Student(key, person.name, platform, platform_id)


def _with_free_keys(
    absent: dict[int, Student], keys: Mapping[int, str], present: Sequence[Student]
) -> dict[int, Student]:
    """A row keeps the key that it has. A new one's namesakes get their id or row in brackets."""
    taken = {*keys.values(), *(student.key for student in present)}
    taken |= {student.name for student in present if student.platform == "moodle"}
    new = [student.key for row, student in absent.items() if row not in keys]
    uses = Counter(key.casefold() for key in (*taken, *new))

    def key(row: int, student: Student) -> str:
        number = (student.platform == "moodle" and student.platform_id) or f"row {row + 1}"
        return f"{student.key} ({number})" if uses[student.key.casefold()] > 1 else student.key

    return {row: replace(s, key=keys.get(row) or key(row, s)) for row, s in absent.items()}


class Identities:
    """Gives each person one key. Two keys become one only if a roster or an alias says so."""

    def __init__(
        self,
        rosters: Sequence[People] = (),
        stored: Sequence[Submission] = (),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        """There is a roster for each section, the latest first."""
        self.rosters, self.stored, self._aliases = rosters, stored, aliases or {}
        self.renamed: dict[str, str] = {}  # The keys that a roster shows to be someone else's.
        self._names: dict[str, str] = {}
        self._known_in_course: dict[str, Student] = {}
        self._upload_in_assignment: dict[tuple[str, str], Submission] = {}

    def assign(self, arriving: Sequence[Submission]) -> list[Submission]:
        """The same submissions, in order, each under its student's one key."""
        # A team's number may be a member's too, who must not inherit the team's key.
        teams = {(s.assignment, s.student.upload_name) for s in arriving if s.group}
        stored = [
            s for s in self.stored if s.group or (s.assignment, s.student.upload_name) not in teams
        ]
        in_use = {submission.student.key for submission in stored}
        aliases = {old: new for old, new in self._aliases.items() if old not in in_use}
        arriving = [
            replace(new, student=replace(new.student, key=aliases.get(key, key)))
            for new, key in zip(arriving, _short_keys(arriving, stored), strict=True)
        ]
        for roster, row, (key, *others) in sure_rows(self.rosters, stored, arriving):
            self._names[key] = roster.persons[row].name
            self.renamed |= dict.fromkeys(others, key)
        self._known_in_course = {key: s.student for key, s in self._with_ids([*stored, *arriving])}
        self._upload_in_assignment = {(s.assignment, key): s for key, s in self._with_ids(stored)}
        return [self.apply(submission) for submission in arriving]

    def _with_ids(self, submissions: Iterable[Submission]) -> Iterator[tuple[str, Submission]]:
        """Each with today's key. Uploads come last, since they say most about a student."""
        for each in sorted(submissions, key=lambda s: bool(s.student.upload_name)):
            if each.student.platform_id and not each.stray:
                yield self.renamed.get(each.student.key, each.student.key), each

    def apply(self, submission: Submission) -> Submission:
        """The submission under its student's one key, with the name and ids known elsewhere."""
        student = submission.student
        key = self.renamed.get(student.key, student.key)
        if not student.upload_name:
            if upload := self._upload_in_assignment.get((submission.assignment, key)):
                # A file sent by hand stands in for the upload, and is no less late.
                student = upload.student
                submission = replace(submission, late=upload.late, submitted_at=upload.submitted_at)
            elif known := self._known_in_course.get(key):
                is_lasting = known.platform != "moodle"  # Its ids change with each assignment.
                student = replace(known, upload_name="") if is_lasting else Student(key, known.name)
        name = student.name
        if not name or student.platform == "canvas":  # Canvas runs a name's words together.
            name = self._names.get(key) or name
        student = replace(student, key=key, name=name)
        return submission if student == submission.student else replace(submission, student=student)


def _short_keys(arriving: Sequence[Submission], stored: Iterable[Submission]) -> Iterator[str]:
    """Shorten `Name (id)` to the name where no namesake is known. A stored key is kept."""

    def scope(submission: Submission) -> tuple[str, str]:
        """Where an id means one person. Moodle's hold for one assignment only."""
        platform = submission.student.platform
        return platform, submission.assignment if platform == "moodle" else ""

    def has_own_id(submission: Submission) -> bool:
        return not (submission.stray and submission.student.platform == "moodle")

    stored = [s for s in stored if s.student.upload_name]
    kept = {(scope(s), s.student.platform_id): s.student.key for s in stored}
    ids = defaultdict(set)
    for each in filter(has_own_id, (*stored, *arriving)):
        ids[scope(each), each.student.name.casefold()].add(each.student.platform_id)
    for new in arriving:
        key, name = new.student.key, new.student.name
        if name and new.student.platform in _KNOWN_BY_NAME:
            is_shared = has_own_id(new) and len(ids[scope(new), name.casefold()]) > 1
            key = kept.get((scope(new), new.student.platform_id), key if is_shared else name)
        yield key


def sure_rows(
    rosters: Sequence[People], *sources: Sequence[Submission]
) -> Iterator[tuple[People, int, list[str]]]:
    """Each row that is surely one person's, with their keys. The first key is the one to keep."""
    found = [(r, row, keys) for r in rosters for row, keys in _keys_by_row(r, sources).items()]
    # A common name may fit different people in two sections' rosters.
    fitting = defaultdict(set)
    for roster, row, keys in found:
        for key in keys:
            fitting[key, roster.sheet.header].add(roster.everyone[row].key)
    taken = {key for (key, _), people in fitting.items() if len(people) > 1}
    fixed = {s.student.key for source in sources for s in source if s.student.upload_name}
    for roster, row, keys in found:
        # A platform's key never changes. Failing that, a person keeps the stored one.
        key, *rivals = [key for key in keys if key in fixed] or keys[:1]
        if not rivals and taken.isdisjoint(keys):  # Two accounts on a platform may be two people.
            taken.update(keys)
            yield roster, row, [key, *(other for other in keys if other != key)]


def _keys_by_row(roster: People, sources: Iterable[Sequence[Submission]]) -> dict[int, list[str]]:
    """For each row of the roster, the keys that match it and no other row."""
    # Two students in one batch are rivals for a row. In two batches they may be one person.
    batches = defaultdict(list)
    rows: dict[str, set[int]] = {}
    for source, submissions in enumerate(sources):
        for submission in submissions:
            rows[submission.student.key] = set()
            batches[source, submission.assignment, submission.student.platform].append(submission)
    for (*_, platform), batch in batches.items():
        students = [submission.student for submission in batch]
        if platform == "moodle":  # The roster may be another week's worksheet, with other ids.
            matching = roster.match(Student(student.key, student.name) for student in students)
        else:
            matching = roster.check(students)
        for key, row in matching.rows.items():
            rows[key].add(row)
    keys = defaultdict(list)
    for key, found in rows.items():
        if len(found) == 1:
            keys[found.pop()].append(key)
    return keys


class Directory:
    """Finds the student whom an instructor means, in a policy or on the command line."""

    def __init__(self, students: Iterable[Student], aliases: Mapping[str, str]) -> None:
        self._students: dict[str, Student] = {}
        self._by_label: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._students[student.key] = student
            for label in filter(None, (student.key, student.platform_id, student.name)):
                self._by_label[fold_id(label)].add(student.key)
        for alias, key in aliases.items():
            if key in self._students:
                self._by_label[fold_id(alias)].add(key)

    def __contains__(self, label: str) -> bool:
        return fold_id(label.strip()) in self._by_label

    def key_of(self, label: str) -> str:
        """`label` is a key, or an id, name or former key that only one student has."""
        if label in self._students:
            return label
        folded = fold_id(label.strip())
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
