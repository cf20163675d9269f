from pathlib import Path
from typing import TYPE_CHECKING

import click

from brewgrade.cli._results import (
    assignment_option,
    out_option,
    policy_option,
    say,
    update_outputs,
    warn,
)

if TYPE_CHECKING:
    from brewgrade.export import Filled

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("export")
@out_option
@assignment_option
@click.option("--gradebook", "sheet", type=FILE, help="The platform's sheet: CSV or .xlsx.")
@click.option("--column", metavar="TITLE", help="The column to fill in.")
@click.option("--to", "target", type=FILE, help="Where to write the filled sheet.")
@click.option("--maximum", type=float, metavar="POINTS", help="By default, what the sheet says.")
@click.option("--autograded-only", is_flag=True, help="Leave out the written questions.")
@click.option("--feedback-zip", type=FILE, help="Also, or only, zip the feedback for upload.")
@policy_option
def command(
    out: Path,
    assignment: str | None,
    sheet: Path | None,
    column: str | None,
    target: Path | None,
    maximum: float | None,
    autograded_only: bool,
    feedback_zip: Path | None,
    policy: Path | None,
) -> None:
    """Fill in a Canvas, Moodle, Blackboard or Brightspace sheet, and zip the feedback."""
    from brewgrade.export import UPLOAD_ORDER, fill_sheet, store_times, zip_feedback
    from brewgrade.gradebook import Gradebook
    from brewgrade.people import People
    from brewgrade.reports.output_files import OutputFiles
    from brewgrade.scoring.grades import ClassGrades
    from brewgrade.sheets import read_sheet

    if not (sheet and column and target) and (sheet or column or target or not feedback_zip):
        raise click.UsageError("Give --gradebook, --column and --to, or --feedback-zip, or all.")
    if maximum is not None and not 0 < maximum < 1e9:
        raise click.UsageError("--maximum must be a positive number of points.")
    if sheet and target and (sheet.suffix.lower() == ".xlsx") != (target.suffix.lower() == ".xlsx"):
        raise click.UsageError(f"The sheet keeps its format, so end --to in {sheet.suffix} too.")
    with Gradebook.open(out) as book:
        files = OutputFiles(book.folder)
        for path in filter(None, (target, feedback_zip)):
            if path.resolve() in {source.resolve() for source in (book.path, sheet) if source}:
                raise click.UsageError(
                    f"{path} would be overwritten. Give the output its own name."
                )
            files.check(path)
        if policy:
            update_outputs(book, policy)
        name = book.assignment(assignment).name
        people = People(read_sheet(sheet)) if sheet else None
        handed_in_since: set[str] = set()
        if people and people.platform == "moodle":
            before = book.summaries(name)
            handed_in_since = store_times(book, name, people)
            if book.summaries(name) != before:
                update_outputs(book, assignments=[name])

        with book.snapshot():
            grades = ClassGrades(book, book.assignment(name))
            pages = zip_feedback(book, grades) if feedback_zip else None
        if not policy:  # Or else they have been shown already.
            warn(grades.warnings)
        if people and column and target:
            filled = fill_sheet(grades, people, column, autograded_only, maximum, handed_in_since)
            files.write(target, filled.content)
            _say_filled(filled, target)
        if feedback_zip and pages:
            content, count, left_out = pages
            files.write(feedback_zip, content)
            pending = sum(bool(grade.pending) for grade in grades.grades.values())
            note = f". Students who await marking: {pending}" if pending else ""
            say(f"Wrote {feedback_zip}. Feedback pages: {count}{note}")
            for team in left_out:
                say(f"  Left out {team}: its members' pages differ. Send each one their own.")
        if any(grade.student.platform == "moodle" for grade in grades.grades.values()):
            say(UPLOAD_ORDER)


def _say_filled(filled: "Filled", target: Path) -> None:
    from brewgrade.scoring.points import show

    out_of = show(filled.maximum)
    say(f"Wrote {target}. Filled in {filled.column!r}, out of {out_of}: {filled.count}")
    for remark, students in filled.remarks.items():
        say(f"{remark}: {len(students)}")
        for student in students:
            say(f"  {student}")
