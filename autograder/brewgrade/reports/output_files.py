"""Safe names for output files, and writing them: whole, and never over someone else's."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from brewgrade.digests import digest
from brewgrade.errors import UserError
from brewgrade.spelling import fold_id

# What some file system forbids or treats specially, and `~`, which marks a name that we changed.
UNSAFE = re.compile(
    r'[\x00-\x1f\x7f<>:"/\\|?*~\u202a-\u202e\ud800-\udfff]|^[. ]|[. ]$'
    r"|^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)",
    re.IGNORECASE,
)


GENERATOR_TAG = b'<meta name="generator" content="brewgrade">'  # Every page of ours has it.
# How the outputs of version 0.1.0 show that they are ours. It kept no list of them.
_UNLISTED = {
    "course.csv": rb"\Astudent,name,.*total,so_far,waiting_for",
    "files.csv": rb"\Afile,fate,reason,student,assignment",
    "problems.csv": rb"\Afile,reason,student,assignment",
    "*/grades.csv": rb"\Astudent,status,.*,final,final_possible,",
    "*/report.html": GENERATOR_TAG,
    "*/feedback/*.html": GENERATOR_TAG,
}


def safe_name(name: str) -> str:
    ordinary = name and not UNSAFE.search(name) and len(name.encode()) <= 200
    return name if ordinary else _tagged(name)


def file_names(keys: Collection[str]) -> dict[str, str]:
    """A name for each key, distinct even where the file system ignores case and accent forms."""
    uses = Counter(map(fold_id, keys))
    return {key: safe_name(key) if uses[fold_id(key)] == 1 else _tagged(key) for key in keys}


def _tagged(name: str) -> str:
    """The name made safe, with a digest that keeps it distinct."""
    return f"{UNSAFE.sub('_', name[:48])}~{digest(name, 12)}"


class OutputFiles:
    """Writes into one results folder, and never over a file that someone else put there.

    The folder's `.written` lists a digest of every content and every path that we have written.
    """

    def __init__(self, out: Path) -> None:
        self._out, self._list = out, out / ".written"
        self._ours: set[str] = set()
        if self._list.exists():
            self._ours = set(self._list.read_text(encoding="ascii", errors="replace").split())
        elif (out / "gradebook.sqlite").exists():
            for pattern, sign in _UNLISTED.items():
                for path in filter(Path.is_file, out.glob(pattern)):
                    if re.search(sign, data := path.read_bytes()):
                        self._claim(path, data)

    def check(self, path: Path) -> None:
        """Refuse a place that holds a file of someone else's."""
        if path.exists() and not (self._place(path) in self._ours or self._is_ours(path)):
            raise UserError(
                f"{path} was not written by brewgrade, or has been changed since, so it is left "
                "as it is. Move it away, or choose another place."
            )

    def write(self, path: Path, content: str | bytes) -> None:
        """An output in the results folder that was edited by hand is kept under another name."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if path.is_file() and path.read_bytes() == data:
            return self._claim(path, data)
        if path.exists() and not self._is_ours(path):
            self.check(path)
            copies = (path.with_stem(f"{path.stem} (edited {number})") for number in count(1))
            path.rename(next(copy for copy in copies if not copy.exists()))
        self._claim(path, data)  # First, so that a kill leaves no file that we would disown.
        write_file(path, data)

    def remove(self, path: Path) -> None:
        """Delete a file if it is ours. Of a folder, all that is ours goes."""
        if path.is_dir() and not path.is_symlink():
            for inner in list(path.iterdir()):
                self.remove(inner)
            with suppress(OSError):
                path.rmdir()
        elif self._is_ours(path) and self._place(path) in self._ours:
            path.unlink()

    def _is_ours(self, path: Path) -> bool:
        return path.is_file() and _digest(path.read_bytes()) in self._ours

    def _place(self, path: Path) -> str:
        """A digest of the path within the results folder, so that the folder can be moved."""
        try:
            return _digest(("place", path.relative_to(self._out).parts))
        except ValueError:
            return ""

    def _claim(self, path: Path, data: bytes) -> None:
        if new := {_digest(data), self._place(path)} - {""} - self._ours:
            with _explained(path), self._list.open("a", encoding="ascii") as file:
                file.write(f"\n{' '.join(sorted(new))}")
            self._ours |= new


def _digest(value: object) -> str:
    return digest(value, 20)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. The grades are safe in the gradebook."
        ) from error


def write_file(path: Path, data: bytes) -> None:
    """Replace the file in one step."""
    partial = path.parent / f".{path.name}.partial"  # A fixed name, so a kill leaves no litter.
    with _explained(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(data)
            partial.replace(path)
        except OSError:
            with suppress(OSError):
                partial.unlink()
            raise
