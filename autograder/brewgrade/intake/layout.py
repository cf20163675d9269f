"""Deal the files that arrived out to the students who handed them in."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.intake import limits, names, platforms
from brewgrade.intake.files import File, in_folder, in_zip, on_disk
from brewgrade.intake.limits import Rejected
from brewgrade.intake.names import Label
from brewgrade.intake.platforms import Entries, Labels

Dealt = tuple[File, Label | None]  # A platform's own record belongs to no student.
HOLDS_WORK = re.compile(r"\.(ipynb|zip)\b", re.I)
OTTER_EXPORT = re.compile(r"_(\d{4}_\d\d_\d\dT[\d_]+)(?=\.zip)")


def deal(path: Path, assignments: Collection[str]) -> list[Dealt]:
    try:
        files = _list(path, assignments)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except Rejected as fault:
        raise UserError(f"Cannot read {path}. {fault}") from None
    if not files:
        raise UserError(f"{path} holds no files.")
    entries = _entries(files)
    return list(_deal(entries, platforms.label(entries), {"submissions", *assignments}))


def _list(path: Path, assignments: Collection[str]) -> list[File]:
    if path.is_dir():
        return list(in_folder(path))
    file = on_disk(path.resolve(), path.name)
    if not file.is_zip or OTTER_EXPORT.search(file.name):
        return [file]
    files = in_zip(path)
    entries = _entries(files)
    # Zipping the class's folder puts that folder in the zip.
    while len(entries) == 1 and _is_folder(files) and not platforms.label(entries):
        inside = _entries(_descend(files))
        if _count_students(inside, assignments) < 2:
            break
        files, entries = _descend(files), inside
    is_one_students = _count_students(entries, assignments) < 2 and not platforms.label(entries)
    if is_one_students and platforms.label({file.name: [file]}):
        return [file]
    if is_one_students and files and all(e.startswith(tuple(assignments)) for e in entries):
        return [file] if path.stem not in ("submissions", *assignments) else files
    return files


def _count_students(entries: Entries, assignments: Collection[str]) -> int:
    """The entries that hold work, and are not simply named after an assignment."""
    return sum(
        not entry.startswith((*assignments, "Untitled"))
        and any(HOLDS_WORK.search(f.name) for f in held)
        for entry, held in entries.items()
    )


def _deal(entries: Entries, labels: Labels, wrappers: Collection[str]) -> Iterator[Dealt]:
    for entry, files in entries.items():
        if entry in labels:
            yield from (_hand_to(label, file) for label in labels[entry] for file in files)
        elif labels and entry in ("index.html", platforms.GRADESCOPE_RECORD):
            yield from ((file, None) for file in files)
        else:
            inside = _look_inside(files)
            found = platforms.label(inside)
            students = {label.student.key for some in found.values() for label in some}
            is_download = len(students) > 1 or (students and len(entries) == 1)
            if is_download or (inside and entry.removesuffix(".zip") in wrappers):
                yield from _deal(inside, found, wrappers)
            else:
                yield from (_hand_to(names.plain(entry, "/" in f.name), f) for f in files)


def _hand_to(label: Label, file: File) -> Dealt:
    parts = (label.file, file.name.partition("/")[2])
    return replace(file, name="/".join(part for part in parts if part)), label


def _look_inside(files: list[File]) -> Entries:
    """The entries of a folder or a zip, which may be a whole download."""
    file = files[0]
    if _is_folder(files):
        inside = _descend(files)
    elif len(files) > 1 or not file.is_zip or file.fault or ".zip/" in file.path.lower():
        return {}
    else:
        try:
            location = file.opener if file.size > limits.FILE_BYTES else None
            inside = in_zip(
                location if isinstance(location, Path) else file.read(), f"{file.path}/"
            )
        except Rejected:
            return {}  # It is reported when it is opened as a student's.
    entries = _entries(inside)
    if len(entries) == 1 and _is_folder(inside) and not platforms.label(entries):
        deeper = _entries(_descend(inside))
        return deeper if platforms.label(deeper) else entries
    return entries


def _entries(files: list[File]) -> Entries:
    entries = defaultdict(list)
    for file in files:
        entries[file.name.partition("/")[0]].append(file)
    return dict(entries)


def _is_folder(files: list[File]) -> bool:
    return all("/" in file.name for file in files)


def _descend(files: list[File]) -> list[File]:
    return [replace(file, name=file.name.partition("/")[2]) for file in files]
