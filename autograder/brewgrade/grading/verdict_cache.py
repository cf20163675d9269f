"""Judges each distinct run of replies to a case once.

A case learns nothing of an answer but the replies to its calls, and most of a class replies alike.
So every call is made in every submission, but drawing the inputs and comparing the results is
repeated only for replies that are new.
"""

import hashlib
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

from brewgrade.grading.proxy import Proxies
from brewgrade.grading.recording import request_digest
from brewgrade.grading.test_files import Case
from brewgrade.grading.verdicts import Verdict, verdict_on
from brewgrade.kernel.notebook import dispatch
from brewgrade.limits import MEGABYTE
from brewgrade.sandbox.child import Exchange, pack_request, unpack_reply

History = bytes  # A digest of a case's requests and replies so far.

_START = b""
_MOST_BYTES, _BYTES_A_STEP = 4 * MEGABYTE, 4000  # What one case may remember.


def _extended(history: History, request: bytes, reply: bytes) -> History:
    return hashlib.sha256(history + request_digest(request).encode() + reply).digest()


class VerdictCache:
    """What one case did after each history that it has met: another request, or its verdict."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._next: dict[History, bytes | Verdict] = {}
        self._requests: dict[bytes, bytes] = {}  # One copy of each.

    def run(self, exchange: Exchange) -> Verdict:
        history, made = _START, deque[tuple[bytes, bytes]]()
        while isinstance(step := self._next.get(history), bytes):
            reply = exchange(step)
            made.append((step, reply))
            history = _extended(history, step, reply)
        return step or self._judge(_Judging(exchange, made))

    def _judge(self, run: "_Judging") -> Verdict:
        verdict = verdict_on(self._case, Proxies(run.call))
        size = sum(map(len, self._requests)) + _BYTES_A_STEP * len(self._next)
        if run.is_whole and size < _MOST_BYTES:
            for history, request in run.requests.items():
                self._next[history] = self._requests.setdefault(request, request)
            self._next[run.history] = verdict
        return verdict


class _Judging:
    """A case's real run. Calls that have been made already are not made twice."""

    def __init__(self, exchange: Exchange, made: deque[tuple[bytes, bytes]]) -> None:
        self._exchange, self._made = exchange, made
        self.history, self.requests = _START, dict[History, bytes]()
        self._unanswered = 0

    @property
    def is_whole(self) -> bool:
        """False if a call was cut short and the test carried on, which is not worth keeping."""
        return not self._unanswered

    def call(self, name: str, runner: Callable, *args: Any) -> Any:
        request = pack_request(dispatch, "call", name, not self.requests, runner, args)
        self._unanswered += 1
        if self._made and self._made[0][0] == request:
            reply = self._made.popleft()[1]
        else:
            self._made.clear()
            reply = self._exchange(request)
        self._unanswered -= 1
        self.requests[self.history] = request
        self.history = _extended(self.history, request, reply)
        return unpack_reply(reply)


@cache
def cache_of(case: Case) -> VerdictCache:
    return VerdictCache(case)
