"""A Moodle download says neither who is in a team nor when work came. Its worksheet says both."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from brewgrade.errors import UserError
from brewgrade.intake.attempts import fingerprint
from brewgrade.intake.times import read_time
from brewgrade.model import Student, Submission
from brewgrade.moodle import Worksheet
from brewgrade.people import People


def completed(
    uploads: Sequence[Submission], stored: Iterable[Submission], roster: People | None
) -> Iterator[tuple[str, Submission]]:
    """Each upload with its time, and a team's once for each member, beside the upload's own key."""
    earlier = defaultdict(list)
    for old in stored:
        if old.student.platform == "moodle" and (old.group or old.submitted_at):
            earlier[old.assignment, old.student.upload_name].append(old)
    listed = _from_worksheet(uploads, roster) if roster else {}
    for upload in uploads:
        olds = earlier[upload.assignment, upload.student.upload_name]
        found = listed.get((upload.assignment, upload.student.key)) or _as_before(upload, olds)
        yield from ((upload.student.key, each) for each in found or [upload])


def from_moodle(submissions: Iterable[Submission]) -> list[Submission]:
    """Those that the assignment's worksheet can speak of."""
    return [each for each in submissions if each.student.platform == "moodle" and not each.stray]


def timed(upload: Submission, worksheet: Worksheet, row: int) -> Submission:
    return replace(upload, submitted_at=read_time(worksheet.time(row)), late=worksheet.is_late(row))


def _from_worksheet(
    submissions: Sequence[Submission], roster: People
) -> dict[tuple[str, str], list[Submission]]:
    if not (worksheet := roster.worksheet):
        return {}
    uploads = from_moodle(submissions)
    matching = roster.match(upload.student for upload in uploads)
    if len({upload.assignment for upload in uploads if upload.student.key in matching.teams}) > 1:
        raise UserError(f"{roster.sheet.path} is of one assignment. Name it with --assignment.")
    found = defaultdict(list)
    for upload in uploads:
        key = upload.student.key
        if key in matching.rows:
            found[upload.assignment, key].append(timed(upload, worksheet, matching.rows[key]))
        for row, team in matching.teams.get(key, {}).items():
            member = _as_member(upload, roster.persons[row].name, worksheet.participants[row], team)
            found[upload.assignment, key].append(timed(member, worksheet, row))
    return found


def _as_before(upload: Submission, olds: Sequence[Submission]) -> list[Submission]:
    """What a worksheet once said still holds, but its time is only that of the same upload."""
    team, found = max((old.group for old in olds), default=""), []
    for old in olds:
        name, number = old.student.name, old.student.platform_id
        new = _as_member(upload, name, number, team) if team else upload
        is_same = new.fingerprint == old.fingerprint
        found.append(replace(new, submitted_at=old.submitted_at, late=old.late) if is_same else new)
    return found


def _as_member(upload: Submission, name: str, number: str, team: str) -> Submission:
    member = Student(f"{name} ({number})", name, "moodle", number, upload.student.upload_name)
    own = fingerprint([upload.fingerprint, number])
    return replace(upload, student=member, group=team, fingerprint=own)
