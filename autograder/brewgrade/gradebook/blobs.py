"""Large things are compressed, and stored once under their digest however many rows use them."""

import re
import zlib

from brewgrade.gradebook.database import Database
from brewgrade.gradebook.encoding import blob_key

# A file or a picture: a string of its own, or the end of a `data:` address in Markdown.
_BASE64 = re.compile(r'([",])([A-Za-z0-9+/_-]{2000,})')
# Encoded records are ASCII, so nothing that a student writes can look like this.
_REFERENCE = re.compile("§([0-9a-f]{32})")


class Blobs:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def put_record(self, record: str) -> str:
        """Returns the record's digest."""
        return self._put(blob_key(record), self.pack(record))

    def get_record(self, key: str) -> str:
        return self.unpack(self._get(key))

    def pack(self, record: str) -> str:
        """Move a record's files and pictures here, and leave references in their place."""
        return _BASE64.sub(lambda hit: f"{hit[1]}§{self._put(blob_key(hit[2]), hit[2])}", record)

    def unpack(self, record: str) -> str:
        return _REFERENCE.sub(lambda found: self._get(found[1]), record)

    def _put(self, key: str, text: str) -> str:
        if not self._run("SELECT 1 FROM blobs WHERE digest = ?", key):
            data = zlib.compress(text.encode(), zlib.Z_BEST_SPEED)
            self._run("INSERT INTO blobs VALUES (?, ?)", key, data)
        return key

    def _get(self, key: str) -> str:
        [(data,)] = self._run("SELECT data FROM blobs WHERE digest = ?", key)
        return zlib.decompress(data).decode()
