"""The files in a folder or a zip. Nothing is written, and no link is followed."""

import io
import os
import re
import stat
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from brewgrade.intake import quotas
from brewgrade.intake.file_names import Label
from brewgrade.intake.quotas import Refused, Rejected, enforce
from brewgrade.model import FileNote, Student

_JUNK = re.compile(
    r"(^|/)(__MACOSX|__pycache__|__zip_filename__|Thumbs\.db|desktop\.ini|\._[^/]*|\.(DS_Store"
    r"|OTTER_LOG|ipynb_checkpoints|virtual_documents|git|gitkeep|venv|idea|vscode))(/|$)"
)
# All that zipfile raises on damaged input.
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, ValueError, RuntimeError)
_NOBODYS = Label(Student(""))


@dataclass(eq=False)
class File:
    path: str  # Inside what the instructor gave, through any archives.
    name: str  # The end of that path, which is left once we know whose file it is.
    size: int = 0
    opener: Path | Callable[[], bytes] = bytes
    fault: Rejected | None = None  # Why it must not be opened.
    label: Label = _NOBODYS

    @property
    def student(self) -> Student:
        return self.label.student

    @property
    def is_script(self) -> bool:
        return self.name.lower().endswith((".py", ".py.txt"))

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def read(self) -> bytes:
        if self.fault:
            raise self.fault
        enforce(self.size, quotas.FILE_BYTES, "The file's size")
        try:
            return self.opener.read_bytes() if isinstance(self.opener, Path) else self.opener()
        except PermissionError:
            raise Rejected("There is no permission to read the file.") from None
        except _DAMAGE:
            raise Rejected("The file, or the zip that holds it, is damaged.") from None


Dealt = File | FileNote  # A note is for a file that is no student's.


def encodable(text: str) -> str:
    """JSON and file names can hold lone surrogates, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def on_disk(location: Path, path: str) -> File:
    path = _tidy(path)
    found = location.lstat()
    fault = None if stat.S_ISREG(found.st_mode) else Refused("It is a link or a device.")
    return File(path, path, found.st_size, location, fault)


def in_folder(folder: Path, prefix: str = "") -> Iterator[File]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        path = prefix + entry.name
        if _JUNK.search(entry.name):
            continue
        try:
            if entry.is_dir(follow_symlinks=False):
                yield from in_folder(Path(entry), f"{path}/")
            else:
                yield on_disk(Path(entry), path)
        except OSError as error:
            yield File(_tidy(path), _tidy(path), fault=Rejected(f"{error.strerror}."))


def in_zip(source: Path | bytes, prefix: str = "") -> list[File]:
    """The members, each read on demand. The archive closes when the last is dropped."""
    if isinstance(source, bytes):  # Counted before zipfile builds a record for each.
        enforce(source.count(b"PK\1\2"), quotas.ARCHIVE_FILES, "The number of files in the zip")
    try:
        archive = ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except PermissionError:
        raise Rejected("There is no permission to read the zip.") from None
    except _DAMAGE:
        raise Rejected("The zip is damaged or cut off.") from None
    files = []
    seen: Counter[str] = Counter()
    for member in archive.infolist():
        written = _member_name(member)
        if written.endswith("/") or _JUNK.search(written):
            continue
        name = "/".join(part for part in written.split("/") if part not in ("", ".", "..")) or "_"
        seen[written] += 1
        path = prefix + written + (f" (copy {seen[written]})" if seen[written] > 1 else "")
        opener = partial(_read_member, archive, member)
        files.append(File(path, name, member.file_size, opener, _member_fault(member, written)))
    return sorted(files, key=lambda file: file.path)


class Unpacker:
    """Opens one student's archives, all within one budget."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def unpack(self, file: File, depth: int = 1) -> list[File]:
        """The files inside a zip, and inside the zips in it. Any other file stands for itself."""
        if not file.is_zip:
            return [file]
        spent = self._bytes, self._files
        try:
            return self._members(file, depth)
        except Rejected as fault:
            if depth == 1:
                self._bytes, self._files = spent
            elif isinstance(fault, Refused):
                raise
            return [replace(file, opener=bytes, fault=fault.with_traceback(None))]

    def _members(self, file: File, depth: int) -> list[File]:
        enforce(depth, quotas.ARCHIVE_DEPTH, "The depth of zips within zips")
        data = file.read()
        if data.startswith(b"{"):  # A notebook, renamed to get past an upload filter.
            return [replace(file, name=f"{file.name}.ipynb")]
        members = in_zip(data, f"{file.path}/")
        if not members:
            raise Rejected("The zip is empty.")
        self._bytes += sum(member.size for member in members)
        self._files += len(members)
        enforce(self._bytes, quotas.UNPACKED_BYTES, "The zip's unpacked size")
        enforce(self._files, quotas.ARCHIVE_FILES, "The number of files in the zip")
        for member in members:
            if isinstance(member.fault, Refused):
                raise Refused(f"The zip holds {member.name}. {member.fault}")
        inside = (replace(m, name=f"{file.name}/{m.name}", label=file.label) for m in members)
        return [found for member in inside for found in self.unpack(member, depth + 1)]


def _tidy(path: str) -> str:
    # macOS stores an accent as a character of its own.
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f]", "?", encodable(path)))


def _member_name(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without setting the flag for it.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _tidy(name.replace("\\", "/"))


def _member_fault(member: ZipInfo, name: str) -> Rejected | None:
    if re.search(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)", name):
        return Refused("Its path leaves the folder.")
    if stat.S_ISLNK(member.external_attr >> 16):
        return Refused("It is a link.")
    if member.flag_bits & 1:
        return Rejected("The zip is protected by a password.")
    # zipfile cannot bound the output of the other methods.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return Rejected("The zip uses a compression method other than the usual Deflate.")
    return None


def _read_member(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # The stated size may be a lie.
