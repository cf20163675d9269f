"""The private seed of hidden inputs, made on first use and kept out of version control."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import click

from brewgrade.errors import UserError

SEED_FILE = Path("solutions", ".private", "seed")


def private_seed(course: Path | None) -> int:
    """The course's own, or this user's for a course that is installed or cannot be written to."""
    if course:
        with suppress(OSError):
            return _read_or_make(course / SEED_FILE)
    return _read_or_make(Path(click.get_app_dir("brewgrade"), "seed"))


def _read_or_make(path: Path) -> int:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n", encoding="ascii")
        handle, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(f"{secrets.randbits(62) + 1}\n")
        try:
            os.link(draft, path)  # Of two runs that start together, the first one's seed stays.
        except FileExistsError:
            pass
        except OSError:  # A file system without links.
            os.replace(draft, path)
        Path(draft).unlink(missing_ok=True)
    try:
        return int(path.read_bytes())
    except ValueError:
        raise UserError(f"{path} should hold one number. Delete it to get a new one.") from None
