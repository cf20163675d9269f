"""Reads the two notebooks that the build makes of a lesson."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from brewgrade.errors import UserError
from brewgrade.model import Cell

KEY = "brewgrade"  # Of our part of the metadata, which only the solved notebook has.
SKIPPED = "otter_ignore"  # The tag of a cell that grading does not run.


@dataclass(frozen=True)
class StoredCell:
    cell: Cell  # With its part in the template.
    tags: tuple[str, ...]
    name: str
    details: dict[str, Any]


@dataclass(frozen=True)
class BuiltNotebook:
    cells: tuple[StoredCell, ...]
    details: dict[str, Any]

    def tagged(self, *tags: str) -> list[StoredCell]:
        return [each for each in self.cells if set(tags) & set(each.tags)]


def read_built(path: Path) -> BuiltNotebook:
    try:
        return parse_built(path.read_bytes())
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError(f"{path} is missing or damaged. Run `brewgrade build`.") from None


@lru_cache(maxsize=64)
def parse_built(content: bytes) -> BuiltNotebook:
    notebook = json.loads(content)
    return BuiltNotebook(tuple(map(_stored, notebook["cells"])), notebook["metadata"].get(KEY, {}))


def _stored(stored: dict[str, Any]) -> StoredCell:
    metadata = stored["metadata"]
    tags, name = tuple(metadata.get("tags", ())), metadata.get("name", "")
    is_answer = "exercise" in tags or ("by_eye" in tags and stored["cell_type"] == "code")
    cell = Cell(
        stored["cell_type"],
        "".join(stored["source"]),
        skipped=SKIPPED in tags,
        role="answer" if is_answer else "setup" if "setup" in tags else "",
        question=name if is_answer else "",
        id=stored.get("id", ""),
    )
    return StoredCell(cell, tags, name, metadata.get(KEY, {}))
