"""Open one student's files, and say what each of them is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from brewgrade.digests import digest
from brewgrade.intake import helpers, quotas
from brewgrade.intake.notebooks import read_notebook
from brewgrade.intake.quotas import Refused, Rejected, enforce
from brewgrade.intake.scripts import MARKER, read_script
from brewgrade.intake.templates import Template, Templates
from brewgrade.intake.unpacking import File, Unpacker
from brewgrade.model import Cell, Status, Work

_NOTEBOOK = re.compile(r"\.ipynb[^/]*$", re.I)
_MAYBE_NOTEBOOK = re.compile(r"(\.json|\.txt|(^|/)[^./]+)$", re.I)
_DOCUMENT = re.compile(r"\.(pdf|html?|docx?)$", re.I)
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|tar\.\w+)$", re.I)
_UNTOUCHED = "It is the template, with no answer in it. Was it saved before it was sent?"
_UNUSED_SCRIPT = "The script belongs to no assignment, and is no notebook's own helper."


class FileKind(IntEnum):
    """In order of how well a file stands for its student's work."""

    WORK = auto()
    DAMAGED = auto()  # Meant as the work, but it cannot be read.
    TEMPLATE = auto()  # Recognised, but untouched.
    DOCUMENT = auto()  # Such as a PDF of the notebook.
    FOREIGN = auto()  # A notebook of no assignment that is being graded.
    OTHER = auto()
    RECEIPT = auto()
    COURSE = auto()  # A copy of what came with the handout.


@dataclass(eq=False)
class ExaminedFile(File):
    """One file that a student handed in, and what it turned out to be."""

    kind: FileKind = FileKind.OTHER
    reason: str = "The file is not a notebook."
    status: Status = Status.UNREADABLE
    assignment: str = ""
    work: Work | None = None
    written: dict[str, str] = field(default_factory=dict)
    unclaimed: str = ""
    notebook: str = ""  # Which one it is, where the assignment has several.
    characters: int = 0  # In its cells.
    helpers: tuple[str, ...] = ()  # The paths of the files in `work`.
    digest: str = ""  # Of the file, as far as it was read.

    def set_aside(self, kind: FileKind, reason: str = "") -> None:
        self.kind, self.reason, self.work = kind, reason or self.reason, None

    def reject(self, fault: Rejected) -> None:
        self.set_aside(FileKind.DAMAGED, str(fault))
        self.status = fault.status

    def fill(self, work: Work, template: Template) -> None:
        self.work = work
        self.written, self.unclaimed = template.answers.find(work.cells)
        if self.unclaimed or any(self.written.values()) or template.has_new_code(work.cells):
            self.kind = FileKind.WORK
        else:
            self.kind, self.status, self.reason = FileKind.TEMPLATE, Status.UNTOUCHED, _UNTOUCHED


@dataclass(frozen=True)
class Examiner:
    templates: Templates
    only: str | None = None  # The one assignment that is being graded.
    any_script: bool = False  # Every script is taken for work.

    def examine(self, files: Sequence[File]) -> list[ExaminedFile]:
        """Unpack and read one student's files."""
        unpacker = Unpacker()
        items = [ExaminedFile(**vars(inner)) for file in files for inner in unpacker.unpack(file)]
        notebooks = characters = 0
        try:
            for item in items:
                self._read(item)
                notebooks += bool(item.characters)
                characters += item.characters
                enforce(notebooks, quotas.NOTEBOOKS, "The number of notebooks")
                enforce(
                    characters, quotas.ALL_CHARACTERS, "The text of all the student's notebooks"
                )
        except Refused as fault:
            for item in items:
                item.reject(fault)
        if self.templates.takes_any_notebook:
            self._set_scratch_aside(items)
        # Notebooks go first: a script that defines the functions asked for may be their helper.
        for item in sorted(items, key=lambda item: item.is_script):
            if item.work and len(items) > 1:
                self._add_helpers(item, item.work, items)
        return items

    def _read(self, item: ExaminedFile) -> None:
        data = b""
        is_notebook = _NOTEBOOK.search(item.name) or item.is_zip
        try:
            if not item.name:
                item.set_aside(FileKind.RECEIPT, "No file came with the platform's receipt.")
            elif document := _DOCUMENT.search(item.name):
                reason = f"The file is a document in {document[1].upper()}, not a notebook."
                item.set_aside(FileKind.DOCUMENT, reason)
            elif _OTHER_ARCHIVE.search(item.name):
                item.set_aside(FileKind.DOCUMENT, "Of archives, only zips can be opened.")
            elif item.is_script:
                item.reason = _UNUSED_SCRIPT
                if self._may_be_work(data := item.read()):
                    item.characters = len(data)  # It is work to split, even if it is then refused.
                    self._recognise(item, Work(read_script(data), is_script=True))
            elif is_notebook or _MAYBE_NOTEBOOK.search(item.name):
                data = item.read()
                is_notebook = is_notebook or b'"cell_type"' in data[:2000]
                self._recognise(item, read_notebook(data))
        except Rejected as fault:
            if is_notebook or (item.is_script and data):
                item.reject(fault)
            elif item.fault or item.is_script:
                item.status, item.reason = fault.status, str(fault)
        item.digest = f"{item.size} {digest(data, 64)}"
        if item.kind in (FileKind.DAMAGED, FileKind.DOCUMENT):
            item.assignment = self.templates.trace(item.path, data)
            if item.assignment and item.kind is FileKind.DAMAGED:
                item.notebook = self.templates[item.assignment].notebook_of((), item.name) or ""

    def _may_be_work(self, script: bytes) -> bool:
        """Tells an export from a helper module, far more cheaply than splitting it into cells."""
        text = script[: quotas.CODE_CHARACTERS].decode(errors="replace")
        if self.templates.takes_any_notebook:
            is_export = MARKER.search(text) or re.search(r"(?m)^(import|from) otter\b", text)
            return self.any_script or bool(is_export)
        text = text.replace("\r", "")
        return bool(self.templates.recognise([Cell("code", text), Cell("markdown", text)]))

    def _recognise(self, item: ExaminedFile, work: Work) -> None:
        """Find the assignment that the work belongs to, and note that on the item."""
        cells, only = work.cells, self.only
        item.characters = sum(len(cell.source) for cell in cells)
        fitting = self.templates.recognise(cells, item.name)
        match [only] if only in fitting else fitting:
            case [str(name)] if only in (None, name):
                item.assignment, template = name, self.templates[name]
                if any(template.notebooks):
                    item.notebook = template.notebook_of(cells, item.name) or template.notebooks[0]
                tidy = template.tidy(work, item.notebook)
                item.fill(replace(work, cells=tuple(tidy)), template)
            case [str(name)]:
                item.assignment = name
                item.set_aside(FileKind.FOREIGN, f"It belongs to {name}, not to {only}.")
            case [_, *_]:
                reason = f"It fits {' and '.join(fitting)} equally. Choose with --assignment."
                item.set_aside(FileKind.FOREIGN, reason)
                item.status = Status.AMBIGUOUS
            case [] if not item.is_script:
                reason = "The notebook belongs to no assignment of this course."
                item.set_aside(FileKind.FOREIGN, reason)

    def _set_scratch_aside(self, items: Sequence[ExaminedFile]) -> None:
        """If one notebook came from the template, those that did not are only scratch work."""
        works = [(item, item.work) for item in items if item.work and not item.is_script]
        scratch = [i for i, w in works if self.templates[i.assignment].notebook_of(w.cells) is None]
        for item in scratch if len(scratch) < len(works) else ():
            item.set_aside(FileKind.FOREIGN, "The notebook did not come from the template.")
            item.assignment = ""

    def _add_helpers(self, item: ExaminedFile, work: Work, items: list[ExaminedFile]) -> None:
        """Add to the work the student's own modules and data that lie beside the notebook."""
        template, offered = self.templates[item.assignment], {}
        for name, other in helpers.beside(item, items).items():
            is_spare = other is not item and (other.kind is FileKind.OTHER or other.is_script)
            if is_spare and other.notebook in ("", item.notebook):
                if helpers.module_of(name) in template.modules:
                    other.set_aside(FileKind.COURSE)
                else:
                    offered[name] = other
        try:
            chosen = helpers.needed(work.cells, offered, with_data=not template.is_native)
            work.files.update({name: offered[name].read() for name in chosen})
        except Rejected as fault:
            item.reject(type(fault)(f"A file that the notebook needs cannot be used. {fault}"))
            return
        item.helpers = tuple(offered[name].path for name in chosen)
        for name in chosen:
            offered[name].set_aside(FileKind.OTHER)
