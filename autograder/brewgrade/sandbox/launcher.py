"""Starts children: forked from the warm parent where they can be confined, and else afresh."""

import os
import pickle
import secrets
import select
import shutil
import site
import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brewgrade.sandbox.spec import Spec

if TYPE_CHECKING:
    from brewgrade.sandbox.child import Child

# Thread pools hang after a fork, and the class already keeps every core busy.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT"], "1"
)
_SETTINGS = ONE_THREAD | {
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",  # Or each thread reserves 64 MB of the memory limit.
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",  # The order of a set must not change a score between runs.
    "PYTHONUTF8": "1",
}
_NEEDED_TO_START = """
    HOME USERPROFILE PATH SYSTEMROOT TMPDIR TEMP LD_LIBRARY_PATH PYTHONPATH MPLCONFIGDIR
    OPENBLAS_CORETYPE BREWGRADE_NO_CONFINEMENT
"""


@dataclass(frozen=True)
class Sandbox:
    spec: Spec
    control: socket.socket | None  # To the warm parent. Forked workers share it.
    twin: socket.socket | None = None  # To the parent that has the heavy libraries too.
    core: int | None = None  # The one core that children run on, if they are kept to one.

    def suited_to(self, sources: Iterable[str]) -> "Sandbox":
        """The sandbox that has what this code imports. It depends on no other submission."""
        if not self.spec.needs_heavy(sources):
            return self
        if self.twin:
            with suppress(OSError):  # If it has gone, `spawn` will say so.
                self.twin.send(b"!")
        return replace(self, spec=self.spec.in_full(), control=self.twin)

    def is_loading(self) -> bool:
        return self.control is not None and not select.select([self.control], [], [], 0)[0]

    def spawn(self) -> "Child":
        # Imported late, so that the warm parent starts before this process loads NumPy.
        from brewgrade.sandbox.child import Child
        from brewgrade.sandbox.watchdog import SandboxFault

        try:
            if self.control is None:
                return _spawn_fresh(self.spec)
            ours, theirs = socket.socketpair()
            with theirs:
                socket.send_fds(self.control, [b"!"], [theirs.fileno()])
            child = Child(ours, self.spec.limits)
            if self.core is not None:
                with suppress(OSError):
                    os.sched_setaffinity(child.watchdog.process.pid, {self.core})
            return child
        except OSError as error:
            raise SandboxFault(f"The sandbox could not start a process: {error}") from error


@contextmanager
def start_sandbox(spec: Spec) -> Iterator[Sandbox]:
    """Returns at once: the warm parent loads its libraries while the caller loads its own."""
    if not spec.confined:
        yield Sandbox(spec, None)
        return
    lean, lean_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    full, full_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with lean_end, full_end:
        ends = [lean_end.fileno(), full_end.fileno()]
        parent = _start("warm", spec, *map(str, ends), pass_fds=ends)
    with parent, lean, full:
        yield Sandbox(spec, lean, full)


def _start(module: str, message: Any, *args: str, **options: Any) -> subprocess.Popen:
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START.split() if name in os.environ}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", f"brewgrade.sandbox.{module}", *args],
        env=inherited | _SETTINGS | {"PYTHONUSERBASE": site.getuserbase()},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,  # Spared by Ctrl-C, so that it can clean up.
        **options,
    )
    assert process.stdin
    process.stdin.write(pickle.dumps(message))
    return process


def _spawn_fresh(spec: Spec) -> "Child":
    import psutil

    from brewgrade.sandbox.child import Child

    # A loopback connection is the one kind of channel that can time out on every system.
    token = secrets.token_bytes(16)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = _start("fresh", (spec, listener.getsockname()[1], token))
        listener.settimeout(120)
        channel = listener.accept()[0]
    channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if channel.recv(len(token)) != token:
        process.kill()
        raise OSError("another program answered in its place")

    def clean_up(scratch: Path) -> None:
        with suppress(psutil.Error):
            for descendant in psutil.Process(process.pid).children(recursive=True):
                descendant.kill()
        with process:
            process.kill()
        shutil.rmtree(scratch, ignore_errors=True)

    return Child(channel, spec.limits, clean_up)
