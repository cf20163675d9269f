from typing import TYPE_CHECKING

import click

from brewgrade.cli._grading import grading_options

if TYPE_CHECKING:
    from brewgrade.model import Origin
    from brewgrade.workflow import Options


@click.command("regrade")
@click.option("--assignment", metavar="NAME", help="By default, every assignment.")
@grading_options
def command(moved: "Origin", options: "Options", assignment: str | None) -> None:
    """Grade the stored submissions again, wherever a test or anything else has changed.

    Each assignment is read from where it was, or from --course, --otter or --nbgrader.
    """
    from brewgrade.cli._terminal import summarise
    from brewgrade.workflow import regrade

    summarise(regrade(assignment, moved, options), options.out)
