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
from brewgrade.intake.contents import FileKind, examine
from brewgrade.intake.file_names import Dealt, Label
from brewgrade.intake.owners import Owners
from brewgrade.intake.platforms import FolderEntries
from brewgrade.intake.quotas import Rejected
from brewgrade.intake.templates import Templates
from brewgrade.intake.unpacking import File, in_folder, in_zip, on_disk
from brewgrade.model import Assignment, FileNote, Platform, Student
from brewgrade.people import People

_WORK = re.compile(r"\.(ipynb|zip)\b", re.I)
_STUDENTS_BESIDE_A_DOWNLOAD = 3
_WHOSE = "Its name does not say whose it is. Rename it, or grade it alone with --student."


class DownloadLayout:
    def __init__(
        self,
        assignments: Sequence[Assignment],
        templates: Templates,
        roster: People | None,
        platform: Platform | None,
    ) -> None:
        """`platform` is what the instructor says that the download is."""
        self.owners, self.platform = Owners(assignments, roster), platform
        self._templates = templates
        self._nbgrader = [each.name for each in assignments if each.origin.format == "nbgrader"]

    def deal(self, path: Path, student: str | None = None) -> list[Dealt]:
        """Each file with its owner, or with a note if it is nobody's. `student` owns them all."""
        try:
            files = list(in_folder(path)) if path.is_dir() else [on_disk(path.resolve(), path.name)]
            if not files:
                raise UserError(f"{path} holds no files.")
            if student:
                return [(file, Label(Student(student))) for file in files]
            dealt = self._deal_class(files) if path.is_dir() else self._deal_one(path, files[0])
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from None
        except Rejected as fault:
            raise UserError(f"Cannot read {path}. {fault}") from None
        if self.platform and self.platform not in {s.platform for s in _students(dealt)}:
            raise UserError(f"Nothing in {path} is named as in a download from {self.platform}.")
        return dealt

    def _deal_one(self, path: Path, file: File) -> list[Dealt]:
        """The one file that the instructor gave: a student's, or a zip of the class."""
        alone = list(self._deal([file], look_inside=False))
        name, labelled = file_names.stem(file.name), any(s.upload_name for s in _students(alone))
        is_own = (
            labelled or self.owners.is_listed(name) or file_names.OTTER_EXPORT.search(file.name)
        )
        if file.is_zip and not is_own:
            if not (files := in_zip(path)):
                raise UserError(f"{path} holds no files.")
            inside = self._deal_class(files)
            found = [student.key for student in _with_work(inside)]
            are_numbered = all(re.search(r"\d$", key) for key in found)
            several = len(found) > 1 and (are_numbered or self.owners.is_generic(name))
            if self._named(inside) or several or not any(map(_is_work, files)):
                return inside
        if not labelled and self.owners.names_nobody(name):
            raise UserError(
                f"The name of {path} does not say whose work it is. "
                "Add --student with their key, id or login."
            )
        return alone

    def _deal_class(self, files: list[File]) -> list[Dealt]:
        dealt = list(self._deal(files))
        if any(student.upload_name for student in _students(dealt)):
            return dealt
        by_nbgrader = [each for name in self._nbgrader for each in nbgrader_tree.deal(files, name)]
        return by_nbgrader or dealt

    def _deal(self, files: list[File], look_inside: bool = True) -> Iterator[Dealt]:
        """The contents of one folder."""
        entries = _entries(files)
        labels = platforms.label(entries, self.platform)
        records = {"index.html", platforms.GRADESCOPE_RECORD} if labels else set()
        others = {e: held for e, held in entries.items() if e not in labels and e not in records}
        classes = self._classes(others, is_beside_download=bool(labels)) if look_inside else {}
        keys = self.owners.keys({_stem(entry, held) for entry, held in others.items()})
        for entry, held in entries.items():
            if entry in labels:
                yield from (_hand_to(label, file) for label in labels[entry] for file in held)
            elif entry in records:
                yield FileNote(held[0].path, "superseded", "It is the platform's own record.")
            elif entry in classes:
                yield from classes[entry]
            elif self.owners.is_title(_stem(entry, held)) and any(map(_is_work, held)):
                yield from (FileNote(file.path, "reported", _WHOSE) for file in held)
            else:
                student = Student(keys[_stem(entry, held)])
                for file in held:
                    yield _hand_to(Label(student, "" if "/" in file.name else entry), file)

    def _classes(self, entries: FolderEntries, is_beside_download: bool) -> dict[str, list[Dealt]]:
        """The folders and zips that hold a class, and not one student's work."""
        holders = sum(any(map(_is_work, held)) for held in entries.values()) + is_beside_download
        classes, doubtful = {}, {}
        for entry, held in entries.items():
            name = _stem(entry, held)
            if self.owners.is_listed(name) or not (files := _contents(held)):
                continue
            is_alone, is_generic = holders <= 1, self.owners.is_generic(name)
            try:
                inside = list(self._deal(files))
            except UserError:  # A damaged download stops the run, and a student's zip does not.
                if is_alone or is_generic:
                    raise
                continue
            named = self._named(inside)
            sure = [s for s in named if s.upload_name or self.owners.is_listed(s.key)]
            if self.owners.is_title(name) or name.lower().startswith("submissions"):
                is_class = bool(_students(inside))
            elif is_alone or is_generic:
                is_class = bool(sure) or len(named) > (0 if is_alone and is_generic else 1)
                is_class = is_class and not self._is_portfolio(name, inside)
            else:
                is_class = False
                if len(sure) > 1:
                    doubtful[entry] = inside
            if is_class:
                classes[entry] = inside
        # Among many students' own zips, one that looks like a class must not speak for others.
        students = holders - len(classes) - len(doubtful)
        return classes | (doubtful if students <= _STUDENTS_BESIDE_A_DOWNLOAD else {})

    def _is_portfolio(self, name: str, inside: Sequence[Dealt]) -> bool:
        """Whether a folder or zip with a name of its own holds one person's notebooks.

        It does unless two are of one assignment, under names less alike than `gd` and `gd_fixed`.
        """
        if self.owners.is_generic(name):
            return False
        seen: dict[tuple[str, str], set[str]] = {}
        unrecognised = 0
        for file, label in (each for each in inside if isinstance(each, tuple)):
            if not _is_work(file):
                continue
            is_known = label.student.upload_name or self.owners.is_listed(label.student.key)
            if is_known or file.is_zip or not label.file:
                return False
            [item] = examine([(file, label)], self._templates, None)
            if item.kind is FileKind.FOREIGN:
                unrecognised += 1
                continue
            words = set(re.findall(r"[^\W_]+", label.student.key))
            first = seen.setdefault((item.assignment, item.notebook), words)
            if not item.assignment or not (words <= first or first <= words):
                return False
        return len(seen) >= max(1, unrecognised)

    def _named(self, dealt: Sequence[Dealt]) -> list[Student]:
        """The students with work here whose name is their own, and not one like `hw2 final`."""
        return [s for s in _with_work(dealt) if s.upload_name or not self.owners.is_generic(s.key)]


def _with_work(dealt: Sequence[Dealt]) -> list[Student]:
    pairs = (each for each in dealt if isinstance(each, tuple))
    students = (who.student for file, who in pairs if who.student.upload_name or _is_work(file))
    return list({student.key: student for student in students}.values())


def _students(dealt: Sequence[Dealt]) -> set[Student]:
    return {each[1].student for each in dealt if isinstance(each, tuple)}


def _is_work(file: File) -> bool:
    return bool(_WORK.search(file.name))


def _stem(entry: str, held: list[File]) -> str:
    return entry.strip() or entry if _is_folder(held) else file_names.stem(entry)


def _hand_to(label: Label, file: File) -> Dealt:
    """The file with its owner, and without the part of its name that says whose it is."""
    parts = (label.file, file.name.partition("/")[2])
    return replace(file, name="/".join(part for part in parts if part)), label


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


def _entries(files: list[File]) -> FolderEntries:
    entries = defaultdict(list)
    for file in files:
        entries[file.name.partition("/")[0]].append(file)
    return dict(entries)


def _is_folder(held: list[File]) -> bool:
    return all("/" in file.name for file in held)
