"""A child that starts as a fresh, unconfined process, for machines that cannot confine one."""

import os
import pickle
import shutil
import socket
import sys
import tempfile
import threading
from pathlib import Path
from typing import NoReturn

from brewgrade.sandbox.serve import serve, settle


def main() -> NoReturn:
    spec, port, token = pickle.load(sys.stdin.buffer)
    lifeline = os.dup(0)
    channel = socket.create_connection(("127.0.0.1", port))
    channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel.sendall(token)
    spec.load()
    scratch = Path(tempfile.mkdtemp(prefix="brewgrade-"))
    threading.Thread(target=_end_with_grader, args=(lifeline, scratch)).start()
    settle(scratch)
    try:
        serve(channel, scratch)
    finally:
        _end(scratch)


def _end_with_grader(lifeline: int, scratch: Path) -> None:
    os.read(lifeline, 1)  # Returns when the grader's end of the pipe closes.
    _end(scratch)


def _end(scratch: Path) -> NoReturn:
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
