"""How much one student may hand in, and the error for a file that cannot be graded."""

from brewgrade.model import Status

MB = 2**20
FILE_BYTES = 200 * MB
UNPACKED_BYTES = 500 * MB
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 12  # How far down a class is looked for.
ARCHIVE_FILES = 10_000
CODE_CHARACTERS = 1 * MB
TEXT_CHARACTERS = 2 * MB
ALL_CHARACTERS = 8 * MB  # In all of a student's notebooks.
NOTEBOOKS = 200
CELLS = 5_000
JSON_VALUES = 15_000_000
HELPER_BYTES = 5 * MB


class Rejected(Exception):
    """A file that cannot be graded. Its text is the reason."""

    status = Status.UNREADABLE


class Refused(Rejected):
    status = Status.REFUSED


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        stated = f"{limit:,}" if limit % MB else f"{limit // MB} MB"
        raise Refused(f"{what} is past the limit of {stated}.")
