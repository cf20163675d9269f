from pathlib import Path

import click

from brewgrade.cli._results import out_option, say, subject_options, update_outputs


@click.command("rename")
@out_option
@subject_options
@click.option("--to", "new", required=True, metavar="NAME", help="The new name.")
def command(out: Path, assignment: str, question: str, student: str, new: str) -> None:
    """Rename an assignment, a question or a student. Marks and adjustments follow.

    To join two rows that are one person's, rename one student to the other.
    """
    from brewgrade.gradebook import Gradebook, Subject
    from brewgrade.scoring import renaming

    if not (assignment or question or student):
        raise click.UsageError("Say what to rename with --assignment, --question or --student.")
    with Gradebook.open(out) as book, book.grading_lock():
        before = book.assignment_names()
        subject = renaming.find(book, Subject(assignment, question, student))
        say(f"{renaming.rename(book, subject, new)}.")
        update_outputs(book, former=before)
