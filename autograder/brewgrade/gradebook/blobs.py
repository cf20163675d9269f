"""Large things are compressed, and stored once under their digest however many rows use them."""

import re
import zlib

from brewgrade.gradebook.database import Database
from brewgrade.gradebook.encoding import blob_key

# A file or a picture: a string of its own, or the end of a `data:` address in Markdown.
_BASE64 = re.compile(r'([",])([A-Za-z0-9+/_-]{2000,})')
# Encoded records are ASCII, so nothing that a student writes can look like this.
_REFERENCE = re.compile("§([0-9a-f]{32})")


def put_record(database: Database, record: str) -> str:
    """Returns the record's digest."""
    return _put(database, blob_key(record), pack(database, record))


def get_record(database: Database, key: str) -> str:
    return unpack(database, _get(database, key))


def pack(database: Database, record: str) -> str:
    """Move a record's files and pictures here, and leave references in their place."""
    return _BASE64.sub(lambda hit: f"{hit[1]}§{_put(database, blob_key(hit[2]), hit[2])}", record)


def unpack(database: Database, record: str) -> str:
    return _REFERENCE.sub(lambda hit: _get(database, hit[1]), record)


def _put(database: Database, key: str, text: str) -> str:
    if not database.run("SELECT 1 FROM blobs WHERE digest = ?", key):
        data = zlib.compress(text.encode(), zlib.Z_BEST_SPEED)
        database.run("INSERT INTO blobs VALUES (?, ?)", key, data)
    return key


def _get(database: Database, key: str) -> str:
    [(data,)] = database.run("SELECT data FROM blobs WHERE digest = ?", key)
    return zlib.decompress(data).decode()
