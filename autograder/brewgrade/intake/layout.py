"""Deal the files that arrived out to the students who handed them in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.intake import limits, names, platforms
from brewgrade.intake.files import File, in_folder, in_zip, on_disk
from brewgrade.intake.limits import Rejected
from brewgrade.intake.names import Label
from brewgrade.intake.platforms import Entries, Labels

Dealt = tuple[File, Label | None]  # A platform's own record belongs to no student.
_WORK = re.compile(r"\.(ipynb|zip)\b", re.I)
_WRAPPER = re.compile(r"(submissions( ?\(\d+\))?|assignment_\d+_export)(\.zip)?", re.I)
_STUDENTS_BESIDE_A_DOWNLOAD = 3
OTTER_EXPORT = re.compile(r"_(\d{4}_\d\d_\d\dT[\d_]+)(?=\.zip)")


def deal(path: Path, assignments: tuple[str, ...]) -> list[Dealt]:
    try:
        files = _list(path, assignments)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except Rejected as fault:
        raise UserError(f"Cannot read {path}. {fault}") from None
    if not files:
        raise UserError(f"{path} holds no files.")
    entries = _entries(files)
    return list(_deal(entries, platforms.label(entries), assignments))


def _list(path: Path, assignments: tuple[str, ...]) -> list[File]:
    if path.is_dir():
        return list(in_folder(path))
    file = on_disk(path.resolve(), path.name)
    if not file.is_zip or OTTER_EXPORT.search(file.name):
        return [file]
    files = inside = in_zip(path)
    # Zipping the class's folder puts that folder in the zip.
    while not _is_class(entries := _entries(inside), assignments):
        if len(entries) != 1 or not _is_folder(inside):
            is_own = _is_named_for(files, assignments) and not _is_wrapper(file.name, assignments)
            return [file] if is_own or platforms.label({file.name: [file]}) else files
        inside = _descend(inside)
    return inside


def _is_class(entries: Entries, assignments: tuple[str, ...]) -> bool:
    students = sum(
        not entry.startswith((*assignments, "Untitled")) and _holds_work(files)
        for entry, files in entries.items()
    )
    return students > 1 or platforms.GRADESCOPE_RECORD in entries or bool(platforms.label(entries))


def _is_named_for(files: list[File], assignments: tuple[str, ...]) -> bool:
    """Whether the notebooks and their folders bear assignments' names, and so no student's."""
    parts = [part for file in files if _holds_work([file]) for part in file.name.split("/")]
    return bool(parts) and all(part.startswith(assignments) for part in parts)


def _holds_work(files: list[File]) -> bool:
    return any(_WORK.search(file.name) for file in files)


def _is_wrapper(entry: str, assignments: tuple[str, ...]) -> bool:
    return entry.removesuffix(".zip") in assignments or bool(_WRAPPER.fullmatch(entry))


def _deal(entries: Entries, labels: Labels, assignments: tuple[str, ...]) -> Iterator[Dealt]:
    records = {"index.html", platforms.GRADESCOPE_RECORD} if labels else set()
    others = {e: files for e, files in entries.items() if e not in labels and e not in records}
    downloads = _downloads(others, assignments, is_alone=len(entries) == 1)
    for entry, files in entries.items():
        if entry in labels:
            yield from (_hand_to(label, file) for label in labels[entry] for file in files)
        elif entry in records:
            yield from ((file, None) for file in files)
        elif entry in downloads:
            yield from _deal(*downloads[entry], assignments)
        else:
            yield from (_hand_to(names.plain(entry, "/" in file.name), file) for file in files)


def _downloads(
    entries: Entries, assignments: tuple[str, ...], is_alone: bool
) -> dict[str, tuple[Entries, Labels]]:
    """The folders and zips that hold a class, and not one student's work."""
    certain, likely = {}, {}
    for entry, files in entries.items():
        inside = _look_inside(files)
        if inside and _is_wrapper(entry, assignments):
            certain[entry] = inside, platforms.label(inside)
        elif is_alone and (labels := platforms.label(inside)):
            certain[entry] = inside, labels
        elif platforms.GRADESCOPE_RECORD not in inside:
            labels = platforms.label(inside)
            if len({label.student.key for some in labels.values() for label in some}) > 1:
                likely[entry] = inside, labels
    # Among many students' own zips, one that looks like a download must not speak for others.
    students = sum(map(_holds_work, entries.values())) - len(certain) - len(likely)
    return certain | (likely if students <= _STUDENTS_BESIDE_A_DOWNLOAD else {})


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
    is_wrapped = len(entries) == 1 and _is_folder(inside) and not platforms.label(entries)
    return _entries(_descend(inside)) if is_wrapped and file.is_zip else entries


def _entries(files: list[File]) -> Entries:
    entries = defaultdict(list)
    for file in files:
        entries[file.name.partition("/")[0]].append(file)
    return dict(entries)


def _is_folder(files: list[File]) -> bool:
    return all("/" in file.name for file in files)


def _descend(files: list[File]) -> list[File]:
    return [replace(file, name=file.name.partition("/")[2]) for file in files]
