"""Digests and versions of what a score is computed from. When one changes, the score is stale."""

import hashlib
import platform
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from brewgrade.model import Work

_LIBRARIES = ("ipython", "matplotlib", "numpy", "otter-grader", "pandas", "scikit-learn", "scipy")
_ENGINE = Path(__file__).parents[1]


def digest(parts: Iterable[bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(len(part).to_bytes(8))
        total.update(part)
    return total.hexdigest()[:16]


def digest_code(*folders: Path) -> str:
    paths = (path for folder in folders for path in sorted(folder.rglob("*.py")))
    return digest(part for path in paths for part in (path.name.encode(), path.read_bytes()))


def digest_work(work: Work) -> str:
    # Prose cannot change a score, but a cell's position is part of the feedback.
    cells = [repr(cell).encode() if cell.kind == "code" else b"" for cell in work.cells]
    files = [part for name in sorted(work.files) for part in (name.encode(), work.files[name])]
    return digest([*cells, ascii((work.is_script, work.claims_to_be)).encode(), *files])


@cache
def engine() -> str:
    steps = (_ENGINE / step for step in ("checks", "formats", "grading", "sandbox", "stock_otter"))
    shared = [(_ENGINE / module).read_bytes() for module in ("limits.py",)]
    return f"{metadata.version('brewgrade')}+{digest([digest_code(*steps).encode(), *shared])}"


@cache
def libraries() -> str:
    versions = (f"{name} {metadata.version(name)}" for name in _LIBRARIES)
    return ", ".join([f"python {platform.python_version()}", *versions])
