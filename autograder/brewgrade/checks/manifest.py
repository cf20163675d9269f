"""What a handout knows of its assignment, and of the Python that will grade it."""

import json
from pathlib import Path
from typing import NamedTuple


class Manifest(NamedTuple):
    code: list[str]  # The questions that tests score.
    written: dict[str, str]  # The others, each with its answer cell as it was handed out.
    setup: list[str]  # Cells that run first, even if they were deleted.
    skipped: list[str]  # Cells that do not run, unless they were changed.
    statement_seconds: float
    python: str
    modules: list[str]  # All that can be imported.
    members: dict[str, list[str]]  # Of the modules whose names often come and go.


def path_of(assignment: str) -> Path:
    return Path("tests", assignment, "handin.json")


def read_manifest(assignment: str) -> Manifest | None:
    path = path_of(assignment)
    return Manifest(**json.loads(path.read_bytes())) if path.is_file() else None
