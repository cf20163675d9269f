"""The child's main loop: run each function that the trusted side sends, and reply in plain data."""

import io
import os
import pickle
import socket
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import cloudpickle  # noqa: F401 (requests that hold a probe need it, so it is loaded in advance)

from brewgrade.sandbox import wire

HOME_VARIABLES = ("HOME", "TMPDIR", *(["USERPROFILE"] if sys.platform == "win32" else []))
NOTICE = 2**32 - 1  # In place of a request's number, on a message that is not its reply.

_channel: socket.socket
_requests: BinaryIO
_number = 0  # Of the latest request.


class _Discard(io.TextIOBase):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)

    def fileno(self) -> int:
        return 1


def settle(scratch: Path) -> None:
    """Make `scratch` this process's home, with nothing to read from and nowhere to print."""
    os.chdir(scratch)
    sys.path.insert(0, str(scratch))
    tempfile.tempdir = str(scratch)
    os.environ.update(dict.fromkeys(HOME_VARIABLES, str(scratch)))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    os.close(nothing)
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = _Discard()


def serve(channel: socket.socket, scratch: Path) -> NoReturn:
    global _channel, _requests
    _channel, _requests = channel, channel.makefile("rb")
    pause([os.getpid(), str(scratch)])
    raise RuntimeError("Nothing was paused.")


def refuse(channel: int, error: OSError) -> None:
    """Say why there is no child, in place of its greeting."""
    reply = wire.encode([False, str(error)])
    with suppress(OSError):
        os.write(channel, wire.HEADER.pack(0, len(reply)) + reply)


def notify(*notice: str | float) -> None:
    message = wire.encode([True, list(notice)])
    _channel.sendall(wire.HEADER.pack(NOTICE, len(message)) + message)


def ask_for_library(package: str) -> NoReturn:
    """Wait to be replaced by a child that has this package loaded."""
    notify("needs", package)
    while True:
        time.sleep(60)


def pause(value: Any) -> Any:
    """Give `value` as the reply to the request under way, and serve others until `resume`."""
    return _answer(wire.encode([True, value]))


def resume(value: Any) -> None:
    """Asking for this makes `pause` return `value`. The reply is the paused request's next."""


def _answer(reply: bytes) -> Any:
    global _number
    while True:
        _channel.sendall(wire.HEADER.pack(_number, len(reply)) + reply)
        _number, length = wire.HEADER.unpack(_requests.read(wire.HEADER.size))
        request = _requests.read(length)
        try:
            function, args = pickle.loads(request)
            if function is resume:
                return args[0]
            reply = wire.encode([True, function(*args)])
        except BaseException as error:
            reply = wire.encode([False, f"{type(error).__name__}: {error}"[:400]])
