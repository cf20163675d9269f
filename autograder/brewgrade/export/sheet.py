"""Fill in one column of the instructor's own exported gradebook, and change nothing else."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.export.columns import decimal_mark, find_column, maximum_of, number
from brewgrade.model import Status
from brewgrade.people import match, platform_of
from brewgrade.reports.files import write_file
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import rounded, show
from brewgrade.sheets import read_sheet

EXCUSED = "EX"  # Canvas's word. The other platforms have none in their sheets.


@dataclass(frozen=True)
class Filled:
    column: str
    maximum: Decimal
    count: int
    remarks: dict[str, list[str]]  # Whom the instructor should know about, by the reason.


def fill_sheet(
    grades: ClassGrades,
    source: Path,
    title: str,
    target: Path,
    autograded_only: bool = False,
    maximum: float | None = None,
) -> Filled:
    possible = grades.possible if autograded_only else grades.final_possible
    if not possible:
        raise UserError(f"{grades.assignment.name} has no points to export.")
    sheet = read_sheet(source)
    platform, column = platform_of(sheet), find_column(sheet, title)
    out_of = Decimal(str(maximum)) if maximum else maximum_of(sheet, column, platform)
    matching = match(sheet, [grade.student for grade in grades.grades.values()])
    if not matching.rows:
        raise UserError(
            f"No one in {source} is among the students of {grades.assignment.name}. "
            "Is it this class's sheet, from the platform that the submissions came from?"
        )

    mark = decimal_mark(sheet, column)
    cells, remarks = {}, defaultdict(list)
    for key, row in sorted(matching.rows.items()):
        grade, old = grades.grades[key], sheet.rows[row][column]
        score = grade.final_autograded if autograded_only else grade.final
        if old.upper() == EXCUSED:
            remarks["Left alone, excused in the sheet"].append(str(grade.student))
        elif grade.excused and platform == "canvas":
            cells[row, column] = EXCUSED
        elif score is None:
            remarks[f"Left alone, {_why_no_score(grade)}"].append(str(grade.student))
        else:
            scaled = rounded(score * out_of / possible)
            text = show(scaled) if scaled <= out_of else str(out_of)
            cells[row, column] = text.replace(".", mark)
            if number(old) not in (None, scaled):
                remarks["Filled in over a different grade"].append(
                    f"{grade.student}: {old} -> {cells[row, column]}"
                )
            if grade.days_late is None:
                remarks["Filled in, marked late, with nothing deducted"].append(str(grade.student))
    for student in matching.unknown:
        remarks["Not exported, no row in the sheet is surely theirs"].append(str(student))
    for student in matching.unmatched:
        remarks["Left alone, no submission is surely theirs"].append(str(student))
    write_file(target, sheet.with_cells(cells))
    return Filled(sheet.header[column], out_of, len(cells), dict(sorted(remarks.items())))


def _why_no_score(grade: Grade) -> str:
    if grade.excused:
        return "excused"
    if grade.total is not None:
        return "written answers pending (--autograded-only leaves those out)"
    if grade.out_of_date:
        return "out of date (grade their download again)"
    status = grade.status
    return f"not graded ({Status.ERROR if status == Status.GRADED else status})"
