"""Landlock: the Linux feature by which a process gives up access to files."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

# These three calls have the same numbers on every architecture, and no wrapper in libc.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446

_WRITE_FILE, _READ_FILE, _LIST, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_READ = _READ_FILE | _LIST
_SCRATCH = (
    _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE | _TRUNCATE
)

_libc = ctypes.CDLL(None, use_errno=True) if sys.platform == "linux" else None


def libc_call(function: str, *args: int | bytes | None) -> int:
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result = int(getattr(_libc, function)(*words))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def version() -> int:
    """The kernel's Landlock version, or 0 where there is none."""
    try:
        return libc_call("syscall", _CREATE_RULESET, None, 0, 1) if _libc else 0
    except OSError:
        return 0


class FileRules:
    """What children may read. The warm parent opens each path once, for all of them."""

    def __init__(self, readable: Iterable[Path], private: Sequence[Path]) -> None:
        rights = {1: 13, 2: 14}.get(version(), 15)
        self._handled = (1 << rights) - 1
        grants = [grant for root in readable for grant in _grants(root.resolve(), private)]
        grants.append((Path(os.devnull), _READ_FILE | _WRITE_FILE | _TRUNCATE))
        self._rules = [self._rule(path, access) for path, access in grants]

    def _rule(self, path: Path, access: int) -> bytes:
        return struct.pack("=Qi", access & self._handled, os.open(path, os.O_PATH))

    def enforce(self, scratch: Path) -> None:
        ruleset = libc_call("syscall", _CREATE_RULESET, struct.pack("=Q", self._handled), 8, 0)
        own = [self._rule(scratch, _SCRATCH), self._rule(Path("/proc/self"), _READ)]
        for rule in self._rules + own:
            libc_call("syscall", _ADD_RULE, ruleset, 1, rule, 0)
        libc_call("syscall", _RESTRICT_SELF, ruleset, 0)


def _grants(path: Path, private: Sequence[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so a folder with something private in it is allowed in parts."""
    if path in private or path.is_symlink() or not path.exists():
        return
    if any(secret.is_relative_to(path) for secret in private):
        yield path, _LIST  # Imports need the names in a folder.
        for entry in path.iterdir():
            yield from _grants(entry, private)
    else:
        yield path, _READ if path.is_dir() else _READ_FILE
