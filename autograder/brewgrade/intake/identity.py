"""Keep one key for each person, though a platform and an emailed file name them differently."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from brewgrade.model import Student, Submission
from brewgrade.people import People


class Identities:
    """Who is who among stored and arriving submissions. Only a roster joins two keys."""

    def __init__(
        self,
        roster: People | None,
        stored: Sequence[Submission],
        arriving: Sequence[Submission] = (),
    ) -> None:
        submissions = [*stored, *arriving]
        self.keys: dict[int, str] = {}  # By row of the roster.
        self.renamed: dict[str, str] = {}
        self._names: dict[str, str] = {}
        if roster:
            fixed = {s.student.key for s in submissions if s.student.upload_name}
            for row, keys in _keys_by_row(roster, stored, arriving).items():
                # A platform's key never changes. Failing that, a person keeps the stored one.
                key, *rivals = [key for key in keys if key in fixed] or keys[:1]
                if not rivals:  # Two accounts on a platform may be two people.
                    self.keys[row], self._names[key] = key, roster.names[row]
                    self.renamed |= {other: key for other in keys if other != key}
        self._anywhere = {key: s.student for key, s in self._with_ids(submissions)}
        self._here = {(s.assignment, key): s for key, s in self._with_ids(stored)}

    def _with_ids(self, submissions: Iterable[Submission]) -> Iterator[tuple[str, Submission]]:
        """Each with today's key. Uploads come last, since they say most about a student."""
        for each in sorted(submissions, key=lambda s: bool(s.student.upload_name)):
            if each.student.platform_id and not each.stray:
                yield self.renamed.get(each.student.key, each.student.key), each

    def apply(self, submission: Submission) -> Submission:
        """Under the person's one key, with what else is known of them."""
        key = self.renamed.get(submission.student.key, submission.student.key)
        student = submission.student
        if not student.upload_name:
            if upload := self._here.get((submission.assignment, key)):
                # A file sent by hand stands in for the upload, and is no less late.
                student = upload.student
                submission = replace(submission, late=upload.late, submitted_at=upload.submitted_at)
            elif known := self._anywhere.get(key):
                is_lasting = known.platform != "moodle"  # Its ids change with each assignment.
                student = replace(known, upload_name="") if is_lasting else Student(key, known.name)
        name = student.name
        if not name or student.platform == "canvas":  # Canvas runs a name's words together.
            name = self._names.get(key) or name
        if (key, name) != (student.key, student.name):
            student = replace(student, key=key, name=name)
        return submission if student is submission.student else replace(submission, student=student)


def _keys_by_row(roster: People, *sources: Iterable[Submission]) -> dict[int, list[str]]:
    # Two students in one batch are rivals for a row. In two batches they may be one person.
    batches: dict[tuple[int, str, str], list[Student]] = defaultdict(list)
    rows: dict[str, set[int]] = {}
    for source, submissions in enumerate(sources):
        for submission in submissions:
            student = submission.student
            rows[student.key] = set()
            batches[source, submission.assignment, student.platform].append(_lasting(student))
    for students in batches.values():
        for key, row in roster.match(students).rows.items():
            rows[key].add(row)
    keys = defaultdict(list)
    for key, found in rows.items():
        if len(found) == 1:
            keys[found.pop()].append(key)
    return keys


def _lasting(student: Student) -> Student:
    """What to look a student up by, in a roster of any week."""
    if student.platform == "plain":
        return Student(student.key)  # The name came from an earlier roster, and proves nothing.
    return Student(student.key, student.name) if student.platform == "moodle" else student
