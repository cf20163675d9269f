"""Read a whole class: deal out the files, open them, and choose what counts for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from brewgrade.errors import UserError, unknown
from brewgrade.intake import attempts, keys, layout
from brewgrade.intake.contents import Item, Kind, examine
from brewgrade.intake.files import File
from brewgrade.intake.identity import Identities
from brewgrade.intake.names import Label
from brewgrade.intake.templates import Templates
from brewgrade.model import Assignment, FileNote, Status, Submission
from brewgrade.people import People

HandIns = dict[tuple[str, str], list[tuple[File, Label]]]  # By platform and key.


@dataclass(frozen=True)
class Intake:
    submissions: tuple[Submission, ...]  # One for each assignment and student, in that order.
    files: tuple[FileNote, ...]
    identities: Identities


def read_class(
    path: Path,
    assignments: Sequence[Assignment],
    only: str | None = None,
    stored: Sequence[Submission] = (),
    roster: People | None = None,
) -> Intake:
    """Read a file, a folder or a zip, keeping to the assignment `only` if that is given.

    Pass the gradebook's submissions as `stored`. Someone whom the roster shows to be there already
    then keeps their key, and a namesake on Moodle or Brightspace gets a key of their own.
    """
    names = tuple(assignment.name for assignment in assignments)
    if only is not None and only not in names:
        raise UserError(unknown("assignment", only, names))
    notes: list[FileNote] = []
    hand_ins: HandIns = defaultdict(list)
    for file, label in layout.deal(path, names):
        if label:
            hand_ins[label.student.platform, label.student.key].append((file, label))
        else:
            notes.append(FileNote(file.path, "superseded", "It is the platform's own record."))

    templates = Templates(assignments)
    students = _examine_all(hand_ins, templates, only)
    seen = {item.assignment for items in students for item in items if item.work} or set(names)
    default = only or (seen.pop() if len(seen) == 1 else "")
    submissions: list[Submission] = []
    for items in students:
        chosen, accounted = attempts.choose(items, templates, default, only)
        submissions += chosen
        notes += accounted

    submissions = _with_strays_marked(submissions)
    named = keys.by_name(submissions, stored)
    identities = Identities(roster, stored, named)
    named = [identities.apply(submission) for submission in named]
    renamed = {
        old.student.key: new.student.key for old, new in zip(submissions, named, strict=True)
    }
    final = sorted(keys.without_clashes(named), key=lambda s: (s.assignment, s.student.key))
    return Intake(tuple(final), _final_notes(notes, renamed, final), identities)


def _examine_all(hand_ins: HandIns, templates: Templates, only: str | None) -> list[list[Item]]:
    found = {owner: examine(files, templates, only) for owner, files in hand_ins.items()}
    if templates.is_stock:
        for owner in _with_only_a_script(found):
            found[owner] = examine(hand_ins[owner], templates, only, any_script=True)
    loose = [
        (platform, key)
        for (platform, key), items in found.items()
        if platform == "plain" and all(item.kind is Kind.OTHER for item in items)
        if not any(file.is_zip for file, _ in hand_ins[platform, key])
    ]
    # Files that lie beside the only student's notebook in a plain folder can only be theirs.
    if loose and len(found) == len(loose) + 1:
        [owner] = found.keys() - loose
        file, label = hand_ins[owner][0]
        if owner[0] == "plain" and file.name == file.path and not file.is_zip:
            beside = [(replace(f, name=f.path), label) for key in loose for f, _ in hand_ins[key]]
            return [examine(hand_ins[owner] + beside, templates, only)]
    return list(found.values())


def _with_only_a_script(found: dict[tuple[str, str], list[Item]]) -> Iterator[tuple[str, str]]:
    """Stock Otter grades any lone script. One that a notebook of the class loads is a helper."""
    works = (item.work for items in found.values() for item in items if item.work)
    code = "\n".join({cell.source for work in works for cell in work.cells if cell.kind == "code"})
    loaded = set(re.findall(r"(?:import|from|%run) +(\w+)", code))
    for owner, items in found.items():
        scripts = [Path(item.name).stem for item in items if item.is_script]
        is_lone = len(scripts) == 1 and all(item.kind is Kind.OTHER for item in items)
        if is_lone and scripts[0] not in loaded:
            yield owner


def _with_strays_marked(submissions: list[Submission]) -> list[Submission]:
    """A platform's download is of one task: the odd notebook of another was sent by mistake."""

    def download(submission: Submission) -> str | None:
        own_part = submission.student.upload_name
        return submission.source.partition(own_part)[0] if own_part else None

    counts: dict[str | None, Counter[str]] = defaultdict(Counter)
    for submission in submissions:
        counts[download(submission)][submission.assignment] += 1

    def is_stray(submission: Submission) -> bool:
        beside = counts[folder := download(submission)]
        return folder is not None and 4 * beside[submission.assignment] <= max(beside.values())

    return [replace(s, stray=True) if is_stray(s) else s for s in submissions]


def _final_notes(
    notes: list[FileNote], renamed: dict[str, str], submissions: list[Submission]
) -> tuple[FileNote, ...]:
    """One note for each file, though a group's file was read for each member."""
    unclear = {
        (s.assignment, s.student.key): s.reason for s in submissions if s.status is Status.AMBIGUOUS
    }
    theirs = defaultdict(list)
    for submission in submissions:
        theirs[submission.student.key].append(submission)
    merged: dict[str, FileNote] = {}
    for note in notes:
        key = renamed.get(note.student, note.student)
        owners = [s.fingerprint for s in theirs[key] if note.assignment in ("", s.assignment)]
        note = replace(note, student=key, fingerprint=owners[0] if len(owners) == 1 else "")
        if note.fate == "graded" and (reason := unclear.get((note.assignment, note.student))):
            note = replace(note, fate="reported", reason=reason)
        if other := merged.get(note.path):
            best = other if other.fate == "graded" else note
            note = replace(best, student=f"{other.student}, {note.student}")
        merged[note.path] = note
    return tuple(merged[path] for path in sorted(merged))
