"""Reads what a process is using: from /proc on Linux, and through psutil on other systems."""

import os
import time
from pathlib import Path
from typing import NamedTuple, Protocol

import psutil

# No scheduler gives a busy process so small a share of a core for so long.
_IDLE_SHARE, _IDLE_SECONDS = 0.04, 0.5


class Usage(NamedTuple):
    threads: int
    memory: int


class Meter(Protocol):
    """Its methods raise `OSError` or `psutil.Error` once the process has gone."""

    interval: float  # Seconds between looks at a process that is at work.

    def cpu(self) -> float: ...

    def usage(self) -> Usage: ...

    def begin_wait(self) -> None:
        """The process has been given work. It was not asleep while it waited for that."""

    def slept(self) -> float:
        """Seconds asleep since `begin_wait` that have not been reported yet."""

    def close(self) -> None: ...


class LinuxMeter:
    """Time asleep is the time that was spent neither on a core nor in the queue for one."""

    interval = 0.01

    def __init__(self, pid: int) -> None:
        self._folder = Path(f"/proc/{pid}")
        self._clock = ~pid << 3 | 2  # What C's `clock_getcpuclockid` gives.
        self._stat = os.open(f"/proc/{pid}/stat", os.O_RDONLY)
        try:
            self._queue: int | None = os.open(f"/proc/{pid}/schedstat", os.O_RDONLY)
        except FileNotFoundError:
            self._queue = None
        self.begin_wait()

    def cpu(self) -> float:
        return time.clock_gettime(self._clock)

    def usage(self) -> Usage:
        fields = _fields(os.pread(self._stat, 1024, 0))
        if fields[0] == b"Z":
            raise ProcessLookupError
        # The kernel limits the address space, so that is what must be kept from filling.
        return Usage(int(fields[17]), int(fields[20]))

    def _idle_clock(self) -> float:
        queued = int(os.pread(self._queue, 128, 0).split()[1]) / 1e9 if self._queue else 0.0
        return time.monotonic() - self.cpu() - queued

    def begin_wait(self) -> None:
        self._reported = self._idle_clock()

    def slept(self) -> float:
        fields = _fields(os.pread(self._stat, 1024, 0))
        states = {fields[0]} if fields[17] == b"1" else self._thread_states()
        if states == {b"R"} and self._queue:
            return 0.0  # Its time in the queue is not up to date. A later look makes up for this.
        before = self._reported
        self.begin_wait()
        # Waiting for the disk, or for a thread that waits for a core, is the machine's doing.
        return 0.0 if states & {b"R", b"D"} else max(self._reported - before, 0.0)

    def _thread_states(self) -> set[bytes]:
        try:
            threads = (self._folder / "task").iterdir()
            return {_fields((thread / "stat").read_bytes())[0] for thread in threads}
        except OSError:  # One has just ended, so it was running.
            return {b"D"}

    def close(self) -> None:
        os.close(self._stat)
        if self._queue:
            os.close(self._queue)


def _fields(stat: bytes) -> list[bytes]:
    return stat.rpartition(b")")[2].split()


class PortableMeter:
    """macOS and Windows call a sleeping process running, so sleep is a long spell with no CPU."""

    interval = 0.05  # Their clocks are coarser, and a look costs far more.

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self.begin_wait()

    def cpu(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system

    def usage(self) -> Usage:
        return Usage(self._process.num_threads(), self._process.memory_info().rss)

    def begin_wait(self) -> None:
        self._looked = time.monotonic()
        self._spell = self._reported = 0.0
        self._cpu_before_spell = self.cpu()

    def slept(self) -> float:
        before, self._looked = self._looked, time.monotonic()
        self._spell += self._looked - before
        if self.cpu() - self._cpu_before_spell > _IDLE_SHARE * max(self._spell, _IDLE_SECONDS):
            self.begin_wait()
        if self._spell < _IDLE_SECONDS:
            return 0.0
        before, self._reported = self._reported, self._spell
        return self._spell - before

    def close(self) -> None:
        pass
