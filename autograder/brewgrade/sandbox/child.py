"""The trusted side's handle on one child: ask it to run something, under the watchdog."""

import selectors
import shutil
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import cloudpickle
import psutil

from brewgrade.limits import MEGABYTE, Limits
from brewgrade.sandbox import wire
from brewgrade.sandbox.meters import LinuxMeter, PortableMeter
from brewgrade.sandbox.serve import NOTICE
from brewgrade.sandbox.watchdog import TICK, Crashed, NeedsLibrary, SandboxFault, Stopped, Watchdog

_START_SECONDS = 300
_TOO_QUICK_TO_HARM = 0.002
_LEAST_FREE_BYTES = MEGABYTE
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
        self,
        channel: socket.socket,
        limits: Limits,
        libraries: frozenset[str] = frozenset(),
        end_fresh: Callable[[], None] | None = None,
    ) -> None:
        """It may ask for any of `libraries`. `end_fresh` is for a child that was not forked."""
        self._channel, self._libraries, self._end_fresh = channel, libraries, end_fresh
        self._requests, self._unread = 0, bytearray()
        channel.settimeout(_START_SECONDS)
        try:
            # No submission has run yet, so this greeting can be believed.
            pid, scratch = unpack_reply(self._receive())
            self.process = psutil.Process(pid)
            self.watchdog = (
                Watchdog(PortableMeter(pid), [scratch], limits)
                if end_fresh
                else Watchdog(LinuxMeter(pid), [scratch, f"/proc/{pid}/fd"], limits)
            )
        except (Stopped, Raised, OSError, psutil.Error) as error:
            channel.close()
            why = "." if isinstance(error, Stopped) else f": {error}"
            raise SandboxFault(f"The sandbox could not start a process{why}") from error
        if shutil.disk_usage(scratch).free < _LEAST_FREE_BYTES:
            self.close()
            raise SandboxFault("The temporary folder's disk is full. Free some space.")
        channel.settimeout(self.watchdog.interval)

    def ask(self, function: Callable[..., Any], *args: Any) -> Any:
        """Run `function(*args)` in the child. After `Stopped`, the child is of no more use."""
        return unpack_reply(self.exchange(pack_request(function, *args)))

    def exchange(self, request: bytes) -> bytes:
        self._requests += 1
        before = self.watchdog.seconds
        self._send(wire.HEADER.pack(self._requests, len(request)) + request)
        reply = self._receive()
        # Looking now as well blames the step that went past a limit, wherever the ticks fell.
        if self.watchdog.check_time() - before > _TOO_QUICK_TO_HARM:
            self.watchdog.inspect()
        return reply

    def _send(self, message: bytes) -> None:
        unsent = memoryview(message)
        while unsent:
            self.watchdog.begin_wait()
            unsent = unsent[self._patiently(self._channel.send, unsent, selectors.EVENT_WRITE) :]
        self.watchdog.begin_wait()

    def _receive(self) -> bytes:
        while True:
            number, length = wire.HEADER.unpack(self._read(wire.HEADER.size))
            if number not in (self._requests, NOTICE) or length > wire.MAX_BYTES:
                raise Crashed
            if number != NOTICE:
                return self._read(length)
            match unpack_reply(self._read(length)):
                case ["needs", str(package)] if package in self._libraries:
                    raise NeedsLibrary(package)
                # Only an unconfined child is believed about its own time.
                case ["importing"] if self._end_fresh:
                    self.watchdog.begin_import()
                case ["imported", float(seconds)] if self._end_fresh:
                    self.watchdog.end_import(seconds)
                case _:
                    raise Crashed

    def _read(self, length: int) -> bytes:
        data, started = self._unread, time.monotonic()
        while len(data) < length:
            data += self._patiently(self._channel.recv, _CHUNK_BYTES, selectors.EVENT_READ)
            # A reply that trickles in must not outlast the limit.
            if len(data) < length and self._requests and time.monotonic() - started > TICK:
                self.watchdog.look(partial(self._is_ready, selectors.EVENT_READ))
                started = time.monotonic()
        self._unread = data[length:]
        return bytes(data[:length])

    def _patiently(self, transfer: Callable[[Any], Any], argument: Any, event: int) -> Any:
        while True:
            try:
                if moved := transfer(argument):
                    return moved
            except TimeoutError:
                if self._requests:
                    self.watchdog.look(partial(self._is_ready, event))
                    continue
            except ConnectionError:
                pass
            raise Crashed

    def _is_ready(self, event: int) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self._channel, event)
            return bool(selector.select(0))

    def close(self) -> None:
        if self._channel.fileno() < 0:
            return
        if self._end_fresh:
            self._end_fresh()
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.watchdog.close()
        self._channel.close()
