"""Safe names for output files, and writing them whole or not at all."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from brewgrade.errors import UserError

# What some file system forbids or treats specially, and `~`, which marks a name that we changed.
UNSAFE = re.compile(
    r'[\x00-\x1f\x7f<>:"/\\|?*~\u202a-\u202e\ud800-\udfff]|^[. ]|[. ]$'
    r"|^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)",
    re.IGNORECASE,
)


def safe_name(name: str) -> str:
    ordinary = name and not UNSAFE.search(name) and len(name.encode()) <= 200
    return name if ordinary else _tagged(name)


def file_names(keys: Collection[str]) -> dict[str, str]:
    """A name for each key, distinct even where the file system ignores case and accent forms."""
    uses = Counter(map(_folded, keys))
    return {key: safe_name(key) if uses[_folded(key)] == 1 else _tagged(key) for key in keys}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _tagged(name: str) -> str:
    tag = hashlib.sha256(ascii(name).encode()).hexdigest()[:12]
    return f"{UNSAFE.sub('_', name[:48])}~{tag}"


def write_file(path: Path, content: str | bytes) -> None:
    """Replace the file in one step. One that already holds `content` is not touched."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with suppress(OSError):
        if path.read_bytes() == data:
            return
    partial = path.parent / f".{path.name}.partial"  # A fixed name, so a kill leaves no litter.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise UserError(
            f"Cannot write {path}: {error.strerror}. The grades are safe in the gradebook."
        ) from error
