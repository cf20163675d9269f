from pathlib import Path

import click

from brewgrade.cli._results import out_option, policy_option, update_outputs


@click.command("report")
@out_option
@policy_option
def command(out: Path, policy: Path | None) -> None:
    """Write the tables, feedback and class reports again, without grading."""
    from brewgrade.gradebook import Gradebook
    from brewgrade.reports.output_files import safe_name

    with Gradebook.open(out) as book:
        update_outputs(book, policy)
        for name in book.assignment_names():
            click.echo(f"Class report: {out / safe_name(name) / 'report.html'}")
    click.echo(f"Course table: {out / 'course.csv'}\nThe course's page: {out / 'index.html'}")
