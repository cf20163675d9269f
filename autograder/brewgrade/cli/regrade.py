from pathlib import Path

import click

from brewgrade.cli._grading import grading_options, origin_of
from brewgrade.cli._results import out_option


@click.command("regrade")
@out_option
@click.option("--assignment", metavar="NAME", help="By default, every assignment.")
@grading_options
def command(
    out: Path,
    assignment: str | None,
    course_folder: Path | None,
    otter: Path | None,
    nbgrader: Path | None,
    limit: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    unconfined: bool,
) -> None:
    """Grade the stored submissions again, wherever a test or anything else has changed.

    Each assignment is read from where it was, or from --course, --otter or --nbgrader.
    """
    from brewgrade.cli._terminal import progress, summarise
    from brewgrade.workflow import Options, regrade

    moved = origin_of(course_folder, otter, nbgrader, limit)
    options = Options(out, not unconfined, jobs, scheduler, progress)
    summarise(regrade(assignment, moved, options), out)
