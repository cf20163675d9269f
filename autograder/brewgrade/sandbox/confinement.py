"""All that a forked child gives up before it runs a submission."""

import os
import struct
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from brewgrade.limits import MEGABYTE
from brewgrade.sandbox import landlock, seccomp
from brewgrade.sandbox.landlock import libc_call
from brewgrade.sandbox.spec import Spec

_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache
    /etc/localtime /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
    /sys/fs/cgroup
"""
_ELSEWHERE = "Use WSL2 on Windows, or a virtual machine with Ubuntu 22.04 or later"
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS, _SIGKILL = 1, 36, 38, 9
_CLOSE_RANGE = 436  # The call's number on every architecture.
_CAPABILITY_VERSION_3 = 0x20080522
_OPEN_FILES = 128
_MEMORY_MARGIN = 64 * MEGABYTE  # So that the watchdog replaces a child before it has none to spare.


def missing() -> str:
    """What this machine lacks to confine a submission, or nothing."""
    if os.environ.get("BREWGRADE_NO_CONFINEMENT"):
        return "BREWGRADE_NO_CONFINEMENT is set"
    if not can_fork():
        return f"that needs Linux. {_ELSEWHERE}"
    if not landlock.version():
        return (
            "Landlock is missing from its kernel, switched off, or blocked by a container. "
            + _ELSEWHERE
        )
    if not seccomp.library():
        return "it has no seccomp filters, or lacks libseccomp (install the package libseccomp2)"
    return ""


def can_fork() -> bool:
    """Whether children come from a warm parent. Elsewhere, forking with NumPy loaded is unsafe."""
    return sys.platform == "linux" and not os.environ.get("BREWGRADE_FRESH_PROCESSES")


def adopt_orphans() -> None:
    """Become the parent of any descendant whose own parent ends, so that none gets away."""
    libc_call("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


class Unconfined:
    """A child that keeps the grader's rights. It still ends with its parent."""

    def measure_memory(self) -> None:
        pass

    def enter(self, scratch: Path, channel: int) -> None:
        _close_all_but(channel)
        os.setsid()  # What it signals as its group is then its own.
        adopt_orphans()
        libc_call("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)


class Confinement:
    def __init__(self, spec: Spec) -> None:
        import resource

        self._user = spec.user
        library = seccomp.library()
        # Another user's identity stands in for whichever of the two a container lacks.
        usable = not spec.user or not missing()
        readable = _readable(spec)
        self._files = landlock.FileRules(readable, _private(spec, readable)) if usable else None
        self._calls = seccomp.CallFilter(library) if library else None
        self._memory = spec.limits.memory_megabytes * MEGABYTE + _MEMORY_MARGIN
        self._address_space = resource.RLIMIT_AS
        self._set_limit = resource.setrlimit
        self._limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(2 * spec.limits.submission_seconds) + 1,
            resource.RLIMIT_FSIZE: spec.limits.disk_megabytes * MEGABYTE,
            resource.RLIMIT_NOFILE: _OPEN_FILES,
        }
        if not self._calls:
            self._limits[resource.RLIMIT_NPROC] = 2 * spec.limits.threads

    def measure_memory(self) -> None:
        """A child's memory is on top of what this process has loaded by now."""
        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        self._limits[self._address_space] = pages * os.sysconf("SC_PAGE_SIZE") + self._memory

    def enter(self, scratch: Path, channel: int) -> None:
        """Confine this process for good, and close all but `channel` and the standard streams."""
        libc_call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if self._files:
            self._files.enforce(scratch)
        _close_all_but(channel)
        for kind, limit in self._limits.items():
            self._set_limit(kind, (limit, limit))
        if self._user:
            os.chown(scratch, self._user, self._user)
            os.setgroups([])
            os.setgid(self._user)
            os.setuid(self._user)
        libc_call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
        libc_call("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
        if self._calls:
            self._calls.enforce()


def _close_all_but(channel: int) -> None:
    # `os.closerange` may try every possible number in turn, as it does in conda's Python.
    try:
        if channel > 3:
            libc_call("syscall", _CLOSE_RANGE, 3, channel - 1, 0)
        libc_call("syscall", _CLOSE_RANGE, channel + 1, 2**32 - 1, 0)
    except OSError:  # Before Linux 5.9.
        for number in set(map(int, os.listdir("/proc/self/fd"))) - {0, 1, 2, channel}:
            with suppress(OSError):  # The listing's own.
                os.close(number)


def _readable(spec: Spec) -> set[Path]:
    python = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/{sys.platlibdir}"]
    packages = [folder for folder in sys.path if folder.endswith("-packages")]
    folders = [*_SYSTEM.split(), *python, *packages, *map(str, spec.packages)]
    linked = (target for folder in packages for target in _linked_libraries(Path(folder)))
    return {*(Path(folder).resolve() for folder in folders), *linked}


def _linked_libraries(packages: Path) -> Iterator[Path]:
    """Where the libraries really are whose files were installed as links, as uv can do."""
    for record in packages.glob("*.dist-info/METADATA"):
        if record.is_symlink() and not record.parent.name.startswith("brewgrade-"):
            target = record.resolve()
            if target.parts[-2:] == record.parts[-2:]:
                yield target.parents[1]


def _private(spec: Spec, readable: set[Path]) -> list[Path]:
    # An installed copy keeps the course in its own folder, as may another copy on this machine.
    copies = [Path(__file__).parents[1], Path(__file__).resolve().parents[1]]
    for folder in readable:
        for pattern in ("*-packages/brewgrade", "python3*/*-packages/brewgrade"):
            copies += folder.glob(pattern) if "lib" in folder.parts else ()
    return [path.resolve() for path in (*spec.private, *copies)]
