"""Who a student is: one key for each person, the same in every download and nobody else's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from brewgrade.intake.attempts import fingerprint
from brewgrade.model import Status, Student, Submission
from brewgrade.people import People

# Their ids mean nothing in a roster, and Moodle's change with every assignment.
_KNOWN_BY_NAME = ("moodle", "brightspace")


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
            replace(s, student=replace(s.student, key=aliases[s.student.key]))
            if s.student.key in aliases
            else s
            for s in _with_short_keys(arriving, stored)
        ]
        submissions = [*stored, *arriving]
        for roster, row, (key, *others) in _people(self.rosters, stored, arriving):
            self._names[key] = roster.names[row]
            self.renamed |= dict.fromkeys(others, key)
        self._known_in_course = {key: s.student for key, s in self._with_ids(submissions)}
        self._upload_in_assignment = {(s.assignment, key): s for key, s in self._with_ids(stored)}
        return [self.apply(submission) for submission in arriving]

    def _with_ids(self, submissions: Iterable[Submission]) -> Iterator[tuple[str, Submission]]:
        """Each with today's key. Uploads come last, since they say most about a student."""
        for each in sorted(submissions, key=lambda s: bool(s.student.upload_name)):
            if each.student.platform_id and not each.stray:
                yield self.renamed.get(each.student.key, each.student.key), each

    def apply(self, submission: Submission) -> Submission:
        """The submission under its student's one key, with the name and ids known elsewhere."""
        key = self.renamed.get(submission.student.key, submission.student.key)
        student = submission.student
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
        if (key, name) != (student.key, student.name):
            student = replace(student, key=key, name=name)
        return submission if student is submission.student else replace(submission, student=student)


def _people(
    rosters: Sequence[People], stored: Sequence[Submission], arriving: Sequence[Submission] = ()
) -> Iterator[tuple[People, int, list[str]]]:
    """Each row that is surely one person's, with their keys. The first key is the one to keep."""
    fixed = {s.student.key for s in (*stored, *arriving) if s.student.upload_name}
    found = [
        (roster, row, keys)
        for roster in rosters
        for row, keys in _keys_by_row(roster, stored, arriving).items()
    ]
    taken = _in_two_sections(found) if len(rosters) > 1 else set()
    for roster, row, keys in found:
        # A platform's key never changes. Failing that, a person keeps the stored one.
        key, *rivals = [key for key in keys if key in fixed] or keys[:1]
        if not rivals and taken.isdisjoint(keys):  # Two accounts on a platform may be two people.
            taken.update(keys)
            yield roster, row, [key, *(other for other in keys if other != key)]


def _in_two_sections(found: Sequence[tuple[People, int, list[str]]]) -> set[str]:
    """The keys that fit different people in rosters of one kind, as a common name may."""
    listed = {roster: roster.match([]).left for roster in {roster for roster, _, _ in found}}
    people = defaultdict(set)
    for roster, row, keys in found:
        for key in keys:
            people[key, *roster.sheet.header].add(listed[roster][row].key)
    return {key for (key, *_), some in people.items() if len(some) > 1}


def _keys_by_row(roster: People, *sources: Iterable[Submission]) -> dict[int, list[str]]:
    """For each row of the roster, the keys that match it and no other row."""
    # Two students in one batch are rivals for a row. In two batches they may be one person.
    batches: dict[tuple[int, str, str], list[Student]] = defaultdict(list)
    rows: dict[str, set[int]] = {}
    for source, submissions in enumerate(sources):
        for submission in submissions:
            student = submission.student
            rows[student.key] = set()
            batches[source, submission.assignment, student.platform].append(_for_lookup(student))
    for students in batches.values():
        for key, row in roster.match(students).rows.items():
            rows[key].add(row)
    keys = defaultdict(list)
    for key, found in rows.items():
        if len(found) == 1:
            keys[found.pop()].append(key)
    return keys


def _for_lookup(student: Student) -> Student:
    """The student without what changes from week to week, such as Moodle's ids."""
    if student.platform == "plain":
        return Student(student.key)  # The name came from an earlier roster, and proves nothing.
    return Student(student.key, student.name) if student.platform == "moodle" else student


def _with_short_keys(
    submissions: Sequence[Submission], stored: Iterable[Submission]
) -> list[Submission]:
    """Shorten `Name (id)` to the name where no namesake is known. A stored key is kept."""
    if not any(submission.student.platform in _KNOWN_BY_NAME for submission in submissions):
        return list(submissions)
    stored = [s for s in stored if s.student.upload_name]
    kept = {_account(submission): submission.student.key for submission in stored}
    namesakes = defaultdict(list)
    for submission in (*stored, *submissions):
        namesakes[submission.student.name.casefold()].append(submission)

    def key(submission: Submission) -> str:
        student = submission.student
        if student.platform not in _KNOWN_BY_NAME or not student.name:
            return student.key
        is_shared = any(_differ(submission, other) for other in namesakes[student.name.casefold()])
        return kept.get(_account(submission), student.key if is_shared else student.name)

    return [replace(s, student=replace(s.student, key=key(s))) for s in submissions]


def _account(submission: Submission) -> tuple[str, str, str]:
    """What identifies a user of a platform. Moodle's ids hold for one assignment only."""
    student = submission.student
    scope = submission.assignment if student.platform == "moodle" else ""
    return student.platform, scope, student.platform_id


def _differ(one: Submission, other: Submission) -> bool:
    """Whether two submissions under one name are known to be from two people."""
    if one.student.platform == "moodle" and (one.stray or other.stray):
        return False
    first, second = _account(one), _account(other)
    return first[:2] == second[:2] and first != second


def without_clashes(submissions: Sequence[Submission]) -> list[Submission]:
    """Keys that differ only in case may be one person or two, so neither is graded."""
    groups = defaultdict(list)
    for submission in submissions:
        groups[submission.assignment, submission.student.key.casefold()].append(submission)
    result = []
    for group in groups.values():
        if len(group) > 1:
            files = " and ".join(submission.source for submission in group[:5])
            reason = (
                f"{files} may or may not be from one student. "
                "Rename or remove one, or grade the one that counts alone."
            )
            both = fingerprint(submission.fingerprint for submission in group)
            status = Status.AMBIGUOUS
            group = [
                replace(s, work=None, written={}, status=status, reason=reason, fingerprint=both)
                for s in {s.student.key: s for s in group}.values()
            ]
        result += group
    return result


def roster_keys(roster: People, stored: Sequence[Submission]) -> dict[int, str]:
    """By row, the key that each person has already."""
    return {row: keys[0] for _, row, keys in _people([roster], stored)}
