"""Moodle's grading worksheet. Its titles are translated, so columns are found by their cells."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from brewgrade.sheets import Sheet, number

# "Participant 71", "Teilnehmer/in71" or "参加者71", but not a login such as "ada71" or "A0071".
_PARTICIPANT = re.compile(r"([^\W\d_][^\d@]*?) ?(\d+)")


def participant(cell: str) -> tuple[str, str]:
    """The word and the number in a worksheet's first column. Both are empty for other text."""
    found = _PARTICIPANT.fullmatch(cell)
    return (found[1], found[2]) if found else ("", "")


def is_worksheet(sheet: Sheet) -> bool:
    words = Counter(participant(row[0])[0] for row in sheet.rows)
    word, count = words.most_common(1)[0] if words else ("", 0)
    is_word = len(word) > 3 and word[0].isupper() if word.isascii() else True
    has_shape = sheet.columns("Identifier") == [0] or len(sheet.header) >= 6
    # A row or two of the instructor's own, such as an average, may lie below.
    return is_word and has_shape and count >= words[""] and len(words.keys() - {""}) == 1


class Worksheet:
    """The columns are: participant, [name, …], status, […, team], grade, maximum, …, time, …"""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = {i: row for i, row in enumerate(sheet.rows) if participant(row[0])[1]}
        columns = range(1, len(sheet.header))
        cells = {i: {row[i] for row in self.rows.values()} for i in columns}
        constants = [i for i in columns if len(cells[i]) == 1 and number(min(cells[i]))]
        maximum = [*sheet.columns("Maximum grade", "Scale"), *reversed(constants), len(columns) + 1]
        self._grade = maximum[0] - 1
        times = [i for i in columns if i > maximum[0] and all(map(_is_time, cells[i]))]
        self._time = [*sheet.columns("Last modified (submission)"), *times][:1]
        # With hidden identities, the status comes second, and it is what was there for the name.
        self.is_blind = sheet.columns("Status") == [1] or self._grade == 2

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
    return cell == "-" or bool(re.search(r"\d[:.h時时] ?\d\d", cell))


def _as_folder(team: str) -> str:
    """A team's name without what Moodle, or unzipping on Windows, changes in a file's name."""
    return re.sub(r"""&?amp;|[\s_&<>"`|':\\/*?]""", "", team)
