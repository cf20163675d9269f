"""The SQLite file: its format, its transactions, and its failures in plain words."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, Self

from brewgrade.errors import UserError
from brewgrade.gradebook.encoding import Record, decode

APPLICATION_ID = int.from_bytes(b"brew")
Migration = Callable[["Database"], None]

DAMAGED = "is damaged. Restore it from a backup, or grade again into another folder"
UNWRITABLE = "cannot be written. Check the permissions of the file and its folder"
EXPLANATIONS = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_BUSY: "is being changed by another program. Try again when that has finished",
    sqlite3.SQLITE_FULL: (
        "cannot grow, because the disk is full. Free some space and run the same command again"
    ),
    sqlite3.SQLITE_IOERR: (
        "could not be read or written. If the disk is full, free some space and run the same "
        "command again"
    ),
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the SQLite errors that a user can fix into plain words."""
    try:
        yield
    except sqlite3.Error as error:
        if explanation := EXPLANATIONS.get(_primary_code(error)):
            raise UserError(f"{path} {explanation}.") from error
        raise


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def exclusive(path: Path, wait_seconds: float, refusal: str) -> Iterator[None]:
    """Hold a lock on `path`. SQLite's locks work on every system, and end with their process."""
    with explained(path), closing(sqlite3.connect(path, timeout=wait_seconds)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if _primary_code(error) == sqlite3.SQLITE_BUSY:
                raise UserError(refusal) from error
            raise
        yield


class Database:
    """One connection, which threads may share."""

    def __init__(self, path: Path, migrations: Sequence[Migration]) -> None:
        """Migration n takes a gradebook from format n to n + 1."""
        self.path, self.folder, self._migrations = path, path.parent, migrations
        self._turn = threading.RLock()
        with explained(path):
            self._connection = sqlite3.connect(
                path, timeout=30, isolation_level=None, check_same_thread=False
            )
        try:
            self._migrate()
        except BaseException:
            self._connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        safe = [as_key(value) if isinstance(value, str) else value for value in values]
        with self._turn, explained(self.path):
            return self._connection.execute(statement, safe).fetchall()

    def run_and_flush(self, statement: str, *values: object) -> None:
        """For what a person has decided, which no regrade could bring back."""
        with self.transaction(flush=True):
            self.run(statement, *values)

    def records(self, kind: type[Record], query: str, *values: object) -> list[Record]:
        """The query selects one column, which holds JSON."""
        return [decode(kind, record) for (record,) in self.run(query, *values)]

    def snapshot(self) -> AbstractContextManager[None]:
        """Make several reads see one state, whatever other processes write meanwhile."""
        return self.transaction(write=False)

    @contextmanager
    def transaction(self, flush: bool = False, write: bool = True) -> Iterator[None]:
        """Make several changes happen together, or not at all.

        Any commit survives a kill. With `flush`, it survives a power cut too, but is slower.
        """
        with self._turn:
            if self._connection.in_transaction:
                yield
                return
            self.run(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            try:
                self.run("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()

    def _version(self) -> int:
        [(version, application, tables)] = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if tables and application != APPLICATION_ID:
            raise UserError(f"{self.path} is another program's database, not a gradebook.")
        if version > len(self._migrations):
            raise UserError(
                f"{self.path} has format {version}, and this brewgrade reads up to format "
                f"{len(self._migrations)}. Upgrade brewgrade to open it."
            )
        return version

    def _migrate(self) -> None:
        if self._version() == len(self._migrations):
            return
        # A write-ahead log makes commits cheap, and lets marking go on during grading.
        self.run("PRAGMA journal_mode = WAL")
        with self.transaction(flush=True):
            for migration in self._migrations[self._version() :]:
                migration(self)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(self._migrations)}")


def as_key(name: str) -> str:
    """A name that came from a file system may hold bytes that SQLite does not take as text."""
    return name.encode(errors="backslashreplace").decode()
