"""Measures a child from outside, for the limits that the kernel cannot enforce by itself."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import psutil

from brewgrade.limits import MEGABYTE, Limits
from brewgrade.sandbox.meters import Meter

TICK = 0.05
_LOOKS_BETWEEN_INSPECTIONS = 4
_BACKSTOP_SECONDS, _BACKSTOP_FACTOR = 120, 30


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


class NeedsLibrary(Stopped):
    """The child reached for a library that another warm parent has loaded. Start again there."""

    def __init__(self, package: str) -> None:
        super().__init__(f"imported {package}")
        self.package = package


@contextmanager
def _crashed_if_gone() -> Iterator[None]:
    try:
        yield
    except (OSError, psutil.Error):
        raise Crashed from None


class Watchdog:
    def __init__(self, meter: Meter, folders: Sequence[str], limits: Limits) -> None:
        """`folders` hold the child's files, or links to those that it has open."""
        self._meter, self._folders, self._limits = meter, folders, limits
        self.interval, self._cpu = meter.interval, meter.cpu()
        self._other_seconds = -self._cpu  # Sleep, less the CPU time that is not the student's.
        self._threads, memory = meter.usage()
        self._most_memory = memory + limits.memory_megabytes * MEGABYTE
        self._inspected = time.monotonic()
        self._importing_until = 0.0
        self.allow(limits.statement_seconds)

    @property
    def seconds(self) -> float:
        """Used so far. Waiting for a core is not counted, so a busy machine costs nothing."""
        with suppress(OSError, psutil.Error):
            self._cpu = max(self._cpu, self._meter.cpu())
        return self._cpu + self._other_seconds

    def allow(self, seconds: float) -> None:
        """Start a step, such as a case, that may take this long."""
        self._allowed, self._deadline = seconds, self.seconds + seconds
        self._backstop = time.monotonic() + _BACKSTOP_SECONDS + _BACKSTOP_FACTOR * seconds

    def has_new_threads(self) -> bool:
        """Whether there are more than when this was last asked."""
        before = self._threads
        with suppress(OSError, psutil.Error):
            self._threads = self._meter.usage().threads
        return self._threads > before

    def begin_wait(self) -> None:
        with suppress(OSError, psutil.Error):
            self._meter.begin_wait()

    def begin_import(self) -> None:
        self._importing_until = time.monotonic() + _BACKSTOP_SECONDS

    def end_import(self, cpu_seconds: float) -> None:
        self._importing_until = 0.0
        self._other_seconds -= cpu_seconds
        self.begin_wait()

    def look(self, is_waiting_for_us: Callable[[], bool]) -> None:
        """While a reply is awaited: count any sleep, and raise if the child is past a limit."""
        if time.monotonic() < self._importing_until:
            return
        with _crashed_if_gone():
            slept = self._meter.slept()
        if slept and not is_waiting_for_us():
            self._other_seconds += slept
        self.check_time()
        if time.monotonic() - self._inspected > _LOOKS_BETWEEN_INSPECTIONS * self.interval:
            self.inspect()

    def check_time(self) -> float:
        """The seconds used so far, unless they are too many."""
        if (seconds := self.seconds) > self._deadline:
            raise OutOfTime(f"did not finish within its time limit ({self._allowed:g} s)")
        return seconds

    def inspect(self) -> None:
        """Raise if the child is past a limit other than its time."""
        limits = self._limits
        with _crashed_if_gone():
            threads, memory = self._meter.usage()
        if threads > limits.threads:
            raise Stopped(f"started more than {limits.threads} threads")
        if memory > self._most_memory:
            raise Stopped(f"used more than {limits.memory_megabytes} MB of memory")
        if self._too_much_on_disk():
            raise Stopped(f"wrote {limits.disk_megabytes} MB or {limits.files} files")
        self._inspected = time.monotonic()
        if self._inspected > self._backstop:
            raise SandboxFault("The machine was too busy to give this submission its time.")

    def close(self) -> None:
        self._meter.close()

    def _too_much_on_disk(self) -> bool:
        # An open file takes space even after it is deleted, so those count too.
        sizes, entries = {}, 0
        folders = list(self._folders)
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
                        sizes[status.st_ino or entry.path] = status.st_size  # Windows gives 0.
        too_large = sum(sizes.values()) >= self._limits.disk_megabytes * MEGABYTE
        return too_large or entries > self._limits.files
