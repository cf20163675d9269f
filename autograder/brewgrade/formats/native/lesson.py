"""Reads `lesson.ipynb` or `lesson.py` as cells, each of which knows its role and its place."""

import ast
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from brewgrade.errors import UserError
from brewgrade.formats.native.source import AuthoringError, read_text

_ROLES = {
    "code": ("exercise", "setup", "experiment", "hidden"),
    "markdown": ("exercise", "written", "hidden"),
}
_ALL_ROLES = sorted({role for roles in _ROLES.values() for role in roles})
# What other tools call an answer. Left as it is, such a cell would go to students.
_FOREIGN_TAGS = ("answer", "solution", "question")
_MAGIC = re.compile(r"^([ \t]*)(?:%time[ \t]+(.*)|(?:%%?[A-Za-z]|![^=]).*)$", re.MULTILINE)


@dataclass(eq=False)
class LessonCell:
    kind: Literal["code", "markdown"]
    source: str
    role: str  # The tag that the build acts on, if it has one.
    place: str  # How a message names it.
    metadata: dict[str, Any] = field(default_factory=dict)

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.place}: {problem}")

    @cached_property
    def statements(self) -> list[ast.stmt]:
        try:
            return parse_cell(self.source) if self.kind == "code" else []
        except SyntaxError as error:
            raise self.error(f"Line {error.lineno} of this cell: {error.msg}.") from None

    @property
    def solved(self) -> list[ast.stmt]:
        """What grading runs of it, in the solved notebook."""
        return self.statements if self.role in ("", "setup") else []


def solved_statements(cells: Iterable[LessonCell]) -> list[ast.stmt]:
    return [node for cell in cells for node in cell.solved]


def parse_cell(source: str) -> list[ast.stmt]:
    """A cell's statements, where IPython's own commands do nothing. Lines keep their numbers."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return ast.parse(_MAGIC.sub(lambda line: line[1] + (line[2] or "pass"), source)).body


def read_cells(path: Path) -> list[LessonCell]:
    """The lesson's cells that hold anything. Their outputs are never read."""
    stored = _notebook_cells(path) if path.suffix == ".ipynb" else _script_cells(path)
    cells = []
    for place, cell in stored:
        source = "".join(cell["source"]).replace("\r\n", "\n")
        metadata = dict(cell.get("metadata", {}))
        if cell.get("attachments"):
            metadata["attachments"] = cell["attachments"]
        kind: Literal["code", "markdown"] = "code" if cell["cell_type"] == "code" else "markdown"
        role = _role(place, kind, metadata)
        if source.strip():
            cells.append(LessonCell(kind, source, role, place, metadata))
        elif role == "exercise":
            raise UserError(f"{place}: This exercise is empty. It should hold the model answer.")
    return cells


def _notebook_cells(path: Path) -> list[tuple[str, dict[str, Any]]]:
    try:
        found = []
        for number, cell in enumerate(json.loads(read_text(path))["cells"], 1):
            start = "".join(cell["source"]).strip().partition("\n")[0][:40]
            kept = cell | {"cell_type": cell["cell_type"]}  # Without a type, it is damaged.
            found.append((f"{path}, cell {number} (`{start}`)", kept))
        return found
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path} is not a notebook that Jupyter could open.") from None


def _script_cells(path: Path) -> list[tuple[str, dict[str, Any]]]:
    import jupytext

    text = read_text(path)
    cells = jupytext.reads(text, fmt="py:percent").cells
    lines = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"# ?%%(\s|$)", line)]
    if len(cells) == len(lines) + 1 and lines:  # Something stands above the first marker.
        lines.insert(0, 1)
    if len(lines) != len(cells):
        raise AuthoringError(path, 1, "Every cell must start with a line `# %%`.")
    return [
        (f"{path}:{line}: cell {number}", cell)
        for number, (line, cell) in enumerate(zip(lines, cells, strict=True), 1)
    ]


def _role(place: str, kind: str, metadata: dict[str, Any]) -> str:
    given = metadata.get("tags", [])
    tags = [str(tag).strip().lower() for tag in (given if isinstance(given, list) else [given])]
    roles = [tag for tag in tags if tag in _ROLES[kind]]
    others = (tag for tag in tags if tag not in roles)
    misspelt = any(t in _FOREIGN_TAGS or get_close_matches(t, _ALL_ROLES, 1, 0.75) for t in others)
    # In a script, `tag=["exercise"]` or `# %% exercise` would otherwise be an ordinary cell.
    elsewhere = (value for key, value in metadata.items() if key not in ("tags", "name"))
    astray = any(value in (role, [role]) for value in elsewhere for role in _ALL_ROLES)
    if misspelt or astray or "incorrectly_encoded_metadata" in metadata:
        choices = ", ".join(f'tags=["{role}"]' for role in _ROLES[kind])
        raise UserError(f"{place}: This cell's tag is misspelt. It can be: {choices}.")
    if len(set(roles)) > 1:
        raise UserError(f"{place}: A cell cannot be both `{roles[0]}` and `{roles[1]}`.")
    return roles[0] if roles else ""
