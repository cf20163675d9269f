"""What the commands that work on a results folder share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from brewgrade.gradebook import Gradebook

out_option = click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="results",
    show_default=True,
    metavar="DIR",
    help="The results folder of `brewgrade grade`.",
)
assignment_option = click.option(
    "--assignment", metavar="NAME", help="Needed when the results hold more than one."
)
policy_option = click.option(
    "--policy",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Due dates, late penalties and weights, in TOML. Later commands remember it.",
)


def say(line: str, err: bool = False) -> None:
    """Print a line that holds students' text, without the codes that would steer a terminal."""
    click.echo("".join(c if c.isprintable() else repr(c)[1:-1] for c in line), err=err)


def update_outputs(
    book: "Gradebook",
    out: Path,
    policy: Path | None = None,
    assignments: Sequence[str] | None = None,
) -> None:
    from brewgrade.reports import write_reports

    if policy:
        from brewgrade.scoring.policy_file import remember_policy

        remember_policy(book, policy)
    for warning in write_reports(book, out, assignments):
        say(f"Warning: {warning}", err=True)
