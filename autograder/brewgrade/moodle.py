"""Moodle's grading worksheet. Its titles are translated, so columns are found by their cells."""

import re
from collections.abc import Collection, Iterable

from brewgrade.sheets import HEADINGS, Sheet, number

# "Participant 71", "Teilnehmer/in71" or "参加者71", but not a login such as "ada71" or "A0071".
_PARTICIPANT = re.compile(r"([^\W\d_][^\d@]*?) ?(\d+)")
CLOCK_TIME = re.compile(r"\d[:.h時时] ?\d\d")  # Such as 17:30 or 17h30.


def participants(sheet: Sheet) -> dict[int, tuple[str, str]]:
    """By row, the word and the number that identify a participant."""
    column = [*sheet.columns("Identifier"), 0][0]
    found = (_PARTICIPANT.fullmatch(row[column]) for row in sheet.rows)
    return {row: (match[1], match[2]) for row, match in enumerate(found) if match}


def is_worksheet(sheet: Sheet) -> bool:
    found = participants(sheet)
    words = {word for word, _ in found.values()}
    # A row or two of the instructor's own, such as an average, may lie below.
    if len(words) != 1 or 2 * len(found) < len(sheet.rows):
        return False
    [word] = words
    is_word = not word.isascii() or (len(word) > 3 and word[0].isupper())
    return is_word and bool(sheet.columns("Identifier") or len(sheet.header) >= 6)


class Worksheet:
    """The columns are: participant, [name, …], status, […, team], grade, maximum, …, time, …"""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        found = participants(sheet)
        self.participants = {row: number for row, (_, number) in found.items()}
        self.anonymous_name = min(found.values())[0]  # Everyone's, while identities are hidden.
        self.rows = {row: sheet.rows[row] for row in self.participants}
        columns = range(1, len(sheet.header))
        cells = {i: {row[i] for row in self.rows.values()} for i in columns}
        constants = [i for i in columns if len(cells[i]) == 1 and number(min(cells[i]))]
        maximum = [*sheet.columns("Maximum grade", "Scale"), *reversed(constants), len(columns) + 1]
        self._grade = maximum[0] - 1
        times = [i for i in columns if i > maximum[0] and all(map(_is_time, cells[i]))]
        self._time = [*sheet.columns("Last modified (submission)"), *times][:1]
        # With hidden identities there is no name. The status comes second, and many share one.
        is_shared = self._grade <= 2 or 2 * len(cells[1]) <= len(self.rows)
        is_status = is_shared or sheet.columns("Status") == [1]
        self.is_blind = is_status and not sheet.columns(*HEADINGS["name"], "First name")

    def maxima(self, grade_column: int) -> set[str]:
        """What the rows say that this column is out of."""
        titled = self.sheet.columns("Maximum grade")
        is_grade = self.sheet.columns("Grade") == [grade_column]
        column = titled[0] if titled and is_grade else grade_column + 1
        return {cell for row in self.rows.values() for cell in row[column : column + 1] if cell}

    def time(self, row: int) -> str:
        """When the work was last changed, as Moodle wrote it."""
        return "".join(self.rows[row][column] for column in self._time).strip("-")

    def is_late(self, row: int) -> bool:
        """Only an English status says so."""
        return any(self.rows[row][i].endswith(" late") for i in self.sheet.columns("Status"))

    def teams(self, folders: Collection[str]) -> dict[str, dict[int, str]]:
        """For each folder name that is one team's: its members' rows, with the team's own name."""
        candidates = self.sheet.columns("Group") or range(self._grade - 1, 1, -1)
        return max((self._teams_in(column, folders) for column in candidates), key=len, default={})

    def _teams_in(self, column: int, folders: Iterable[str]) -> dict[str, dict[int, str]]:
        teams: dict[str, dict[int, str]] = {}
        for index, row in self.rows.items():
            teams.setdefault(_as_folder(row[column]), {})[index] = row[column]
        found = {folder: teams.get(_as_folder(folder), {}) for folder in folders if folder}
        return {folder: rows for folder, rows in found.items() if len(set(rows.values())) == 1}


def _is_time(cell: str) -> bool:
    return cell == "-" or bool(CLOCK_TIME.search(cell))


def _as_folder(team: str) -> str:
    """A team's name without what Moodle, or unzipping on Windows, changes in a file's name."""
    return re.sub(r"""&?amp;|[\s_&<>"`|':\\/*?]""", "", team)
