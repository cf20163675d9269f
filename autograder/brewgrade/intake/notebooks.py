"""The cells of a notebook file. Little is checked, since each editor saves them in its own way."""

import json
import re
from collections.abc import Sequence
from typing import Any

from brewgrade.intake import quotas
from brewgrade.intake.pictures import PictureReader
from brewgrade.intake.quotas import Rejected, enforce
from brewgrade.intake.unpacking import encodable
from brewgrade.model import Cell, Work


def read_notebook(data: bytes) -> Work:
    """What is in notebook JSON, with raw cells as Markdown. Raises `Rejected` with the cause."""
    if len(data) > quotas.JSON_VALUES:  # A small value takes far more memory than its text.
        values = data.count(b",") + 2 * (data.count(b"[") + data.count(b"{"))
        enforce(values, quotas.JSON_VALUES, "The number of values in the notebook's JSON")
    try:
        notebook = json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        raise Rejected(_diagnose(data, error)) from None
    found = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(found, list):
        raise Rejected("The file is JSON, but not a Jupyter notebook of format 4.")
    enforce(len(found), quotas.CELLS, "The number of cells")
    readers = PictureReader(), PictureReader()  # Many figures must not crowd out a pasted answer.
    cells = [_cell(cell, number, *readers) for number, cell in enumerate(found, 1)]
    metadata = _member(notebook, "metadata", dict)
    version = _member(_member(metadata, "language_info", dict), "version", str)
    return Work(
        within_limits(cells),
        claims_to_be=_text(_member(metadata, "otter", dict), "assignment_name"),
        python=version if re.fullmatch(r"\d\.\d\d?(\.\d\d?\w{0,4})?", version, re.A) else "",
    )


def within_limits(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    code = sum(len(cell.source) for cell in cells if cell.kind == "code")
    text = sum(len(cell.source) for cell in cells) - code
    enforce(code, quotas.CODE_CHARACTERS, "The amount of code")
    enforce(text, quotas.TEXT_CHARACTERS, "The amount of Markdown")
    return tuple(cells)


def _cell(cell: Any, number: int, pictures: PictureReader, figures: PictureReader) -> Cell:
    try:
        source = encodable("".join(cell.get("source") or ""))
    except (AttributeError, TypeError):
        raise Rejected(f"Cell {number} of the notebook is damaged.") from None
    if "\r" in source:
        source = source.replace("\r\n", "\n").replace("\r", "\n")
    name, skipped, checks = _marks(_member(cell, "metadata", dict), _text(cell, "id"))
    if cell.get("cell_type") == "code":
        drawn = figures.in_outputs(_member(cell, "outputs", list))
        return Cell("code", source, skipped, checks, id=name, pictures=drawn)
    source, attached = pictures.in_markdown(source, cell.get("attachments"))
    return Cell("markdown", source, skipped, checks, id=name, pictures=attached)


def _marks(metadata: dict[str, Any], cell_id: str) -> tuple[str, bool, tuple[str, ...]]:
    """The cell's name, whether stock Otter skips it, and which tests it runs straight after it."""
    if not metadata:
        return cell_id, False, ()
    nbgraders = _text(_member(metadata, "nbgrader", dict), "grade_id")
    otter = _member(metadata, "otter", dict)
    ignored = "otter_ignore" in _member(metadata, "tags", list) or bool(otter.get("ignore"))
    tests = tuple(encodable(t) for t in _member(otter, "tests", list) if isinstance(t, str))
    return nbgraders or cell_id or _text(metadata, "id"), ignored, tests  # The last id is Colab's.


def _member(parent: dict[str, Any], key: str, kind: type) -> Any:
    return value if isinstance(value := parent.get(key), kind) else kind()


def _text(parent: dict[str, Any], key: str) -> str:
    return encodable(_member(parent, key, str)[:500])


def _diagnose(data: bytes, error: Exception) -> str:
    start = data[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if not start:
        return "The file is empty."
    if conflict := re.search(rb"^<{7} ", data, re.M):
        line = data.count(b"\n", 0, conflict.start()) + 1
        return f"The notebook has merge-conflict markers at line {line}."
    for opening, kind in (b"%pdf", "a PDF"), (b"<", "an HTML page"), (b"pk\3\4", "a zip"):
        if start.startswith(opening):
            return f"The file is {kind}, not a notebook."
    if isinstance(error, UnicodeDecodeError) and start.startswith(b"{"):
        line = data.count(b"\n", 0, error.start) + 1
        return f"The notebook is cut off, or is not UTF-8 text, at line {line}."
    if not isinstance(error, json.JSONDecodeError) or not start.startswith(b"{"):
        return "The file is not a Jupyter notebook."
    rest = error.doc[error.pos :].rstrip()
    if error.msg.startswith("Unterminated") or (len(rest) < 6 and not rest.endswith("}")):
        return f"The notebook's JSON is cut off at line {error.lineno}."
    return f"The notebook's JSON is damaged at line {error.lineno}: {error.msg}."
