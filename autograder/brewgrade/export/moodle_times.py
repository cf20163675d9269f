"""What export must learn from Moodle's worksheet before it fills in a grade."""

from dataclasses import replace

from brewgrade.gradebook import Gradebook
from brewgrade.intake.times import read_time
from brewgrade.model import Status
from brewgrade.moodle import Worksheet
from brewgrade.people import People

UPLOAD_ORDER = (
    "Moodle skips a row whose grade or feedback has changed since the worksheet was downloaded. "
    "So download a fresh worksheet for each export, and upload it before the feedback zip."
)


def store_times(book: Gradebook, assignment: str, people: People) -> set[str]:
    """Give work that has no time the worksheet's. Returns who has handed in since grading."""
    worksheet = Worksheet(people.sheet)
    summaries = book.summaries(assignment)
    uploads = [summary.submission for summary in summaries.values()]
    uploads = [s for s in uploads if s.student.platform == "moodle" and not s.stray]
    students = [upload.student for upload in uploads]
    rows = people.match(students).rows
    rows |= {key: min(members) for key, members in people.teams(students).items()}
    handed_in_since = set()
    with book.transaction():
        for upload in uploads:
            row = rows.get(upload.student.key)
            if row is None or not (time := read_time(worksheet.time(row))):
                continue
            if summaries[upload.student.key].status == Status.MISSING:
                handed_in_since.add(upload.student.key)
            elif not upload.submitted_at:
                late = worksheet.is_late(row)
                book.update_submission(replace(upload, submitted_at=time, late=late))
            elif time > upload.submitted_at:
                handed_in_since.add(upload.student.key)
    return handed_in_since
