"""How much one student may hand in, and the error for a file that cannot be graded."""

from brewgrade.limits import MEGABYTE
from brewgrade.model import Status

FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 12  # How far down a class is looked for.
ARCHIVE_FILES = 10_000
CODE_CHARACTERS = 1 * MEGABYTE
TEXT_CHARACTERS = 2 * MEGABYTE
ALL_CHARACTERS = 8 * MEGABYTE  # In all of a student's notebooks.
NOTEBOOKS = 200
CELLS = 5_000
JSON_VALUES = 15_000_000
HELPER_BYTES = 5 * MEGABYTE


class Rejected(Exception):
    """A file that cannot be graded. Its text is the reason."""

    status = Status.UNREADABLE


class Refused(Rejected):
    """A file that is past a limit, or unsafe to open."""

    status = Status.REFUSED


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        stated = f"{limit:,}" if limit % MEGABYTE else f"{limit // MEGABYTE} MB"
        raise Refused(f"{what} is past the limit of {stated}.")
