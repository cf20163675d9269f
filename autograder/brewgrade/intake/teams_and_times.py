"""A Moodle download says neither who is in a team nor when work came. Its worksheet says both."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from brewgrade.errors import UserError
from brewgrade.intake.attempts import fingerprint
from brewgrade.intake.times import read_time
from brewgrade.model import Student, Submission
from brewgrade.moodle import Worksheet
from brewgrade.people import People

Completed = dict[tuple[str, str], list[Submission]]  # By assignment and the folder's key.


def from_worksheet(submissions: Sequence[Submission], people: People) -> Completed:
    """Each submission that the worksheet knows, with its time: a team's, once for each member."""
    if people.platform != "moodle":
        return {}
    worksheet, completed = Worksheet(people.sheet), {}
    numbers = {row: number for row, (_, number) in worksheet.participants.items()}
    uploads = [s for s in submissions if s.student.platform == "moodle" and not s.stray]
    rows = people.match([upload.student for upload in uploads]).rows
    teams = people.teams([upload.student for upload in uploads])
    if len({upload.assignment for upload in uploads if upload.student.key in teams}) > 1:
        raise UserError(f"{people.sheet.path} is of one assignment. Name it with --assignment.")

    def timed(submission: Submission, row: int) -> Submission:
        time = read_time(worksheet.time(row))
        return replace(submission, submitted_at=time, late=worksheet.is_late(row))

    for upload in uploads:
        key = upload.student.key
        if key in teams:
            completed[upload.assignment, key] = [
                timed(_as_member(upload, people.names[row], numbers[row], team), row)
                for row, team in teams[key].items()
            ]
        elif key in rows:
            completed[upload.assignment, key] = [timed(upload, rows[key])]
    return completed


def from_earlier_run(submissions: Sequence[Submission], stored: Iterable[Submission]) -> Completed:
    """What a worksheet once said still holds, but its time is only that of the same upload."""
    earlier = defaultdict(list)
    for old in stored:
        if old.student.platform == "moodle" and (old.group or old.submitted_at):
            earlier[old.assignment, old.student.upload_name].append(old)
    completed: Completed = defaultdict(list)
    for upload in submissions:
        olds = earlier[upload.assignment, upload.student.upload_name]
        team = max((old.group for old in olds), default="")
        for old in olds:
            new = upload
            if team:
                new = _as_member(upload, old.student.name, old.student.platform_id, team)
            if new.fingerprint == old.fingerprint:
                new = replace(new, submitted_at=old.submitted_at, late=old.late)
            completed[upload.assignment, upload.student.key].append(new)
    return dict(completed)


def _as_member(upload: Submission, name: str, number: str, team: str) -> Submission:
    member = Student(f"{name} ({number})", name, "moodle", number, upload.student.upload_name)
    own = fingerprint([upload.fingerprint, number])
    return replace(upload, student=member, group=team, fingerprint=own)
