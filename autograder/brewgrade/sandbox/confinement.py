"""All that a forked child gives up before it runs a submission."""

import os
import struct
import sys
import sysconfig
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
_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS, _SIGKILL = 1, 38, 9
_CAPABILITY_VERSION_3 = 0x20080522
_OPEN_FILES = 128
_MEMORY_MARGIN = 64 * MEGABYTE  # So that the watchdog replaces a child before it has none to spare.


def missing() -> str:
    """What this machine lacks to confine a submission, or nothing."""
    if os.environ.get("BREWGRADE_NO_CONFINEMENT"):
        return "BREWGRADE_NO_CONFINEMENT is set"
    if not landlock.version():
        return "it has no Landlock, which needs Linux 5.13 or later"
    return "" if seccomp.library() else "it has no seccomp filters, or lacks the libseccomp library"


class Confinement:
    def __init__(self, spec: Spec) -> None:
        import resource

        import psutil

        self._user = spec.user
        library = seccomp.library()
        # Another user's identity stands in for whichever of the two a container lacks.
        usable = not spec.user or not missing()
        self._files = landlock.FileRules(_readable(spec), _private(spec)) if usable else None
        self._calls = seccomp.CallFilter(library) if library else None
        memory = psutil.Process().memory_info().vms + spec.limits.memory_megabytes * MEGABYTE
        self._set_limit = resource.setrlimit
        self._limits = {
            resource.RLIMIT_AS: memory + _MEMORY_MARGIN,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(2 * spec.limits.submission_seconds) + 1,
            resource.RLIMIT_FSIZE: spec.limits.disk_megabytes * MEGABYTE,
            resource.RLIMIT_NOFILE: _OPEN_FILES,
        }
        if not self._calls:
            self._limits[resource.RLIMIT_NPROC] = 2 * spec.limits.threads

    def enter(self, scratch: Path, channel: int) -> None:
        """Confine this process for good, and close all but `channel` and the standard streams."""
        libc_call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if self._files:
            self._files.enforce(scratch)
        os.closerange(3, channel)
        os.closerange(channel + 1, os.sysconf("SC_OPEN_MAX"))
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


def _readable(spec: Spec) -> set[Path]:
    python = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/{sys.platlibdir}"]
    packages = [folder for folder in sys.path if folder.endswith("-packages")]
    folders = [*_SYSTEM.split(), *python, *packages, *map(str, spec.packages)]
    return {Path(folder).resolve() for folder in folders}


def _private(spec: Spec) -> list[Path]:
    # An installed copy keeps the course in its own folder, as may another copy on this machine.
    copies = [Path(__file__).parents[1]]
    for folder in _readable(spec):
        for pattern in ("*-packages/brewgrade", "python3*/*-packages/brewgrade"):
            copies += folder.glob(pattern) if "lib" in folder.parts else ()
    return [path.resolve() for path in (*spec.private, *copies)]
