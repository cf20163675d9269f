"""The warm parent. It imports the libraries once, and forks a child on request.

A fork costs more with every library that is loaded. So the first parent holds few, and passes a
request that needs more to a copy of itself that has loaded them.

Children inherit its memory, so it never holds a test, the reference or a submission. It outlives
the grader just long enough to end them and remove their folders, however the grader ends.
"""

import gc
import itertools
import os
import pickle
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from brewgrade.sandbox import escapes, preload  # noqa: F401 (a confined child cannot read them)
from brewgrade.sandbox.confinement import Confinement, Unconfined, adopt_orphans
from brewgrade.sandbox.landlock import libc_call
from brewgrade.sandbox.serve import ask_for_library, refuse, serve, settle
from brewgrade.sandbox.spec import Spec

_REAP_EVERY = 0.2
_LONGEST_REQUEST = 4096  # The names of the libraries that the child's code imports.
_FORKS_BEFORE_HUGE_PAGES = 16  # A few submissions would not repay the copying.
_MADV_COLLAPSE = 25


def main() -> NoReturn:
    spec: Spec = pickle.load(sys.stdin.buffer)
    with _loading():
        preload.load_basics(spec, is_warm=True)
        confinement = Confinement(spec) if spec.confined else Unconfined()
    Parent(spec, confinement, socket.socket(fileno=int(sys.argv[1]))).run()


@contextmanager
def _loading() -> Iterator[None]:
    gc.disable()  # Imports make many objects and little garbage.
    try:
        yield
    except BaseException as error:
        print(f"The sandbox could not load what it was told to preload: {error!r}", file=sys.stderr)
        os._exit(1)
    gc.freeze()  # Or each child's collector would touch, and so copy, every page.
    gc.enable()


class Parent:
    def __init__(
        self, spec: Spec, confinement: Confinement | Unconfined, requests: socket.socket
    ) -> None:
        self._spec, self._confinement, self._requests = spec, confinement, requests
        self._trap = preload.ImportTrap(preload.still_to_load(spec), ask_for_library)
        self._children: dict[int, Path] = {}
        self._copies: dict[tuple[str, ...], tuple[int, socket.socket]] = {}  # By what each adds.
        self._forks = itertools.count()
        confinement.measure_memory()
        if not spec.confined:
            adopt_orphans()

    def run(self) -> NoReturn:
        try:
            while True:
                self._reap(os.WNOHANG)
                if not select.select([self._requests], [], [], _REAP_EVERY)[0]:
                    continue
                request, channels, *_ = socket.recv_fds(self._requests, _LONGEST_REQUEST, 1)
                if not request:
                    break
                for channel in channels:
                    self._answer(request, channel)
        except BaseException:
            traceback.print_exc()
        finally:
            self._end()

    def _answer(self, request: bytes, channel: int) -> None:
        modules = preload.next_modules(self._spec, frozenset(request.decode().split()))
        try:
            if modules:
                socket.send_fds(self._copy_with(modules, channel), [request], [channel])
            else:
                self._fork_child(channel)
        except OSError as error:  # Such as a full disk. The next request may fare better.
            refuse(channel, error)
        os.close(channel)

    def _copy_with(self, modules: tuple[str, ...], channel: int) -> socket.socket:
        if modules not in self._copies:
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            if (pid := os.fork()) == 0:
                with _loading():
                    os.close(channel)
                    for other in (ours, self._requests, *(end for _, end in self._copies.values())):
                        other.close()
                    preload.load_modules(self._spec, modules)
                    copy = Parent(self._spec, self._confinement, theirs)
                copy.run()
            theirs.close()
            self._copies[modules] = pid, ours
        return self._copies[modules][1]

    def _fork_child(self, channel: int) -> None:
        if next(self._forks) == _FORKS_BEFORE_HUGE_PAGES:
            _use_huge_pages()
        scratch = Path(tempfile.mkdtemp(prefix="brewgrade-"))
        try:
            pid = os.fork()
        except OSError:
            scratch.rmdir()
            raise
        if pid == 0:
            self._become_child(channel, scratch)
        self._children[pid] = scratch

    def _become_child(self, channel: int, scratch: Path) -> NoReturn:
        try:
            connection = socket.socket(fileno=channel)
            self._confinement.enter(scratch, channel)
            settle(scratch)
            sys.meta_path.insert(0, self._trap)
            serve(connection, scratch)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _reap(self, options: int) -> None:
        ended = [pid for pid in self._children if os.waitpid(pid, options)[0]]
        folders = [self._children.pop(pid) for pid in ended]
        if ended and not self._spec.confined:
            _end_orphans({*self._children, *(pid for pid, _ in self._copies.values())})
        for folder in folders:
            _remove(folder)

    def _end(self) -> NoReturn:
        try:
            for _, requests in self._copies.values():
                requests.close()
            for pid in self._children:
                os.kill(pid, signal.SIGKILL)
            self._reap(0)
            for pid, _ in self._copies.values():
                os.waitpid(pid, 0)
        finally:
            os._exit(0)


def _end_orphans(known: set[int]) -> None:
    """End the processes that unconfined children left behind, and then those that these leave."""
    listing = Path(f"/proc/self/task/{os.getpid()}/children")
    with suppress(FileNotFoundError):
        while orphans := set(map(int, listing.read_bytes().split())) - known:
            for pid in orphans:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):  # These tools cope with folders that are locked or very deep.
        subprocess.run(["chmod", "-Rf", "u+rwx", folder])
        subprocess.run(["rm", "-rf", folder])


def _use_huge_pages() -> None:
    """A fork copies an entry for each page, so fewer and larger pages make it a third cheaper."""
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, access, _, _, inode, *_ = line.split()
        if access == b"rw-p" and inode == b"0":
            start, end = (int(address, 16) for address in span.split(b"-"))
            with suppress(OSError):  # It needs Linux 6.1, and a region of 2 MB.
                libc_call("madvise", start, end - start, _MADV_COLLAPSE)


if __name__ == "__main__":
    main()
