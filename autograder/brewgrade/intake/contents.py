"""Open one student's files, and say what each of them is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from brewgrade.digests import digest
from brewgrade.intake import helpers, quotas
from brewgrade.intake.file_names import Label
from brewgrade.intake.notebooks import read_notebook
from brewgrade.intake.quotas import Refused, Rejected, enforce
from brewgrade.intake.scripts import MARKER, read_script
from brewgrade.intake.templates import Template, Templates
from brewgrade.intake.unpacking import File, Unpacker
from brewgrade.model import Cell, Status, Work

_SCRIPT = re.compile(r"\.py(\.txt)?$", re.I)
_NOTEBOOK = re.compile(r"\.ipynb[^/]*$", re.I)
_MAYBE_NOTEBOOK = re.compile(r"(\.json|\.txt|(^|/)[^./]+)$", re.I)
_DOCUMENT = re.compile(r"\.(pdf|html?|docx?)$", re.I)
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|tar\.\w+)$", re.I)


class FileKind(Enum):
    WORK = auto()
    TEMPLATE = auto()  # Recognised, but untouched.
    DAMAGED = auto()  # Meant as the work, but it cannot be read.
    DOCUMENT = auto()  # Such as a PDF of the notebook.
    FOREIGN = auto()  # A notebook of no assignment that is being graded.
    COURSE = auto()  # A copy of what came with the handout.
    RECEIPT = auto()
    OTHER = auto()


@dataclass(slots=True)
class ExaminedFile:
    """One file that a student handed in, and what it turned out to be."""

    path: str
    name: str
    label: Label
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

    @property
    def is_script(self) -> bool:
        return bool(_SCRIPT.search(self.name))

    def reject(self, fault: Rejected) -> None:
        self.kind, self.work = FileKind.DAMAGED, None
        self.status, self.reason = fault.status, str(fault)


def examine(
    handed_in: Sequence[tuple[File, Label]],
    templates: Templates,
    only: str | None,
    any_script: bool = False,
) -> list[ExaminedFile]:
    """Unpack and read one student's files. With `any_script`, every script is taken for work."""
    unpacker = Unpacker()
    files = [(inner, label) for file, label in handed_in for inner in unpacker.unpack(file)]
    items: list[ExaminedFile] = []
    notebooks = characters = 0
    try:
        for file, label in files:
            items.append(item := _examine(file, label, templates, only, any_script))
            notebooks += bool(item.characters)
            characters += item.characters
            enforce(notebooks, quotas.NOTEBOOKS, "The number of notebooks")
            enforce(characters, quotas.ALL_CHARACTERS, "The text of all the student's notebooks")
    except Refused as fault:
        items += [ExaminedFile(file.path, file.name, label) for file, label in files[len(items) :]]
        for item in items:
            item.reject(fault)
    if templates.takes_any_notebook:
        _set_scratch_aside(items, templates)
    # Notebooks go first: a script that defines the functions asked for may be only their helper.
    for item in sorted(items, key=lambda item: item.is_script):
        try:
            if item.work and len(items) > 1:
                _add_helpers(item, item.work, files, items, templates)
        except Rejected as fault:
            item.reject(fault)
    return items


def combine(items: Sequence[ExaminedFile], template: Template) -> ExaminedFile:
    """A student's notebooks of one assignment as one item, with the latest one's label."""
    if len(items) == 1:
        return items[0]
    items = sorted(items, key=lambda item: template.notebooks.index(item.notebook))
    works = [item.work for item in items if item.work]
    work = replace(
        works[0],
        cells=tuple(cell for work in works for cell in work.cells),
        files={name: data for work in works for name, data in work.files.items()},
    )
    whole = replace(
        max(items, key=lambda item: (item.label.moment, item.label.upload)),
        notebook="",
        helpers=tuple(dict.fromkeys(path for item in items for path in item.helpers)),
        digest=" ".join(item.digest for item in items),
    )
    _fill(whole, work, template)
    return whole


def _set_scratch_aside(items: Sequence[ExaminedFile], templates: Templates) -> None:
    """If one notebook came from the template, those that did not are only scratch work."""
    notebooks = [item for item in items if item.work and not item.is_script]
    scratch = [
        item
        for item in notebooks
        if item.work and templates[item.assignment].notebook_of(item.work.cells, "") is None
    ]
    for item in scratch if len(scratch) < len(notebooks) else ():
        item.kind, item.work = FileKind.FOREIGN, None
        item.assignment, item.reason = "", "The notebook did not come from the template."


def _add_helpers(
    item: ExaminedFile,
    work: Work,
    files: Sequence[tuple[File, Label]],
    items: list[ExaminedFile],
    templates: Templates,
) -> None:
    """Add to the work the student's own modules and data that lie beside the notebook."""
    spare = {
        o.path: o for o in items if o is not item and (o.kind is FileKind.OTHER or o.is_script)
    }
    spare = {path: o for path, o in spare.items() if o.notebook in ("", item.notebook)}
    offered = {}
    is_foreign = templates[item.assignment].assignment.origin.format != "native"
    for name, file in helpers.beside(item.name, item.label, files).items():
        if other := spare.get(file.path):
            if helpers.module_of(name) in templates[item.assignment].modules:
                other.kind, other.work = FileKind.COURSE, None
            else:
                offered[name] = file
    try:
        chosen = helpers.needed(
            work.cells, offered, with_data=templates.takes_any_notebook or is_foreign
        )
        work.files.update({name: file.read() for name, file in chosen.items()})
    except Rejected as fault:
        raise type(fault)(f"A file that the notebook needs cannot be used. {fault}") from None
    item.helpers = tuple(file.path for file in chosen.values())
    for path in item.helpers:
        spare[path].kind, spare[path].work = FileKind.OTHER, None


def _examine(
    file: File, label: Label, templates: Templates, only: str | None, any_script: bool
) -> ExaminedFile:
    item = ExaminedFile(file.path, file.name, label)
    data = b""
    is_notebook = _NOTEBOOK.search(file.name) or file.is_zip
    try:
        if not file.name:
            item.kind, item.reason = FileKind.RECEIPT, "No file came with the platform's receipt."
        elif document := _DOCUMENT.search(file.name):
            item.kind = FileKind.DOCUMENT
            item.reason = f"The file is a document in {document[1].upper()}, not a notebook."
        elif _OTHER_ARCHIVE.search(file.name):
            item.kind, item.reason = FileKind.DOCUMENT, "Of archives, only zips can be opened."
        elif item.is_script:
            item.reason = "The script belongs to no assignment, and is no notebook's own helper."
            data = file.read()
            if any_script or _may_be_work(data, templates):
                item.characters = len(data)  # It is work to split, even if it is then refused.
                _recognise(item, Work(read_script(data), is_script=True), templates, only)
        elif is_notebook or _MAYBE_NOTEBOOK.search(file.name):
            data = file.read()
            is_notebook = is_notebook or b'"cell_type"' in data[:2000]
            _recognise(item, read_notebook(data), templates, only)
    except Rejected as fault:
        if is_notebook or (item.is_script and data):
            item.reject(fault)
        elif file.fault or item.is_script:
            item.status, item.reason = fault.status, str(fault)
    item.digest = f"{file.size} {digest(data, 64)}"
    if item.kind in (FileKind.DAMAGED, FileKind.DOCUMENT):
        item.assignment = templates.trace(file.path, data)
        if item.assignment and item.kind is FileKind.DAMAGED:
            item.notebook = templates[item.assignment].notebook_of((), file.name) or ""
    return item


def _may_be_work(script: bytes, templates: Templates) -> bool:
    """Tells an export from a helper module, far more cheaply than splitting it into cells."""
    text = script[: quotas.CODE_CHARACTERS].decode(errors="replace")
    if templates.takes_any_notebook:
        return bool(MARKER.search(text) or re.search(r"(?m)^(import|from) otter\b", text))
    text = text.replace("\r", "")
    return bool(templates.recognise([Cell("code", text), Cell("markdown", text)]))


def _recognise(item: ExaminedFile, work: Work, templates: Templates, only: str | None) -> None:
    """Find the assignment that the work belongs to, and note that on the item."""
    cells = work.cells
    item.characters = sum(len(cell.source) for cell in cells)
    fitting = templates.recognise(cells, item.name)
    if only in fitting:
        fitting = [only]
    if len(fitting) != 1 or only not in (None, *fitting):
        if len(fitting) > 1:
            item.reason = f"It fits {' and '.join(fitting)} equally. Choose with --assignment."
            item.status = Status.AMBIGUOUS
        elif fitting:
            item.assignment = fitting[0]
            item.reason = f"It belongs to {fitting[0]}, not to {only}."
        elif item.is_script:
            return
        else:
            item.reason = "The notebook belongs to no assignment of this course."
        item.kind = FileKind.FOREIGN
        return
    item.assignment = fitting[0]
    template = templates[item.assignment]
    if any(template.notebooks):
        item.notebook = template.notebook_of(cells, item.name) or template.notebooks[0]
    tidy = template.tidy(template.restore(cells) if item.is_script else cells, item.notebook)
    _fill(item, replace(work, cells=templates.share(list(tidy))), template)


def _fill(item: ExaminedFile, work: Work, template: Template) -> None:
    item.work = work
    item.written, item.unclaimed = template.answers.find(work.cells)
    if item.unclaimed or any(item.written.values()) or any(template.own_code(work.cells)):
        item.kind = FileKind.WORK
    else:
        item.kind, item.status = FileKind.TEMPLATE, Status.UNTOUCHED
        item.reason = "It is the template, with no answer in it. Was it saved before it was sent?"
