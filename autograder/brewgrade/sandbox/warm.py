"""The warm parent. It imports the libraries once, and forks a confined child on request.

A twin adds the heavy libraries when a submission first names one, and serves those that do. The
others are forked from a parent of half the size, which is much quicker.

Children inherit its memory, so it never holds a test, the reference or a submission. It outlives
the grader just long enough to end them and remove their folders, however the grader ends.
"""

import gc
import itertools
import os
import pickle
import select
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from brewgrade.sandbox.confinement import Confinement
from brewgrade.sandbox.landlock import libc_call
from brewgrade.sandbox.serve import serve, settle
from brewgrade.sandbox.spec import Spec

_REAP_EVERY = 0.2
_FORKS_BEFORE_HUGE_PAGES = 16  # A few submissions would not repay the copying.
_MADV_COLLAPSE = 25


def main() -> NoReturn:
    lean, full = (socket.socket(fileno=int(number)) for number in sys.argv[1:])
    spec: Spec = pickle.load(sys.stdin.buffer)
    gc.disable()  # Imports make many objects and little garbage.
    _load(spec)
    if twin := os.fork():
        full.close()
        _fork_on_request(spec, lean)
        os.waitpid(twin, 0)
    else:
        lean.close()
        if full.recv(1):  # The sign that some submission needs more.
            _load(spec.in_full())
            _fork_on_request(spec, full)
    os._exit(0)


def _load(spec: Spec) -> None:
    try:
        spec.load()
    except Exception as error:
        sys.exit(f"The sandbox could not load what the settings have it preload: {error!r}")


def _fork_on_request(spec: Spec, control: socket.socket) -> None:
    confinement = Confinement(spec)
    gc.freeze()  # Or each child's collector would touch, and so copy, every page.
    gc.enable()
    children: dict[int, Path] = {}
    forks = itertools.count()
    try:
        control.send(b"ready")
        while True:
            _reap(children, os.WNOHANG)
            if not select.select([control], [], [], _REAP_EVERY)[0]:
                continue
            request, channels, *_ = socket.recv_fds(control, 1, 1)
            if not request:
                break
            for channel in channels:
                if next(forks) == _FORKS_BEFORE_HUGE_PAGES:
                    _use_huge_pages()
                scratch = Path(tempfile.mkdtemp(prefix="brewgrade-"))
                if (pid := os.fork()) == 0:
                    _become_child(confinement, channel, scratch)
                children[pid] = scratch
                os.close(channel)
    except ConnectionError:
        pass  # The grader has gone, with our greeting unread.
    finally:
        for pid in children:
            os.kill(pid, signal.SIGKILL)
        _reap(children, 0)


def _use_huge_pages() -> None:
    """A fork copies an entry for each page, so fewer and larger pages make it a third cheaper."""
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, access, _, _, inode, *_ = line.split()
        if access == b"rw-p" and inode == b"0":
            start, end = (int(address, 16) for address in span.split(b"-"))
            with suppress(OSError):  # It needs Linux 6.1, and a region of 2 MB.
                libc_call("madvise", start, end - start, _MADV_COLLAPSE)


def _become_child(confinement: Confinement, channel: int, scratch: Path) -> NoReturn:
    try:
        connection = socket.socket(fileno=channel)
        confinement.enter(scratch, channel)
        settle(scratch)
        serve(connection, scratch)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def _reap(children: dict[int, Path], options: int) -> None:
    for pid in [pid for pid in children if os.waitpid(pid, options)[0]]:
        scratch = children.pop(pid)
        try:
            scratch.rmdir()
        except OSError:  # These tools cope with folders that are locked, or nested thousands deep.
            subprocess.run(["chmod", "-Rf", "u+rwx", scratch])
            subprocess.run(["rm", "-rf", scratch])


if __name__ == "__main__":
    main()
