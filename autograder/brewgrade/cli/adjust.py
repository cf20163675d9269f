from pathlib import Path

import click

from brewgrade.cli._results import assignment_option, out_option, say, update_outputs


@click.command("adjust")
@out_option
@assignment_option
@click.option("--student", metavar="WHO", help="As in grades.csv: the student, name or id.")
@click.option("--question", default="", metavar="NAME", help="By default, the final score.")
@click.option("--score", type=float, metavar="POINTS", help="The score that counts from now on.")
@click.option("--reason", default="", metavar="TEXT", help="For the history. No student sees it.")
@click.option("--comment", default="", metavar="TEXT", help="For the student's feedback page.")
@click.option("--bonus", is_flag=True, help="Allow a score above the possible points.")
@click.option("--undo", is_flag=True, help="Go back to the score without the adjustment.")
@click.option("--history", is_flag=True, help="List every adjustment and mark.")
def command(
    out: Path,
    assignment: str | None,
    student: str | None,
    question: str,
    score: float | None,
    reason: str,
    comment: str,
    bonus: bool,
    undo: bool,
    history: bool,
) -> None:
    """Override a score, with a reason. A regrade keeps it."""
    from brewgrade.gradebook import Gradebook
    from brewgrade.scoring import adjusting
    from brewgrade.scoring.grades import ClassGrades

    if (score is not None) + undo + history != 1:
        raise click.UsageError("Give one of --score, --undo and --history.")
    with Gradebook.open(out) as book:
        grades = ClassGrades(book, book.assignment(assignment))
        key = adjusting.key_of(book, grades, student) if student else None
        if history:
            changes = adjusting.history(book, grades, key)
            for change in changes:
                say(f"{change.made_at}  {change.made_by}  {adjusting.describe(change)}")
            if not changes:
                click.echo("Nothing has been marked or adjusted.")
        elif key is None:
            raise click.UsageError("Say whose score with --student.")
        else:
            made = adjusting.adjust(
                book, grades, key, question, score, reason, comment, bonus=bonus
            )
            say(adjusting.describe(made))
            update_outputs(book)
