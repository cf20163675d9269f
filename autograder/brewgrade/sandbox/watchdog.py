"""Measures a child from outside, for the limits that the kernel cannot enforce by itself."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from brewgrade.limits import MEGABYTE, Limits

TICK = 0.05
_BACKSTOP_SECONDS, _BACKSTOP_FACTOR = 120, 30
_WAITING_ON_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class SandboxFault(Exception):
    """The sandbox failed, through no fault of the submission's."""


class Stopped(Exception):
    """The submission's code had to be stopped. The message completes "Your code …"."""


class OutOfTime(Stopped):
    pass


class Crashed(Stopped):
    """The child ended, or answered with something that is not a reply."""

    def __init__(self) -> None:
        super().__init__("crashed Python or ended its process")


@contextmanager
def _crashed_if_gone() -> Iterator[None]:
    try:
        yield
    except psutil.NoSuchProcess:
        raise Crashed from None


class Watchdog:
    def __init__(self, pid: int, scratch: Path, limits: Limits) -> None:
        self.process = psutil.Process(pid)
        self.seconds = 0.0  # Used so far, as last measured.
        self._scratch, self._limits = scratch, limits
        self._cpu = self._read_cpu()
        self._threads = self.process.num_threads()
        self._most_memory = self._read_memory() + limits.memory_megabytes * MEGABYTE
        self.allow(limits.statement_seconds)

    def allow(self, seconds: float) -> None:
        """Start a step, such as a case, that may take this long."""
        self._allowed, self._deadline = seconds, self.seconds + seconds
        self._backstop = time.monotonic() + _BACKSTOP_SECONDS + _BACKSTOP_FACTOR * seconds

    def _read_cpu(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def _read_memory(self) -> int:
        # On Linux the kernel limits the address space, so that is what must be kept from filling.
        memory = self.process.memory_info()
        return memory.vms if psutil.LINUX else memory.rss

    def has_new_threads(self) -> bool:
        """Whether there are more than when this was last asked."""
        before = self._threads
        with suppress(psutil.Error):
            self._threads = self.process.num_threads()
        return self._threads > before

    def _measure(self, at_least: float = 0.0) -> float:
        with suppress(psutil.Error):
            cpu, self._cpu = self._cpu, self._read_cpu()
            self.seconds += max(self._cpu - cpu, at_least)
        return self.seconds

    def inspect(self, waited: bool) -> None:
        """Raise if the child is past a limit. `waited` says that a tick passed with no reply."""
        limits = self._limits
        with _crashed_if_gone(), self.process.oneshot():
            # A child that waits for a core is runnable, so a busy machine costs it nothing.
            asleep = waited and self.process.status() not in _WAITING_ON_MACHINE
            if self._measure(TICK if asleep else 0.0) > self._deadline:
                raise OutOfTime(f"did not finish within its time limit ({self._allowed:g} s)")
            if self.process.num_threads() > limits.threads:
                raise Stopped(f"started more than {limits.threads} threads")
            if self._read_memory() > self._most_memory:
                raise Stopped(f"used more than {limits.memory_megabytes} MB of memory")
            if self._too_much_on_disk():
                raise Stopped(f"wrote {limits.disk_megabytes} MB or {limits.files} files")
        if time.monotonic() > self._backstop:
            raise SandboxFault("The machine was too busy to give this submission its time.")

    def _too_much_on_disk(self) -> bool:
        # An open file takes space even after it is deleted, so those count too.
        sizes, entries = {}, 0
        folders = [str(self._scratch), f"/proc/{self.process.pid}/fd"]
        while folders and entries <= self._limits.files:
            try:
                listing = list(os.scandir(folder := folders.pop()))
            except OSError as error:
                if not isinstance(error, FileNotFoundError) and not folder.startswith("/proc/"):
                    return True  # It cannot be measured, and no honest notebook makes such folders.
                continue
            for entry in listing:
                entries += 1
                with suppress(OSError):
                    status = entry.stat()
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    elif not entry.is_symlink() or status.st_nlink == 0:
                        sizes[status.st_ino] = status.st_size
        too_large = sum(sizes.values()) >= self._limits.disk_megabytes * MEGABYTE
        return too_large or entries > self._limits.files
