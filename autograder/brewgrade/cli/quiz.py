from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("quiz")
@click.argument("assignment")
@click.option(
    "--to",
    "folder",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where the question banks, the papers and the key go.",
)
@click.option(
    "--versions",
    type=click.IntRange(1, 2000),
    metavar="N",
    help="How many of each question. By default 30, or fewer for a smaller roster.",
)
@click.option(
    "--roster",
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    metavar="FILE",
    help="A class list, to put a name on each paper.",
)
@course_option
def command(
    assignment: str,
    folder: Path,
    versions: int | None,
    roster: Path | None,
    course_folder: Path | None,
) -> None:
    """Make a short quiz that differs for each student, for Moodle, Canvas or paper."""
    from brewgrade.formats.native import find_course
    from brewgrade.quiz.outputs import write_quiz

    for line in write_quiz(find_course(course_folder), assignment, folder, versions, roster):
        click.echo(line)
