"""What export must learn from Moodle's worksheet before it fills in a grade."""

from brewgrade.gradebook import Gradebook
from brewgrade.intake.teams_and_times import from_moodle, timed
from brewgrade.model import Status
from brewgrade.people import People

UPLOAD_ORDER = (
    "Moodle skips a row whose grade or feedback has changed since the worksheet was downloaded. "
    "So download a fresh worksheet for each export, and upload it before the feedback zip."
)


def store_times(book: Gradebook, assignment: str, people: People) -> set[str]:
    """Give work that has no time the worksheet's. Returns who has handed in since grading."""
    assert people.worksheet
    uploads = from_moodle(summary.submission for summary in book.summaries(assignment).values())
    matching = people.match(upload.student for upload in uploads)
    rows = matching.rows | {key: min(members) for key, members in matching.teams.items()}
    handed_in_since = set()
    with book.transaction():
        for old in (upload for upload in uploads if upload.student.key in rows):
            new = timed(old, people.worksheet, rows[old.student.key])
            if not new.submitted_at:
                continue
            is_later = old.submitted_at and old.submitted_at < new.submitted_at
            if is_later or old.status == Status.MISSING:
                handed_in_since.add(old.student.key)
            elif not old.submitted_at:
                book.update_submission(new)
    return handed_in_since
