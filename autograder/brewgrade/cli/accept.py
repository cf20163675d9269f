from pathlib import Path

import click

from brewgrade.cli._results import out_option, say, update_outputs


@click.command("accept")
@click.argument("cause", required=False)
@out_option
@click.option("--assignment", metavar="NAME", help="By default, in every assignment.")
@click.option("--reason", default="", metavar="TEXT", help="For the history. No student sees it.")
def command(cause: str | None, out: Path, assignment: str | None, reason: str) -> None:
    """Let the scores that are held for one CAUSE count as they stand.

    With no CAUSE, this lists the held scores.
    """
    from brewgrade.cli._terminal import list_holds
    from brewgrade.gradebook import Gradebook
    from brewgrade.scoring.adjusting import accept
    from brewgrade.scoring.grades import ClassGrades

    with Gradebook.open(out) as book:
        classes = [ClassGrades(book, each) for each in book.chosen(assignment)]
        if not any(grades.held for grades in classes):
            say("No score is held.")
        elif cause:
            say(f"Scores accepted: {accept(book, classes, cause, reason)}")
            update_outputs(book)
        else:
            for grades in classes:
                list_holds(grades)
