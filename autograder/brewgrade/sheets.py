"""Class lists and gradebooks as spreadsheets and learning platforms save them: text or .xlsx."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from math import inf
from pathlib import Path
from statistics import median_high
from typing import TYPE_CHECKING, NamedTuple

from brewgrade.errors import UserError

if TYPE_CHECKING:
    from openpyxl import Workbook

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
_MARK = "\ufeff"  # The byte-order mark.
_HEADER_WITHIN = 30  # Rows from the top.
# What Excel and Notepad write. Given every code page, a short list of names fits a wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_ENCODINGS += ["cp932", "gb18030", "cp949"]


class _Line(NamedTuple):
    """One row of the text, which can be put together again character for character."""

    written: list[str]  # Its cells, with their quotes and spaces.
    values: tuple[str, ...]
    ending: str


@dataclass(frozen=True)
class Sheet:
    """`rows` are the non-empty rows below the header, trimmed, and at least as wide as it."""

    path: Path
    delimiter: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    text: str = field(repr=False)
    _places: tuple[int, ...] = field(repr=False)  # Of each of `rows`, among all rows of the text.
    _encoding: str = "utf_8"
    _workbook: bytes = field(default=b"", repr=False)  # The .xlsx file, if it came from one.

    @property
    def is_unicode(self) -> bool:
        """If not, nothing in the file says which letters its bytes stand for."""
        return self._encoding.startswith("utf")

    def columns(self, *titles: str) -> list[int]:
        """The columns with one of these titles, whatever their case, spaces and punctuation."""
        found = [_fold(title) for title in self.header]
        return [i for title in titles for i, other in enumerate(found) if other == _fold(title)]

    def with_cells(self, values: Mapping[tuple[int, int], str]) -> bytes:
        """The file in its own format, with new values at (row, column) and the rest as it was."""
        return self._filled_workbook(values) if self._workbook else self._filled_text(values)

    def _filled_workbook(self, values: Mapping[tuple[int, int], str]) -> bytes:
        workbook = _open_workbook(self._workbook, self.path, formulas=True)
        for (row, column), value in values.items():
            cell = workbook.worksheets[0].cell(self._places[row] + 1, column + 1)
            cell.value = value if (points := number(value)) is None else float(points)
        workbook.save(saved := io.BytesIO())
        return saved.getvalue()

    def _filled_text(self, values: Mapping[tuple[int, int], str]) -> bytes:
        lines = list(_split(self.text, self.delimiter))
        for (row, column), value in values.items():
            cells = lines[self._places[row]].written
            cells += [""] * (column + 1 - len(cells))  # Some programs leave out empty last cells.
            if cells[column][:1] == '"' or any(mark in value for mark in f'"\r\n{self.delimiter}'):
                value = '"' + value.replace('"', '""') + '"'
            cells[column] = value
        text = "".join(self.delimiter.join(line.written) + line.ending for line in lines)
        return (_MARK + text if self.text.startswith(_MARK) else text).encode(self._encoding)


def read_sheet(path: Path) -> Sheet:
    try:
        if path.stat().st_size > MAX_SHEET_MB * 2**20:
            raise UserError(f"{path} is larger than the limit for a sheet, {MAX_SHEET_MB} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(b"PK\3\4"):
        rows = _open_workbook(data, path, formulas=False).worksheets[0].values
        csv.writer(table := io.StringIO(), lineterminator="\n").writerows(rows)
        return replace(parse_sheet(table.getvalue(), path), _workbook=data)
    text, encoding = decode(data, path)
    return replace(parse_sheet(text, path), _encoding=encoding)


def parse_sheet(text: str, path: Path) -> Sheet:
    delimiter = max(",;\t|", key=lambda candidate: _fitness(text, candidate))
    lines = list(_split(text, delimiter))
    rows = {place: line.values for place, line in enumerate(lines) if any(line.values)}
    if not rows or not re.search(r"\w", text):
        raise UserError(f"{path} is empty.")
    breaks = 0  # Inside cells.
    for place, cell in ((n, cell) for n, line in enumerate(lines, 1) for cell in line.written):
        if cell.startswith('"') and cell.count('"') % 2:
            raise UserError(f"{path}, line {place + breaks}: a quotation mark is never closed.")
        breaks += cell.count("\n")
    top, *places = list(rows)[_header_index(list(rows.values())[:_HEADER_WITHIN]) :]
    body = (rows[place] + ("",) * (len(rows[top]) - len(rows[place])) for place in places)
    return Sheet(path, delimiter, rows[top], tuple(body), text, tuple(places))


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if re.match(r"[\t\r]|\s*[-=+@]", cell) else cell


def number(text: str) -> Decimal | None:
    """Reads 12.5, 12,5 and 1,000.00. A lone comma before three digits sets off thousands."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        return Decimal(text.replace(",", ""))
    if re.fullmatch(r"(\d+|\d{1,3}(\.\d{3})+),\d+", text):
        return Decimal(text.replace(".", "").replace(",", "."))
    return Decimal(text) if re.fullmatch(r"\d+(\.\d+)?([Ee]\+0?\d)?", text) else None


def decode(data: bytes, path: Path) -> tuple[str, str]:
    """The text, with any byte-order mark, and the encoding that gives the same bytes back."""
    from charset_normalizer import from_bytes

    fitting = from_bytes(data, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    # Nothing is valid UTF-8 by chance, however odd its names look.
    found = min(fitting, key=lambda m: (m.encoding != "utf_8" or "\0" in str(m), m), default=None)
    if found is None or "\0" in str(found):
        raise UserError(f"{path} is not text that can be read. Save it again as UTF-8.")
    encoding = found.encoding
    if encoding in ("utf_16", "utf_32"):  # These would drop the mark, and forget the byte order.
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    return data.decode(encoding), encoding


def _open_workbook(data: bytes, path: Path, formulas: bool) -> "Workbook":
    from openpyxl import load_workbook

    try:
        return load_workbook(io.BytesIO(data), data_only=not formulas)
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise UserError(f"{path} cannot be read. Save it again as .xlsx or as CSV.") from None


def _split(text: str, delimiter: str) -> Iterator[_Line]:
    """The csv module would not say how each cell was written."""
    plain = rf"[^{delimiter}\r\n]*"
    cells = re.compile(rf'( *"([^"]*(?:""[^"]*)*)" *|{plain})(\r\n|[{delimiter}\r\n]|\Z)')
    written, values = [], []
    for match in cells.finditer(text.removeprefix(_MARK)):
        value = match[1] if match[2] is None else match[2].replace('""', '"')
        written.append(match[1])
        values.append(unicodedata.normalize("NFC", value).replace("\xa0", " ").strip())
        if match[3] != delimiter:
            yield _Line(written, tuple(values), match[3])
            written, values = [], []


def _fitness(text: str, delimiter: str) -> tuple[int, int, int]:
    """How much the top of the text looks like a table when split at this delimiter."""
    rows = list(islice(filter(any, (s.values for s in _split(text, delimiter))), _HEADER_WITHIN))
    header = rows[_header_index(rows)] if rows else ()
    return _known_headings(header), len(header), sum(len(row) == len(header) for row in rows)


def _header_index(rows: list[tuple[str, ...]]) -> int:
    """The row with most known titles or, in another language, the first as wide as the table."""
    reach = [max(i for i, cell in enumerate(row) if cell) for row in rows]
    usual = median_high(reach)
    return max(range(len(rows)), key=lambda i: (_known_headings(rows[i]), reach[i] >= usual))


def _known_headings(row: tuple[str, ...]) -> int:
    return sum(_fold(cell) in _KNOWN for cell in row)


def _fold(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())


_KNOWN = {_fold(title) for titles in HEADINGS.values() for title in titles}
