"""Which submissions of a download count, given what the gradebook holds already."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from brewgrade.gradebook import REPLACED, Gradebook
from brewgrade.gradebook.rows import covering
from brewgrade.intake import Intake, is_earlier_attempt
from brewgrade.model import FileNote, Status, Submission

_STRAY = (
    "It is a notebook of {0}, among those of another assignment. If it should count, grade "
    "this download again with --assignment {0}."
)
_REMOVED = "Left out, since `brewgrade remove` took them or the assignment away: {}."
_KEPT = (
    "Kept the file that the gradebook has for {}. To go back, grade a file alone with --replace."
)


class Arrivals:
    """Decides which new submissions count. The gradebook is not changed until `store`.

    With `force`, a file counts even if the gradebook has a later one.
    """

    def __init__(self, book: Gradebook, intake: Intake, path: Path, force: bool) -> None:
        self._book, self._intake, self.path = book, intake, path
        self.counting: list[Submission] = []
        self.notices: dict[str, list[str]] = {}
        self._left_out: dict[str, Submission] = {}  # By fingerprint.
        self._made_up_for: list[Submission] = []
        self._was_here = {note.fingerprint for note in book.files(str(path))}
        self._replaced = book.replaced()

        # One stray notebook must not make an assignment of the whole class's.
        meant = {s.assignment for s in intake.submissions if not s.stray}
        stored = {name: book.summaries(name) for name in {s.assignment for s in intake.submissions}}
        removed = book.removed()
        for new in intake.submissions:
            old = stored[new.assignment].get(new.student.key)
            if removed & covering(new.assignment, new.student.key):
                self.notices.setdefault(_REMOVED, []).append(new.student.key)
            elif new.assignment not in meant and not stored[new.assignment]:
                self._left_out[new.fingerprint] = new
            elif not old or old.status == Status.MISSING or force:
                self.counting.append(new)
            else:
                self._choose_between(new, old.submission, bool(old.scores))
        meant -= {each.assignment for each in removed if each.kind == "assignment"}
        self.meant = sorted(meant)
        self.assignments = sorted(meant | {s.assignment for s in self.counting})

    def _choose_between(self, new: Submission, stored: Submission, is_graded: bool) -> None:
        is_from_here = stored.fingerprint in self._was_here
        is_same = self._book.has_upload(new)
        if is_same or (is_from_here and new.source == stored.source):
            new = replace(new, stray=new.stray and stored.stray)
        # A download that was ambiguous, with the unwanted file now taken out.
        is_tidied = stored.status == Status.AMBIGUOUS and is_from_here
        is_old = new.fingerprint in self._replaced or (not is_same and self._book.had_upload(new))
        was_by_hand = new.student.upload_name and not stored.student.upload_name
        if not is_same and (is_earlier_attempt(stored, new) or (is_old and not is_tidied)):
            self._leave_out(new)
        elif was_by_hand and is_graded and not new.work:
            # A notebook came by hand before the first download, to make up for this upload.
            self._made_up_for.append(new)
            self._leave_out(new)
        else:
            self.counting.append(new)

    def _leave_out(self, new: Submission) -> None:
        self._left_out[new.fingerprint] = new
        if not new.stray:
            self.notices.setdefault(_KEPT, []).append(new.student.key)

    def store(self) -> None:
        book = self._book
        book.put_files(list(self._notes()), str(self.path))
        for submission in self.counting:
            book.put_submission(submission)
        for new in self._made_up_for:
            kept = book.summary(new.assignment, new.student.key).submission
            timed = replace(kept, student=new.student, late=new.late, submitted_at=new.submitted_at)
            book.put_in_history(new, timed)
        for (assignment, key), successors in self._intake.successors.items():
            book.copy_to_successors(assignment, key, successors)

    def _notes(self) -> Iterator[FileNote]:
        for note in self._intake.files:
            left_out = self._left_out.get(note.fingerprint)
            if not left_out or note.fate == "superseded":
                yield note
            elif left_out.stray:  # With no fingerprint, it is reported whatever was replaced.
                reason = _STRAY.format(left_out.assignment)
                yield FileNote(note.path, "reported", reason, note.student)
            else:
                yield replace(note, fate="superseded", reason=REPLACED)
