from pathlib import Path

import click

from brewgrade.cli._results import assignment_option, out_option, policy_option, say, update_outputs

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("export")
@out_option
@assignment_option
@click.option("--gradebook", "sheet", type=FILE, help="The CSV file that the platform exported.")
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
    from brewgrade.export import fill_sheet, write_feedback_zip
    from brewgrade.gradebook import Gradebook
    from brewgrade.scoring.grades import ClassGrades
    from brewgrade.scoring.points import show

    if not (sheet and column and target) and (sheet or column or target or not feedback_zip):
        raise click.UsageError("Give --gradebook, --column and --to, or --feedback-zip, or all.")
    if maximum is not None and not 0 < maximum < 1e9:
        raise click.UsageError("--maximum must be a positive number of points.")
    with Gradebook.open(out) as book:
        if policy:
            update_outputs(book, out, policy)
        for path in filter(None, (target, feedback_zip)):
            if path.resolve() in {source.resolve() for source in (book.path, sheet) if source}:
                raise click.UsageError(
                    f"{path} would be overwritten. Give the output its own name."
                )
        with book.snapshot():
            grades = ClassGrades(book, book.assignment(assignment))
            for warning in () if policy else grades.warnings:
                say(f"Warning: {warning}", err=True)
            if sheet and column and target:
                filled = fill_sheet(grades, sheet, column, target, autograded_only, maximum)
                out_of = show(filled.maximum)
                say(f"Wrote {target}. Filled in {filled.column!r}, out of {out_of}: {filled.count}")
                for remark, students in filled.remarks.items():
                    click.echo(f"{remark}: {len(students)}")
                    for student in students:
                        say(f"  {student}")
            if feedback_zip:
                pages = write_feedback_zip(book, grades, feedback_zip)
                pending = sum(bool(grade.pending) for grade in grades.grades.values())
                note = f", of which {pending} await marking" if pending else ""
                click.echo(f"Wrote {feedback_zip}. Feedback pages: {pages}{note}")
