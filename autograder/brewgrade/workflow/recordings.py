"""Keeps each notebook's recording between runs. They only save time, so losing one is harmless."""

from contextlib import suppress
from pathlib import Path


class Recordings:
    """A file for each, named by the digest of the stored work."""

    def __init__(self, out: Path) -> None:
        self._folder = out / ".recordings"

    def get(self, work: str) -> bytes:
        with suppress(OSError):
            return (self._folder / work).read_bytes()
        return b""

    def put(self, work: str, recording: bytes) -> None:
        if recording:
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                (self._folder / work).write_bytes(recording)
