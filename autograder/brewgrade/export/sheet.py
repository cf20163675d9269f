"""Fill in one column of the instructor's own exported gradebook, and change nothing else."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from brewgrade.errors import UserError
from brewgrade.export.columns import decimal_mark, find_column, maximum_of
from brewgrade.model import Status, Student
from brewgrade.people import People
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.points import rounded, show
from brewgrade.scoring.student_grade import Grade
from brewgrade.sheets import number

EXCUSED = "EX"  # Canvas's word. The other platforms have none in their sheets.


@dataclass(frozen=True)
class Filled:
    content: bytes
    column: str
    maximum: Decimal
    count: int
    remarks: dict[str, list[str]]  # Whom the instructor should know about, by the reason.


def fill_sheet(
    grades: ClassGrades,
    people: People,
    title: str,
    autograded_only: bool = False,
    maximum: float | None = None,
    handed_in_since: Collection[str] = (),
) -> Filled:
    possible = grades.possible if autograded_only else grades.final_possible
    if not possible:
        raise UserError(f"{grades.assignment.name} has no points to export.")
    sheet, platform = people.sheet, people.platform
    column = find_column(sheet, title)
    out_of = Decimal(str(maximum)) if maximum else maximum_of(people, column)
    mark = decimal_mark(sheet, column)

    owners, remarks = _owners(grades, people)
    cells = {}
    for row, (grade, who) in sorted(owners.items(), key=lambda pair: pair[1][1]):
        old = sheet.rows[row][column]
        score = grade.final_autograded if autograded_only else grade.final
        if old.upper() == EXCUSED:
            remarks["Left alone, excused in the sheet"].append(who)
        elif grade.excused and platform == "canvas":
            cells[row, column] = EXCUSED
        elif grade.student.key in handed_in_since:
            remarks["Left alone, handed in since (grade a new download with --roster)"].append(who)
        elif score is None:
            remarks[f"Left alone, {_why_no_score(grade)}"].append(who)
        else:
            scaled = rounded(score * out_of / possible)
            is_capped = scaled > out_of and (score <= possible or platform == "moodle")
            text = f"{out_of.normalize():f}" if is_capped else show(scaled)
            cells[row, column] = text.replace(".", mark)
            if is_capped and score > possible:
                remarks["Filled in without the bonus: Moodle skips a grade so high"].append(who)
            if number(old) not in (None, number(text)):
                change = f"{who}: {old} -> {cells[row, column]}"
                remarks["Filled in over a different grade"].append(change)
            if grade.days_late is None:
                remarks["Filled in, marked late, with nothing deducted"].append(who)
    content = sheet.with_cells(cells)
    return Filled(content, sheet.header[column], out_of, len(cells), dict(sorted(remarks.items())))


def _owners(
    grades: ClassGrades, people: People
) -> tuple[dict[int, tuple[Grade, str]], dict[str, list[str]]]:
    """By row, the grade that belongs there and whose it is. Then who is left over on each side."""
    matching = people.match(grade.student for grade in grades.grades.values())
    people.refuse_garbled(matching)
    teams = matching.teams
    owners = {
        row: (grades.grades[key], str(grades.grades[key].student))
        for key, row in matching.rows.items()
    }
    if teams:
        _refuse_terms_for_members(grades, [grades.grades[key].student for key in teams], people)
    for key, members in teams.items():
        for row, team in members.items():
            if row not in owners or owners[row][0].status == Status.MISSING:
                owners[row] = grades.grades[key], f"{people.persons[row].name}, of {team}"
    if not owners:
        raise UserError(
            f"No one in {people.sheet.path} is among the students of {grades.assignment.name}. "
            "Is it this class's sheet, from the platform that the submissions came from?"
        )
    remarks = defaultdict(list)
    has_moodle_folders = any(s.platform == "moodle" and s.upload_name for s in matching.unknown)
    if has_moodle_folders and people.platform != "moodle":
        # Such a folder may be a team's, and then its members only seem to be missing.
        reason = "Left alone, missing or in a team (grade with Moodle's worksheet as --roster)"
        for row, (grade, who) in list(owners.items()):
            if grade.status == Status.MISSING:
                remarks[reason].append(who)
                del owners[row]
    for student in matching.unknown:
        if student.key not in teams:
            remarks["Not exported, no row in the sheet is surely theirs"].append(str(student))
    for row, student in matching.absent.items():
        if row not in owners:
            remarks["Left alone, no submission is surely theirs"].append(str(student))
    return owners, remarks


def _refuse_terms_for_members(grades: ClassGrades, teams: list[Student], people: People) -> None:
    """A team that was graded as one student cannot give one member an extension or an excuse."""
    named = {*grades.terms.excused, *grades.terms.extensions, *grades.terms.days_late}
    if others := named - {team.key for team in teams}:
        raise UserError(
            f"The policy names {min(others)}, but the teams were graded without their members. "
            f"Grade the download again with --roster {people.sheet.path}, and then export."
        )


def _why_no_score(grade: Grade) -> str:
    if grade.excused:
        return "excused"
    if causes := sorted({hold.cause for hold in grade.holds.values()}):
        return f"held for {', '.join(causes)} (the report says how to settle it)"
    if grade.total is not None:
        return "written answers pending (--autograded-only leaves those out)"
    if grade.out_of_date:
        return "out of date (run brewgrade regrade)"
    status = grade.status
    return f"not graded ({Status.ERROR if status == Status.GRADED else status})"
