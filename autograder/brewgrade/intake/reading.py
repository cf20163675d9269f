"""Read a whole class: deal out the files, open them, and choose what counts for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from brewgrade.errors import UserError, unknown
from brewgrade.intake import attempts, teams_and_times
from brewgrade.intake.contents import ExaminedFile, Examiner, FileKind
from brewgrade.intake.download_layout import DownloadLayout
from brewgrade.intake.templates import Templates
from brewgrade.intake.unpacking import File
from brewgrade.model import Assignment, FileNote, Platform, Status, Submission
from brewgrade.people import Identities, People


@dataclass(frozen=True)
class Intake:
    submissions: tuple[Submission, ...]  # One for each assignment and student, in that order.
    files: tuple[FileNote, ...]
    # By assignment and key, the stored rows that are now known to be these other students'.
    successors: dict[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)


def read_class(
    path: Path,
    assignments: Sequence[Assignment],
    only: str | None = None,
    identities: Identities | None = None,
    *,
    platform: Platform | None = None,
    student: str | None = None,
    worksheet: People | None = None,
) -> Intake:
    """Read a file, a folder or a zip, keeping to the assignment `only` if that is given.

    `identities` knows the gradebook's submissions and the rosters, and gives each their key.
    With `student`, all of it is that student's. `worksheet` is the roster that came with this
    download: if it is Moodle's, it gives the teams and the times.
    """
    names = tuple(assignment.name for assignment in assignments)
    if only is not None and only not in names:
        raise UserError(unknown("assignment", only, names))
    identities = identities or Identities()
    stored, roster = identities.stored, next(iter(identities.rosters), None)
    examiner = Examiner(Templates(assignments), only)
    notes: list[FileNote] = []
    hand_ins = defaultdict(list)
    for dealt in DownloadLayout(examiner.templates, roster, platform).deal(path, student):
        if isinstance(dealt, FileNote):
            notes.append(dealt)
        else:
            hand_ins[dealt.student.platform, dealt.student.key].append(dealt)

    students = _examine_all(list(hand_ins.values()), examiner)
    seen = {item.assignment for items in students for item in items if item.work} or set(names)
    default = only or (seen.pop() if len(seen) == 1 else "")
    submissions: list[Submission] = []
    for items in students:
        chosen, accounted = attempts.choose(items, examiner, default)
        submissions += chosen
        notes += accounted

    folders = {item.path: item.label.folder for items in students for item in items}
    submissions = _with_strays_marked(submissions, folders)
    origins = list(teams_and_times.completed(submissions, stored, worksheet))
    named = identities.assign([each for _, each in origins])
    final = sorted(attempts.without_clashes(named), key=lambda s: (s.assignment, s.student.key))

    by_key = {(each.assignment, each.student.key): each for each in final}
    owners = defaultdict(list)  # By the key that a file was dealt to.
    for (key, _), each in zip(origins, named, strict=True):
        owners[key].append(by_key[each.assignment, each.student.key])
    successors = {} if student else _successors(stored, final)
    return Intake(tuple(final), _final_notes(notes, owners), successors)


def _successors(
    stored: Sequence[Submission], arrived: Sequence[Submission]
) -> dict[tuple[str, str], tuple[str, ...]]:
    """The stored rows that turn out to be other students', with those students' keys.

    A team's row goes to its members. A row named after a file goes to whom the roster finds in it.
    """
    by_upload = defaultdict(list)
    for new in arrived:
        by_upload[new.assignment, new.student.upload_name or new.source].append(new)
    present = {(new.assignment, new.student.key) for new in arrived}
    found = {}
    for old in stored:
        if (old.assignment, old.student.key) not in present and old.source and not old.group:
            same = by_upload[old.assignment, old.student.upload_name or old.source]
            is_from_name = old.student.platform == "plain" and old.student.key in old.source
            if keys := tuple(new.student.key for new in same if new.group or is_from_name):
                found[old.assignment, old.student.key] = keys
    return found


def _examine_all(hand_ins: list[list[File]], examiner: Examiner) -> list[list[ExaminedFile]]:
    """Each student's files. Where they hold no work, the rest of the class shows what they are."""
    found = [examiner.examine(files) for files in hand_ins]
    if examiner.templates.takes_any_notebook:
        # Otter would grade a lone script. One that somebody's notebook loads is only a helper.
        works = (item.work for items in found for item in items if item.work)
        code = "\n".join({c.source for work in works for c in work.cells if c.kind == "code"})
        loaded = set(re.findall(r"(?:import|from|%run) +(\w+)", code))
        for number, items in enumerate(found):
            scripts = [Path(item.name).stem for item in items if item.is_script]
            if len(scripts) == 1 and scripts[0] not in loaded and _are_loose(items):
                found[number] = replace(examiner, any_script=True).examine(hand_ins[number])
    # Files that lie beside the only student's notebook in a plain folder can only be theirs.
    owners = [
        files
        for files, items in zip(hand_ins, found, strict=True)
        if not (_are_loose(items) and all(map(_is_plain, files)))
    ]
    if len(owners) == 1 < len(hand_ins):
        [own], first = owners, owners[0][0]
        if _is_plain(first) and first.name == first.path:
            beside = (file for files in hand_ins if files is not own for file in files)
            theirs = [replace(file, name=file.path, label=first.label) for file in beside]
            return [examiner.examine(own + theirs)]
    return found


def _is_plain(file: File) -> bool:
    return file.student.platform == "plain" and not file.is_zip


def _are_loose(items: Sequence[ExaminedFile]) -> bool:
    return all(item.kind is FileKind.OTHER for item in items)


def _with_strays_marked(submissions: list[Submission], folders: dict[str, str]) -> list[Submission]:
    """A few notebooks of one assignment, in a folder with many of another, were sent by mistake."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for submission in submissions:
        counts[folders[submission.source]][submission.assignment] += 1

    def is_stray(submission: Submission) -> bool:
        beside = counts[folders[submission.source]]
        return 3 * beside[submission.assignment] <= max(beside.values())

    return [replace(s, stray=True) if is_stray(s) else s for s in submissions]


def _final_notes(
    notes: list[FileNote], owners: dict[str, list[Submission]]
) -> tuple[FileNote, ...]:
    """One note for each file, though a group's file is each member's."""
    merged: dict[str, FileNote] = {}
    for note in notes:
        theirs = owners.get(note.student, [])
        students = ", ".join(dict.fromkeys(s.student.key for s in theirs)) or note.student
        theirs = [s for s in theirs if note.assignment in ("", s.assignment)]
        is_of_one = len({s.assignment for s in theirs}) == 1
        fingerprint = theirs[0].fingerprint if is_of_one else ""
        note = replace(note, student=students, fingerprint=fingerprint)
        if note.fate == "graded" and is_of_one and theirs[0].status is Status.AMBIGUOUS:
            note = replace(note, fate="reported", reason=theirs[0].reason)
        if other := merged.get(note.path):
            best = other if other.fate == "graded" else note
            note = replace(best, student=f"{other.student}, {note.student}")
        merged[note.path] = note
    return tuple(merged[path] for path in sorted(merged))
