"""What the commands that work on a results folder share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from brewgrade.gradebook import Gradebook

PATH = click.Path(path_type=Path)
out_option = click.option(
    "--out", type=PATH, default="results", metavar="DIR", help="By default, the folder `results`."
)
assignment_option = click.option(
    "--assignment", metavar="NAME", help="Needed when the results hold more than one."
)
policy_option = click.option(
    "--policy",
    type=PATH,
    metavar="FILE",
    help="Due dates, late penalties and weights, in TOML. Later commands remember it.",
)


def subject_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--student", default="", metavar="WHO", help="As in grades.csv."),
        click.option("--question", default="", metavar="NAME"),
        click.option("--assignment", default="", metavar="NAME"),
    ):
        command = option(command)
    return command


def say(line: str, err: bool = False) -> None:
    """Print a line that holds students' text, without the codes that would steer a terminal."""
    click.echo("".join(c if c.isprintable() else repr(c)[1:-1] for c in line), err=err)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", err=True)


def update_outputs(
    book: "Gradebook",
    policy: Path | None = None,
    assignments: Sequence[str] | None = None,
    former: Sequence[str] = (),
) -> None:
    """Write the reports again, and delete those of any `former` assignment that has gone."""
    from brewgrade.reports import write_reports
    from brewgrade.reports.output_files import OutputFiles, safe_name

    for name in set(former).difference(book.assignment_names()):
        OutputFiles(book.folder).remove(book.folder / safe_name(name))
    if policy:
        from brewgrade.scoring.policy_file import remember_policy

        remember_policy(book, policy)
    write_reports(book, assignments, lambda grades: warn(grades.warnings))
