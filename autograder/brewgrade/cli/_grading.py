"""The options that `grade` and `regrade` share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from brewgrade.cli import course_option, jobs_option
from brewgrade.errors import UserError

if TYPE_CHECKING:
    from brewgrade.model import Format, Origin

PATH = click.Path(path_type=Path)
_OPTIONS = (
    course_option,
    click.option("--otter", type=PATH, help="An Otter assignment: its zip, notebook or folder."),
    click.option("--nbgrader", type=PATH, metavar="SOURCE", help="An nbgrader source/<name>."),
    click.option("--limit", multiple=True, metavar="NAME=N", help="With either, change a limit."),
    jobs_option,
    click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster."),
    click.option("--unconfined", is_flag=True, help="Run submissions with all of your own rights."),
)


def grading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def origin_of(
    course: Path | None, otter: Path | None, nbgrader: Path | None, limits: tuple[str, ...]
) -> "Origin":
    from brewgrade.model import Origin

    if otter and nbgrader:
        raise UserError("Give --otter or --nbgrader, and not both.")
    kind: Format = "otter" if otter else "nbgrader" if nbgrader else "native"
    path = otter or nbgrader or course
    return Origin(kind, str(path.resolve()) if path else "", limits)
