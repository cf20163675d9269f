"""Deal the files that arrived out to the students who handed them in.

Go down through folders and zips to the level whose names tell students apart. There each entry
is one student's, and whatever is inside it names nobody.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.intake import file_names, nbgrader_tree, platforms, quotas
from brewgrade.intake.contents import Examiner, FileKind
from brewgrade.intake.file_names import Label
from brewgrade.intake.owners import Owners
from brewgrade.intake.platforms import Entries
from brewgrade.intake.quotas import Rejected
from brewgrade.intake.templates import Templates
from brewgrade.intake.unpacking import Dealt, File, in_folder, in_zip, on_disk
from brewgrade.model import FileNote, Platform, Student
from brewgrade.people import People

_WORK = re.compile(r"\.(ipynb|zip)\b", re.I)
_STUDENTS_BESIDE_A_DOWNLOAD = 3
_WHOSE = "Its name does not say whose it is. Rename it, or grade it alone with --student."


class DownloadLayout:
    def __init__(
        self, templates: Templates, roster: People | None, platform: Platform | None
    ) -> None:
        """`platform` is what the instructor says that the download is."""
        self._templates, self._platform = templates, platform
        self._owners = Owners(templates.assignments, roster)

    def deal(self, path: Path, student: str | None = None) -> list[Dealt]:
        """Each file with its owner, or with a note if it is nobody's. `student` owns them all."""
        try:
            files = list(in_folder(path)) if path.is_dir() else [on_disk(path.resolve(), path.name)]
            if student and files:
                return [replace(file, label=Label(Student(student))) for file in files]
            dealt = self._deal_class(path, files) if path.is_dir() else self._deal_one(path, *files)
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from None
        except Rejected as fault:
            raise UserError(f"Cannot read {path}. {fault}") from None
        if self._platform not in {None, *(file.student.platform for file in _owned(dealt))}:
            raise UserError(f"Nothing in {path} is named as in a download from {self._platform}.")
        return dealt

    def _deal_one(self, path: Path, file: File) -> list[Dealt]:
        """The one file that the instructor gave: a student's, or a zip of the class."""
        alone, name = list(self._deal([file], look_inside=False)), file_names.stem(file.name)
        if _is_download(alone):
            return alone
        is_own = self._owners.is_listed(name) or file_names.OTTER_EXPORT.search(file.name)
        if file.is_zip and not is_own:
            inside = self._deal_class(path, files := in_zip(path))
            found = _with_work(inside)
            are_numbered = all(re.search(r"\d$", key) for key in found)
            several = len(found) > 1 and (are_numbered or self._owners.is_generic(name))
            if self._count(inside)[0] or several or not any(map(_is_work, files)):
                return inside
        if self._owners.names_nobody(name):
            raise UserError(
                f"The name of {path} does not say whose work it is. "
                "Add --student with their key, id or login."
            )
        return alone

    def _deal_class(self, path: Path, files: list[File]) -> list[Dealt]:
        if not files:
            raise UserError(f"{path} holds no files.")
        if _is_download(dealt := list(self._deal(files))):
            return dealt
        names = [a.name for a in self._templates.assignments if a.origin.format == "nbgrader"]
        return [each for name in names for each in nbgrader_tree.deal(files, name)] or dealt

    def _deal(self, files: list[File], look_inside: bool = True) -> Iterator[Dealt]:
        """The contents of one folder."""
        entries: Entries = defaultdict(list)
        for file in files:
            entries[file.name.partition("/")[0]].append(file)
        labels = platforms.label(entries, self._platform)
        records = {"index.html", platforms.GRADESCOPE_RECORD} if labels else set()
        others = {e: held for e, held in entries.items() if e not in labels and e not in records}
        classes = self._classes(others, is_beside_download=bool(labels)) if look_inside else {}
        keys = self._owners.keys({_stem(entry, held) for entry, held in others.items()})
        for entry, held in entries.items():
            if entry in labels:
                yield from (_hand_to(label, file) for label in labels[entry] for file in held)
            elif entry in records:
                yield FileNote(held[0].path, "superseded", "It is the platform's own record.")
            elif entry in classes:
                yield from classes[entry]
            elif self._owners.is_title(_stem(entry, held)) and any(map(_is_work, held)):
                yield from (FileNote(file.path, "reported", _WHOSE) for file in held)
            else:
                student = Student(keys[_stem(entry, held)])
                for file in held:
                    yield _hand_to(Label(student, "" if "/" in file.name else entry), file)

    def _classes(self, entries: Entries, is_beside_download: bool) -> dict[str, list[Dealt]]:
        """The folders and zips that hold a class, and not one student's work."""
        holders = sum(any(map(_is_work, held)) for held in entries.values()) + is_beside_download
        classes, doubtful = {}, {}
        for entry, held in entries.items():
            name = _stem(entry, held)
            if self._owners.is_listed(name) or not (files := _contents(held)):
                continue
            is_alone, is_generic = holders <= 1, self._owners.is_generic(name)
            try:
                inside = list(self._deal(files))
            except UserError:  # A damaged download stops the run, and a student's zip does not.
                if is_alone or is_generic:
                    raise
                continue
            named, sure = self._count(inside)
            if self._owners.is_title(name) or name.lower().startswith("submissions"):
                if _owned(inside):
                    classes[entry] = inside
            elif is_alone or is_generic:
                is_enough = sure or named >= (1 if is_alone and is_generic else 2)
                if is_enough and (sure or is_generic or not self._is_portfolio(inside)):
                    classes[entry] = inside
            elif sure > 1:
                doubtful[entry] = inside
        # Among many students' own zips, one that looks like a class must not speak for others.
        students = holders - len(classes) - len(doubtful)
        return classes | (doubtful if students <= _STUDENTS_BESIDE_A_DOWNLOAD else {})

    def _is_portfolio(self, inside: Sequence[Dealt]) -> bool:
        """Whether a folder or zip with a name of its own holds one person's notebooks.

        It does unless two are of one assignment, under names less alike than `gd` and `gd_fixed`.
        """
        seen: dict[tuple[str, str], set[str]] = {}
        unrecognised = 0
        for file in filter(_is_work, _owned(inside)):
            if file.is_zip or not file.label.file:
                return False
            [item] = Examiner(self._templates).examine([file])
            if item.kind is FileKind.FOREIGN:
                unrecognised += 1
                continue
            words = set(re.findall(r"[^\W_]+", file.student.key))
            first = seen.setdefault((item.assignment, item.notebook), words)
            if not item.assignment or not (words <= first or first <= words):
                return False
        return len(seen) >= max(1, unrecognised)

    def _count(self, dealt: Sequence[Dealt]) -> tuple[int, int]:
        """How many here have work under a name of their own, and how many are surely students."""
        students = _with_work(dealt).values()
        named = [s for s in students if s.upload_name or not self._owners.is_generic(s.key)]
        return len(named), sum(bool(s.upload_name) or self._owners.is_listed(s.key) for s in named)


def _owned(dealt: Sequence[Dealt]) -> list[File]:
    return [each for each in dealt if isinstance(each, File)]


def _is_download(dealt: Sequence[Dealt]) -> bool:
    return any(file.student.upload_name for file in _owned(dealt))


def _with_work(dealt: Sequence[Dealt]) -> dict[str, Student]:
    return {f.student.key: f.student for f in _owned(dealt) if f.student.upload_name or _is_work(f)}


def _is_work(file: File) -> bool:
    return bool(_WORK.search(file.name))


def _is_folder(held: list[File]) -> bool:
    return all("/" in file.name for file in held)


def _stem(entry: str, held: list[File]) -> str:
    return entry.strip() or entry if _is_folder(held) else file_names.stem(entry)


def _hand_to(label: Label, file: File) -> File:
    """The file with its owner, and without the part of its name that says whose it is."""
    parts = (label.file, file.name.partition("/")[2])
    label = replace(label, folder=file.path.removesuffix(file.name))
    return replace(file, name="/".join(part for part in parts if part), label=label)


def _contents(held: list[File]) -> list[File]:
    """What is inside a folder or a zip. A zip within a zip is left to be opened as a student's."""
    file = held[0]
    if _is_folder(held):
        is_too_deep = file.path.count("/") - file.name.count("/") > quotas.FOLDER_DEPTH
        return [] if is_too_deep else [replace(f, name=f.name.partition("/")[2]) for f in held]
    if len(held) > 1 or not file.is_zip or file.fault or ".zip/" in file.path.lower():
        return []
    try:
        location = file.opener if file.size > quotas.FILE_BYTES else None
        return in_zip(location if isinstance(location, Path) else file.read(), f"{file.path}/")
    except Rejected:
        return []  # It is reported when it is opened as a student's.
