from pathlib import Path

import click

from brewgrade.cli._results import out_option, say, subject_options, update_outputs


@click.command("remove")
@out_option
@subject_options
@click.option("--reason", default="", metavar="TEXT", help="For the history.")
@click.option("--undo", is_flag=True, help="Bring it back, with its marks and adjustments.")
def command(
    out: Path, assignment: str, question: str, student: str, reason: str, undo: bool
) -> None:
    """Leave an assignment, a question or a student out of the grades. Nothing is deleted.

    A student leaves the whole course, or with --assignment only that one.
    """
    from brewgrade.gradebook import Gradebook, Subject
    from brewgrade.scoring import renaming

    if not (assignment or question or student or undo):
        raise click.UsageError("Say what to remove with --assignment, --question or --student.")
    with Gradebook.open(out) as book, book.grading_lock():
        before, named = book.assignment_names(), Subject(assignment, question, student)
        if undo:
            say(f"{renaming.restore(book, named, reason)}.")
        else:
            subject = renaming.find(book, named)
            say(f"{renaming.remove(book, subject, reason)}.")
            say(f"To bring it back: brewgrade remove --undo {subject.options}")
        update_outputs(book, former=before)
