"""The options that `grade` and `regrade` share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from brewgrade.cli import course_option, jobs_option
from brewgrade.cli._results import PATH, out_option
from brewgrade.errors import UserError


def grading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command is given them as an `Origin` and `Options`, before its own."""

    @out_option
    @course_option
    @click.option("--otter", type=PATH, help="An Otter assignment: its zip, notebook or folder.")
    @click.option("--nbgrader", type=PATH, metavar="SOURCE", help="An nbgrader source/<name>.")
    @click.option("--limit", multiple=True, metavar="NAME=N", help="With either, change a limit.")
    @jobs_option
    @click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
    @click.option("--unconfined", is_flag=True, help="Run submissions with all of your own rights.")
    @wraps(command)
    def gathered(
        out: Path,
        course_folder: Path | None,
        otter: Path | None,
        nbgrader: Path | None,
        limit: tuple[str, ...],
        jobs: int | None,
        scheduler: str | None,
        unconfined: bool,
        **own: object,
    ) -> None:
        from brewgrade.cli._terminal import progress
        from brewgrade.model import Format, Origin
        from brewgrade.workflow import Options

        if otter and nbgrader:
            raise UserError("Give --otter or --nbgrader, and not both.")
        kind: Format = "otter" if otter else "nbgrader" if nbgrader else "native"
        path = otter or nbgrader or course_folder
        origin = Origin(kind, str(path.resolve()) if path else "", limit)
        command(origin, Options(out, not unconfined, jobs, scheduler, progress), **own)

    return gathered
