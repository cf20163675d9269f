from pathlib import Path

import click

from brewgrade.cli._results import out_option, say, update_outputs


@click.command("similar")
@out_option
@click.option("--assignment", metavar="NAME", help="By default, every assignment.")
def command(out: Path, assignment: str | None) -> None:
    """List pairs who share what the class does not.

    These are leads for you to judge. No score changes, and no student is told.
    """
    from brewgrade.gradebook import Gradebook
    from brewgrade.reports import LEADS_PAGE
    from brewgrade.reports.output_files import safe_name
    from brewgrade.similarity import write_leads

    with Gradebook.open(out) as book:
        chosen = book.chosen(assignment)
        for each in chosen:
            say(f"{each.name}: {write_leads(book, each)}")
            say(f"  See {out / safe_name(each.name) / LEADS_PAGE}")
        update_outputs(book, assignments=[each.name for each in chosen])  # To link to it.
    say("A lead is a reason to look and to ask. It does not show that anyone copied.")
