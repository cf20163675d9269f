"""The trusted side's handle on one child: ask it to run something, under the watchdog."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import cloudpickle
import psutil

from brewgrade.limits import Limits
from brewgrade.sandbox import wire
from brewgrade.sandbox.watchdog import TICK, Crashed, SandboxFault, Stopped, Watchdog

_START_SECONDS = 300
_TOO_QUICK_TO_HARM = 0.002
_CHUNK_BYTES = 2**16

Exchange = Callable[[bytes], bytes]  # Sends a request, and returns the reply.


class Raised(Exception):
    """What the child was asked to run raised an exception. The message is the child's."""


def pack_request(function: Callable[..., Any], *args: Any) -> bytes:
    return cloudpickle.dumps((function, args))


def unpack_reply(reply: bytes) -> Any:
    try:
        match wire.decode(reply):
            case [True, value]:
                return value
            case [False, str(error)]:
                raise Raised(error[:400])
    except wire.BadReply:
        pass
    raise Crashed


class Child:
    def __init__(
        self, channel: socket.socket, limits: Limits, clean_up: Callable[[Path], None] | None = None
    ) -> None:
        self._channel, self._clean_up, self._requests = channel, clean_up, 0
        self._unread = bytearray()
        channel.settimeout(_START_SECONDS)
        try:
            # No submission has run yet, so this greeting can be believed.
            pid, scratch = unpack_reply(self._receive())
            self._scratch = Path(scratch)
            self.watchdog = Watchdog(pid, self._scratch, limits)
        except (Stopped, OSError, psutil.Error) as error:
            channel.close()
            raise SandboxFault("The sandbox could not start a process.") from error
        channel.settimeout(TICK)

    def ask(self, function: Callable[..., Any], *args: Any) -> Any:
        """Run `function(*args)` in the child. After `Stopped`, the child is of no more use."""
        return unpack_reply(self.exchange(pack_request(function, *args)))

    def exchange(self, request: bytes) -> bytes:
        self._requests += 1
        started = time.monotonic()
        unsent = memoryview(wire.HEADER.pack(self._requests, len(request)) + request)
        while unsent:
            unsent = unsent[self._patiently(self._channel.send, unsent) :]
        reply = self._receive()
        # Looking now as well blames the step that went past a limit, wherever the ticks fell.
        if time.monotonic() - started > _TOO_QUICK_TO_HARM:
            self.watchdog.inspect(waited=False)
        return reply

    def _receive(self) -> bytes:
        number, length = wire.HEADER.unpack(self._read(wire.HEADER.size))
        if number != self._requests or length > wire.MAX_BYTES:
            raise Crashed
        return self._read(length)

    def _read(self, length: int) -> bytes:
        data, started = self._unread, time.monotonic()
        while len(data) < length:
            # A reply that trickles in must not outlast the limit.
            if data and self._requests and time.monotonic() - started > TICK:
                self.watchdog.inspect(waited=True)
                started = time.monotonic()
            data += self._patiently(self._channel.recv, _CHUNK_BYTES)
        self._unread = data[length:]
        return bytes(data[:length])

    def _patiently(self, transfer: Callable[[Any], Any], argument: Any) -> Any:
        while True:
            try:
                if moved := transfer(argument):
                    return moved
            except TimeoutError:
                if self._requests:
                    self.watchdog.inspect(waited=True)
                    continue
            except ConnectionError:
                pass
            raise Crashed

    def close(self) -> None:
        if self._clean_up:
            self._clean_up(self._scratch)
        with suppress(psutil.NoSuchProcess):
            self.watchdog.process.kill()
        self._channel.close()
