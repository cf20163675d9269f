"""Starts children: forked from the warm parent on Linux, and as fresh processes elsewhere."""

import os
import pickle
import secrets
import select
import shutil
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from brewgrade.sandbox.confinement import can_fork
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
    libraries: frozenset[str] = frozenset()  # Those of the spec's that its children have loaded.
    core: int | None = None  # The one core that children run on, if they are kept to one.

    def suited_to(self, sources: Iterable[str]) -> "Sandbox":
        """The sandbox that has what this code imports. It depends on no other submission."""
        return self.having(self.spec.libraries_in(sources))

    def having(self, libraries: Iterable[str]) -> "Sandbox":
        return replace(self, libraries=self.libraries.union(libraries))

    @contextmanager
    def loading_ahead(self) -> Iterator[Callable[[], bool]]:
        """Have the warm parent load `libraries` now. Gives a way to ask if it is still at it."""
        if not self.control:
            yield lambda: False
            return
        ours, theirs = socket.socketpair()
        with ours:
            with theirs, suppress(OSError):  # If the parent has gone, `spawn` will say so.
                self._request(theirs)
            yield lambda: not select.select([ours], [], [], 0)[0]

    def spawn(self) -> "Child":
        # Imported late, so that the warm parent starts before this process loads NumPy.
        from brewgrade.sandbox.child import Child
        from brewgrade.sandbox.watchdog import SandboxFault

        try:
            if not self.control:
                return _next_fresh(self.spec).child()
            ours, theirs = socket.socketpair()
            with theirs:
                self._request(theirs)
            child = Child(ours, self.spec.limits, self.spec.libraries - self.libraries)
        except OSError as error:
            raise SandboxFault(f"The sandbox could not start a process: {error}") from error
        if self.core is not None:
            with suppress(OSError):
                os.sched_setaffinity(child.process.pid, {self.core})
        return child

    def _request(self, channel: socket.socket) -> None:
        assert self.control
        request = " ".join(["fork", *self.libraries]).encode()
        socket.send_fds(self.control, [request], [channel.fileno()])


@contextmanager
def start_sandbox(spec: Spec) -> Iterator[Sandbox]:
    """Returns at once: the warm parent loads its libraries while the caller loads its own."""
    if not spec.confined and not can_fork():
        try:
            yield Sandbox(spec, None)
        finally:
            end_spare_process()
        return
    control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        parent = _start("warm", spec, str(theirs.fileno()), pass_fds=[theirs.fileno()])
    with parent, control:
        yield Sandbox(spec, control)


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


class _FreshProcess:
    def __init__(self, spec: Spec) -> None:
        # A loopback connection is the one kind of channel that can time out on every system.
        self.spec, self._token = spec, secrets.token_bytes(16)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._process = _start("fresh", (spec, self._listener.getsockname()[1], self._token))
        self._scratch = ""

    def child(self) -> "Child":
        from brewgrade.sandbox.child import Child

        try:
            channel = self._connect()
            self._scratch = os.path.realpath(tempfile.mkdtemp(prefix="brewgrade-"))
            assert self._process.stdin
            self._process.stdin.write(pickle.dumps(self._scratch))
            return Child(channel, self.spec.limits, end_fresh=self.end)
        except BaseException:
            self.end()
            raise

    def _connect(self) -> socket.socket:
        while not select.select([self._listener], [], [], 0.1)[0]:
            if self._process.poll() is not None:
                raise OSError("it ended while it was loading")
        channel = self._listener.accept()[0]
        self._listener.close()
        channel.settimeout(120)
        channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if channel.recv(len(self._token)) != self._token:
            raise OSError("another program answered in its place")
        return channel

    def end(self) -> None:
        import psutil

        self._listener.close()
        if self._process.returncode is None:
            with suppress(psutil.Error):
                for descendant in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        descendant.kill()
                        if psutil.WINDOWS:  # Until it has gone, its folder cannot be removed.
                            descendant.wait(5)
        with self._process:
            self._process.kill()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)


_spare: list[_FreshProcess] = []  # One that starts while the one before it is at work.


def _next_fresh(spec: Spec) -> _FreshProcess:
    if _spare and _spare[0].spec != spec:
        end_spare_process()
    process = _spare.pop() if _spare else _FreshProcess(spec)
    _spare.append(_FreshProcess(spec))
    return process


def end_spare_process() -> None:
    while _spare:
        _spare.pop().end()
