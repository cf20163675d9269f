"""Class lists and gradebooks in CSV, as spreadsheets and learning platforms save them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from brewgrade.errors import UserError

MAX_SHEET_MB = 20
# Titles of the columns that say who a row is about. They also tell the header from a title row.
HEADINGS = {
    "id": ("id", "canvas id", "user id"),
    "number": ("sid", "student id", "student number", "id number", "sis user id", "orgdefinedid"),
    "login": ("username", "login", "login id", "sis login id", "netid", "identifier"),
    "email": ("email", "email address", "student email"),
    "name": ("name", "full name", "student name", "student"),
    "first": ("first name", "given name", "forename", "first"),
    "last": ("last name", "family name", "surname", "last"),
}
_HEADER_WITHIN = 30  # Rows from the top.


class _Field(NamedTuple):
    value: str
    start: int
    end: int


@dataclass(frozen=True)
class Sheet:
    """`rows` are the non-empty rows below the header, trimmed, and at least as wide as it."""

    path: Path
    delimiter: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    text: str = field(repr=False)
    _fields: tuple[list[_Field], ...] = field(repr=False)

    def columns(self, *titles: str) -> list[int]:
        """The columns with one of these titles, whatever their case, spaces and punctuation."""
        found = [_fold(title) for title in self.header]
        return [i for title in titles for i, other in enumerate(found) if other == _fold(title)]

    def with_cells(self, values: Mapping[tuple[int, int], str]) -> bytes:
        """The file with new values at (row, column), and every other byte as it was."""
        pieces, done = [], 0
        widths: dict[int, int] = {}
        for (row, column), value in sorted(values.items()):
            fields = self._fields[row]
            if column < len(fields):
                _, start, end = fields[column]
                padding = ""
            else:  # Some programs leave out the empty cells at the end of a row.
                start = end = fields[-1].end
                padding = self.delimiter * (column + 1 - widths.get(row, len(fields)))
                widths[row] = column + 1
            was_quoted = self.text.startswith('"', start, end)
            if was_quoted or any(mark in value for mark in f'"\r\n{self.delimiter}'):
                value = '"' + value.replace('"', '""') + '"'
            pieces += [self.text[done:start], padding, value]
            done = end
        return "".join([*pieces, self.text[done:]]).encode()


def read_sheet(path: Path) -> Sheet:
    return parse_sheet(_read_text(path), path)


def parse_sheet(text: str, path: Path) -> Sheet:
    delimiter = max(",;\t|", key=lambda candidate: _fitness(text, candidate))
    rows = list(_split(text, delimiter))
    if not rows or not re.search(r"\w", text):
        raise UserError(f"{path} is empty.")
    for cell in (cell for row in rows for cell in row):
        if text.count('"', cell.start, cell.end) % 2 and text[cell.start] == '"':
            line = text.count("\n", 0, cell.start) + 1
            raise UserError(f"{path}, line {line}: a quotation mark is never closed.")
    top = _header_index(rows[:_HEADER_WITHIN])
    header = tuple(cell.value for cell in rows[top])
    body = tuple(rows[top + 1 :])
    values = (tuple(cell.value for cell in row) + ("",) * (len(header) - len(row)) for row in body)
    return Sheet(path, delimiter, header, tuple(values), text, body)


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if re.match(r"[\t\r]|\s*[-=+@]", cell) else cell


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_SHEET_MB * 2**20:
            raise UserError(f"{path} is larger than the limit for a sheet, {MAX_SHEET_MB} MB.")
        text = path.read_bytes().decode()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UserError(f'{path} is not UTF-8 text. Save it again as "CSV UTF-8".')
    return text


def _split(text: str, delimiter: str) -> Iterator[list[_Field]]:
    """The non-empty rows. The csv module would not say where in the text each cell lies."""
    plain = rf"[^{delimiter}\r\n]*"
    cells = re.compile(rf'( *"((?:[^"]++|"")*+)" *|{plain})([{delimiter}\r\n]|\Z)')
    row = []
    for match in cells.finditer(text, 1 if text.startswith("\ufeff") else 0):
        value = match[1] if match[2] is None else match[2].replace('""', '"')
        row.append(_Field(value.strip(), *match.span(1)))
        if match[3] != delimiter:
            if any(cell.value for cell in row):
                yield row
            row = []


def _fitness(text: str, delimiter: str) -> tuple[int, int, int]:
    """How much the top of the text looks like a table when split at this delimiter."""
    rows = list(islice(_split(text, delimiter), _HEADER_WITHIN))
    if not rows:
        return 0, 0, 0
    header = rows[_header_index(rows)]
    return _known_headings(header), len(header), sum(len(row) == len(header) for row in rows)


def _header_index(rows: list[list[_Field]]) -> int:
    """The row with most known titles or, in another language, the first as wide as the table."""
    reach = [max(i for i, cell in enumerate(row) if cell.value) for row in rows]
    usual = median_high(reach)
    return max(range(len(rows)), key=lambda i: (_known_headings(rows[i]), reach[i] >= usual))


def _known_headings(row: list[_Field]) -> int:
    return sum(_fold(cell.value) in _KNOWN for cell in row)


def _fold(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())


_KNOWN = {_fold(title) for titles in HEADINGS.values() for title in titles}
