"""Of all that one student handed in, choose what counts, and account for the rest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from brewgrade.digests import digest
from brewgrade.intake import file_names
from brewgrade.intake.contents import ExaminedFile, Examiner, FileKind
from brewgrade.intake.file_names import OTTER_EXPORT
from brewgrade.intake.templates import Template
from brewgrade.model import Fate, FileNote, Status, Submission

_NOT_THE_STUDENTS = {
    FileKind.COURSE: "The course's own files are used instead.",
    FileKind.RECEIPT: "It is the platform's receipt.",
}


def is_earlier_attempt(stored: Submission, new: Submission) -> bool:
    """Whether `new` must leave `stored` in place, as when an old download is graded again."""
    if stored.status is Status.MISSING:
        return False
    if new.stray != stored.stray:
        return new.stray
    if stored.submitted_at and new.submitted_at:
        comparable = bool(stored.submitted_at.tzinfo) == bool(new.submitted_at.tzinfo)
        return comparable and new.submitted_at < stored.submitted_at
    # Either of the files that left a row ambiguous may be the one to settle it.
    settles = stored.status is Status.AMBIGUOUS and new.work
    return not settles and 0 < _canvas_upload(new) < _canvas_upload(stored)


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


def fingerprint(parts: Iterable[object]) -> str:
    """A digest of the parts, whatever their order."""
    return digest("".join(sorted(map(ascii, parts))).encode())


def _upload(item: ExaminedFile) -> object:
    """What tells one upload from another. Not its path, which changes with the download."""
    label, student = item.label, item.student
    helpers = sorted(digest(data, 64) for data in item.work.files.values()) if item.work else []
    return student.key, student.platform, label.upload, label.moment, item.digest, helpers


def _canvas_upload(submission: Submission) -> int:
    label = file_names.canvas(f"{submission.student.upload_name}_file")
    return label.upload if label and submission.student.platform == "canvas" else 0


def choose(
    items: Sequence[ExaminedFile], examiner: Examiner, default: str
) -> tuple[list[Submission], list[FileNote]]:
    """One student's submission for each assignment, and a note on what became of each file.

    `default` is the assignment of a file that shows no trace of one, if that can be told.
    """
    student = items[0].student
    has_work = any(i.work or (i.kind is FileKind.FOREIGN and i.assignment) for i in items)
    by_assignment = defaultdict(list)
    for item in items:
        # In a plain folder, a file such as a roster or a scratch notebook makes no student.
        is_sent = student.platform != "plain" or ".zip/" in item.name.lower()
        is_last_resort = not has_work and (is_sent or item.kind is FileKind.DOCUMENT)
        name = item.assignment or default
        if (item.kind <= FileKind.TEMPLATE or is_last_resort) and examiner.only in (None, name):
            by_assignment[name].append(item)
    by_assignment.pop("", None)

    fates: dict[str, tuple[Fate, str, str]] = {
        path: ("superseded", "It goes with a notebook that was not graded.", "")
        for item in items
        for path in item.helpers
    }
    fates |= {
        item.path: ("superseded", _NOT_THE_STUDENTS[item.kind], "")
        for item in items
        if item.kind in _NOT_THE_STUDENTS
    }
    submissions = []
    for name, candidates in by_assignment.items():
        counting, parts = _whole(candidates, examiner.templates[name])
        submissions.append(submission := _submission(name, counting, candidates))
        for item in candidates:
            if item in parts and submission.work:
                fates[item.path] = "graded", "", name
                fates |= dict.fromkeys(item.helpers, ("graded", f"It goes with {item.path}.", name))
            elif item in parts:
                fates[item.path] = "reported", submission.reason, name
            elif item.work or item.label.moment < counting[0].label.moment:
                fates[item.path] = "superseded", f"{counting[0].path} counts instead.", name

    key = student.key if submissions or student.platform != "plain" else ""
    notes = []
    for item in items:
        fate, reason, name = fates.get(item.path, ("reported", item.reason, item.assignment))
        notes.append(FileNote(item.path, fate, reason, key, name))
    return submissions, notes


def _whole(
    candidates: list[ExaminedFile], template: Template
) -> tuple[list[ExaminedFile], list[ExaminedFile]]:
    """What counts for an assignment, which may have several notebooks, and the files it is from."""
    notebooks = sorted({item.notebook for item in candidates} - {""})
    if not notebooks:
        return (counting := _counting(candidates, template)), counting
    each = [_counting([i for i in candidates if i.notebook == n], template) for n in notebooks]
    if len(each) < len(template.notebooks):  # A damaged file may be one of those that are absent.
        each += [[i] for i in candidates if i.kind is FileKind.DAMAGED and not i.notebook]
    for counting in each:
        if len(counting) > 1 or not counting[0].work:
            return counting, counting
    parts = [item for [item] in each]
    return [_combined(parts, template)] if parts[1:] else parts, parts


def _combined(items: Sequence[ExaminedFile], template: Template) -> ExaminedFile:
    """A student's notebooks of one assignment as one item, with the latest one's label."""
    items = sorted(items, key=lambda item: template.notebooks.index(item.notebook))
    works = [item.work for item in items if item.work]
    cells = tuple(cell for work in works for cell in work.cells)
    files = {name: data for work in works for name, data in work.files.items()}
    latest = max(items, key=lambda item: (item.label.moment, item.label.upload))
    whole = replace(latest, digest=" ".join(item.digest for item in items))
    whole.fill(replace(works[0], cells=cells, files=files), template)
    return whole


def _counting(candidates: list[ExaminedFile], template: Template) -> list[ExaminedFile]:
    """The one item that counts, or the several that might."""
    # A damaged file ranks with work, so that an earlier attempt never counts in its place.
    rank = max(FileKind.DAMAGED, min(item.kind for item in candidates))
    best = [item for item in candidates if item.kind <= rank]
    latest = max(item.label.moment for item in best)
    best = [item for item in best if item.label.moment == latest]
    newest = dict(sorted(map(_version, best)))  # Of each name, the last in order stays.
    best = [item for item in best if _version(item) in newest.items()]
    works = sorted((i for i in best if i.kind is FileKind.WORK), key=lambda item: item.is_script)
    if not works:
        return best[:1]
    return works[:1] if all(_same(works[0], other, template) for other in works[1:]) else works


def _version(item: ExaminedFile) -> tuple[str, tuple[int, str]]:
    """A name that all versions of a file share, and this one's place among them."""
    outer, slash, inner = item.name.partition("/")
    name = (file_names.without_repeat(outer) if item.label.upload else outer) + slash + inner
    exported = OTTER_EXPORT.search(name)
    return OTTER_EXPORT.sub("", name), (item.label.upload, exported[1] if exported else "")


def _same(first: ExaminedFile, other: ExaminedFile, template: Template) -> bool:
    """Whether two files hold the same work, so that it does not matter which is graded."""
    assert first.work and other.work
    if other.is_script and not first.is_script:
        in_notebook, in_script = (
            list(template.own_code(w.cells)) for w in (first.work, other.work)
        )
        return in_notebook == in_script
    one, two = ([c for c in w.cells if c.kind == "code"] for w in (first.work, other.work))
    return (one, first.written, first.work.files) == (two, other.written, other.work.files)


def _submission(
    assignment: str, counting: list[ExaminedFile], candidates: list[ExaminedFile]
) -> Submission:
    item = max(counting, key=lambda item: item.label.upload)
    label = item.label
    status, reason = (None, "") if item.kind is FileKind.WORK else (item.status, item.reason)
    if len(counting) > 1:
        status = Status.AMBIGUOUS
        reason = f"{' and '.join(i.path for i in counting[:5])} differ. " + (
            "Extract the one that counts, keep its name, and grade it alone."
            if label.upload
            else "Keep only the one that counts, or grade it alone with --student."
        )
    elif item.kind is FileKind.DAMAGED and (
        earlier := [i for i in candidates if i.kind is FileKind.WORK]
    ):
        reason += f" An earlier attempt can be read: {earlier[-1].path}."
    moments = {other.label.moment for other in candidates if other.label.moment <= label.moment}
    return Submission(
        assignment,
        label.student,
        item.path,
        work=None if status else item.work,
        status=status,
        reason=reason,
        written=item.written if len(counting) == 1 else {},
        unclaimed=item.unclaimed if len(counting) == 1 else "",
        submitted_at=label.submitted_at,
        late=label.late,
        attempt=max(label.attempt, len(moments)),
        group=label.group,
        fingerprint=fingerprint([assignment, *map(_upload, counting)]),
    )
