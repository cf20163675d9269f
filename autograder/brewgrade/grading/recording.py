"""What a notebook has said, kept so that a regrade runs it only for calls that are new.

Most edits of a test leave most of its calls as they were. Every case is judged again, but one whose
calls were all made before takes its replies from the recording, and needs no child.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from pydantic import TypeAdapter

from brewgrade.checks.cells import Statement
from brewgrade.digests import digest
from brewgrade.grading.session import Problem
from brewgrade.model import Picture
from brewgrade.sandbox.child import Exchange

_MOST_BYTES = 200_000  # Of one case's replies.


class NotRecorded(BaseException):
    """A case made a new call. This gets past a test's own `except Exception`."""


@dataclass(frozen=True)
class RecordedCells:
    """What running the whole notebook showed."""

    statements: Sequence[Statement]
    problems: dict[int, Problem]
    figures: dict[str, tuple[Picture, ...]]


@dataclass(frozen=True)
class RecordedCase:
    knew_secrets: bool  # The child had met a secret input or a model answer.
    requests: list[str] = field(default_factory=list)  # Their digests, in order.
    replies: list[str] = field(default_factory=list)

    @property
    def is_worth_keeping(self) -> bool:
        return sum(map(len, self.replies)) <= _MOST_BYTES

    def recording(self, exchange: Exchange) -> Exchange:
        def record(request: bytes) -> bytes:
            reply = exchange(request)
            self.requests.append(request_digest(request))
            self.replies.append(reply.decode("latin-1"))
            return reply

        return record

    def replaying(self) -> Exchange:
        steps = zip(self.requests, self.replies, strict=True)

        def replay(request: bytes) -> bytes:
            asked, reply = next(steps, ("", ""))
            if asked != request_digest(request):
                raise NotRecorded
            return reply.encode("latin-1")

        return replay


@dataclass
class Recording:
    basis: str  # The assignment's, when this was made.
    cells: RecordedCells | None = None
    cases: dict[str, RecordedCase] = field(default_factory=dict)  # By case and notebook's state.

    def to_bytes(self) -> bytes:
        return zlib.compress(_ADAPTER.dump_json(self), level=1)

    @staticmethod
    def from_bytes(data: bytes, basis: str) -> "Recording":
        """One that is damaged or out of date counts as empty."""
        with suppress(zlib.error, ValueError):
            if (found := _ADAPTER.validate_json(zlib.decompress(data))).basis == basis:
                return found
        return Recording(basis)


_ADAPTER = TypeAdapter(Recording)


@lru_cache(maxsize=256)  # The whole class gets the same requests, and some are large.
def request_digest(request: bytes) -> str:
    return digest(request, 32)
