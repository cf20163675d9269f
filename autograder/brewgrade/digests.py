"""Short SHA-256 digests. Gradebooks and results folders store them, so they must never change."""

import hashlib
from collections.abc import Iterable


def digest(value: object, length: int = 16) -> str:
    """Of bytes, or of any value whose `repr` is the same in every process."""
    return hashlib.sha256(_as_bytes(value)).hexdigest()[:length]


def digest_of_all(parts: Iterable[object]) -> str:
    """Each part goes in with its length, so that "ab", "c" differs from "a", "bc"."""
    total = hashlib.sha256()
    for data in map(_as_bytes, parts):
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.hexdigest()[:16]


def _as_bytes(value: object) -> bytes:
    return value if isinstance(value, bytes) else ascii(value).encode()
