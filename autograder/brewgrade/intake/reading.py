"""Read a whole class: deal out the files, open them, and choose what counts for each student."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.intake import attempts, keys, layout
from brewgrade.intake.contents import Item, Kind, examine
from brewgrade.intake.files import File
from brewgrade.intake.names import Label
from brewgrade.intake.templates import Templates
from brewgrade.records import Assignment, FileNote, Status, Submission

HandIns = dict[tuple[str, str], list[tuple[File, Label]]]  # By platform and key.


@dataclass(frozen=True)
class Intake:
    submissions: tuple[Submission, ...]  # One for each assignment and student, in that order.
    files: tuple[FileNote, ...]


def read_class(
    path: Path,
    assignments: Sequence[Assignment],
    only: str | None = None,
    stored: Iterable[Submission] = (),
) -> Intake:
    """Read a file, a folder or a zip, keeping to the assignment `only` if that is given.

    Moodle and Brightspace students are known by name, so pass the gradebook's submissions as
    `stored`: a namesake who arrives in a later download then gets a key of their own.
    """
    names = [assignment.name for assignment in assignments]
    if only is not None and only not in names:
        raise UserError(f"There is no assignment {only}. The course has {', '.join(names)}.")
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
    renamed = {
        old.student.key: new.student.key for old, new in zip(submissions, named, strict=True)
    }
    final = sorted(keys.without_clashes(named), key=lambda s: (s.assignment, s.student.key))
    return Intake(tuple(final), _final_notes(notes, renamed, final))


def _examine_all(hand_ins: HandIns, templates: Templates, only: str | None) -> list[list[Item]]:
    students = [examine(files, templates, only) for files in hand_ins.values()]
    # In a plain folder with just one notebook, the files beside it can only be that student's.
    notebooks = [i for items in students for i in items if i.work and not i.is_script]
    if len(notebooks) != 1 or len(students) == 1 or notebooks[0].label.student.platform != "plain":
        return students
    notebook = notebooks[0]
    others = [item for items in students for item in items if item is not notebook]
    if notebook.name != notebook.path or any(
        i.kind in (Kind.DAMAGED, Kind.FOREIGN) for i in others
    ):
        return students
    everything = [
        (replace(f, name=f.path), notebook.label) for fs in hand_ins.values() for f, _ in fs
    ]
    together = examine(everything, templates, only)
    owned = {path for item in together if item.path == notebook.path for path in item.helpers}
    owned |= {notebook.path, *(item.path for item in together if item.kind is Kind.COURSE)}
    regrouped = [[item for item in items if item.path not in owned] for items in students]
    owner = next(n for n, items in enumerate(students) if any(i is notebook for i in items))
    regrouped[owner] += [item for item in together if item.path in owned]
    return [items for items in regrouped if items]


def _with_strays_marked(submissions: list[Submission]) -> list[Submission]:
    """A platform's download is of one task: the odd notebook of another was sent by mistake."""
    counts = Counter(s.assignment for s in submissions if s.student.platform != "plain")
    usual = max(counts.values(), default=0)
    return [
        replace(s, stray=True)
        if s.student.platform != "plain" and 4 * counts[s.assignment] <= usual
        else s
        for s in submissions
    ]


def _final_notes(
    notes: list[FileNote], renamed: dict[str, str], submissions: list[Submission]
) -> tuple[FileNote, ...]:
    """One note for each file, though a group's file was read for each member."""
    unclear = {
        (s.assignment, s.student.key): s.reason for s in submissions if s.status is Status.AMBIGUOUS
    }
    merged: dict[str, FileNote] = {}
    for note in notes:
        note = replace(note, student=renamed.get(note.student, note.student))
        if note.fate == "graded" and (reason := unclear.get((note.assignment, note.student))):
            note = replace(note, fate="reported", reason=reason)
        if other := merged.get(note.path):
            best = other if other.fate == "graded" else note
            note = replace(best, student=f"{other.student}, {note.student}")
        merged[note.path] = note
    return tuple(merged[path] for path in sorted(merged))
