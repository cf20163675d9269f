"""The SQLite file: its format, its transactions, and its failures in plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from brewgrade.errors import UserError

APPLICATION_ID = int.from_bytes(b"brew")

# Item n takes a gradebook from format n to n + 1. To change the format, append an item.
MIGRATIONS = (
    """
    CREATE TABLE assignments (name TEXT PRIMARY KEY, record TEXT NOT NULL);
    -- `result` is large and comes last, so that reading the other columns stays cheap.
    CREATE TABLE entries (
        assignment TEXT, student TEXT, status TEXT, outcome TEXT, submission TEXT, basis TEXT,
        graded_at TEXT DEFAULT CURRENT_TIMESTAMP, result TEXT,
        PRIMARY KEY (assignment, student));
    CREATE TABLE replaced_entries AS SELECT * FROM entries;
    CREATE TABLE files (download TEXT, record TEXT);
    CREATE TABLE roster (text TEXT);
    CREATE TABLE aliases (alias TEXT PRIMARY KEY, student TEXT);
    -- What people decide is only ever appended. The latest row counts.
    CREATE TABLE marks (id INTEGER PRIMARY KEY, assignment, question, student, record);
    CREATE INDEX marks_by_answer ON marks (assignment, question, student);
    CREATE TABLE adjustments (id INTEGER PRIMARY KEY, assignment, record);
    CREATE TABLE policies (id INTEGER PRIMARY KEY, record, made_at DEFAULT CURRENT_TIMESTAMP)
    """,
)
FORMAT_VERSION = len(MIGRATIONS)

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

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.RLock()
        with explained(path):
            self._connection = sqlite3.connect(
                path, timeout=30, isolation_level=None, check_same_thread=False
            )
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._turn, explained(self.path):
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, write: bool = True, flush: bool = False) -> Iterator[None]:
        """Any commit survives a kill. With `flush`, it survives a power cut too, but is slower."""
        with self._turn:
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
        if version > FORMAT_VERSION:
            raise UserError(
                f"{self.path} has format {version}, and this brewgrade reads up to format "
                f"{FORMAT_VERSION}. Upgrade brewgrade to open it."
            )
        return version

    def _migrate(self) -> None:
        if self._version() == FORMAT_VERSION:
            return
        # A write-ahead log makes commits cheap, and lets marking go on during grading.
        self.run("PRAGMA journal_mode = WAL")
        with self.transaction():
            for migration in MIGRATIONS[self._version() :]:
                for statement in migration.split(";"):
                    self.run(statement)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {FORMAT_VERSION}")


def as_key(name: str) -> str:
    """A name that came from a file system may hold bytes that SQLite does not take as text."""
    return name.encode(errors="backslashreplace").decode()
