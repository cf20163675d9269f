from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from brewgrade.cli._grading import PATH, grading_options, origin_of
from brewgrade.cli._results import policy_option, say
from brewgrade.errors import UserError

if TYPE_CHECKING:
    from brewgrade.model import Platform

_USUAL_FOLDER = Path("submissions")
_PLATFORMS = click.Choice(["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"])


@click.command("grade")
@click.argument("path", type=PATH, required=False)
@click.option("--out", type=PATH, default="results", metavar="DIR", help="Where results go.")
@click.option("--assignment", metavar="NAME", help="Grade this assignment only.")
@click.option("--roster", type=PATH, metavar="FILE", help="A sheet of who should hand in.")
@policy_option
@click.option("--platform", type=_PLATFORMS, help="Where it is from, if its names mislead.")
@click.option("--student", metavar="WHO", help="Whose work PATH is: a key, id, login or name.")
@click.option(
    "--replace", "replaces", is_flag=True, help="Count these files, even over later ones."
)
@click.option("--new", "is_new", is_flag=True, help="This is not a renamed assignment.")
@click.option("--no-carry-forward", is_flag=True, help="Charge one bug in every answer it breaks.")
@grading_options
def command(
    path: Path | None,
    out: Path,
    assignment: str | None,
    roster: Path | None,
    policy: Path | None,
    platform: "Platform | None",
    student: str | None,
    replaces: bool,
    is_new: bool,
    no_carry_forward: bool,
    course_folder: Path | None,
    otter: Path | None,
    nbgrader: Path | None,
    limit: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    unconfined: bool,
) -> None:
    """Grade a file, a folder or a zip of submissions.

    With no PATH, this takes ./submissions if it exists, and otherwise a generated sample class.
    """
    from brewgrade.cli._terminal import progress, summarise
    from brewgrade.workflow import Download, Options, grade

    origin = origin_of(course_folder, otter, nbgrader, limit)
    if limit and origin.format == "native":
        raise UserError("--limit goes with --otter or --nbgrader. A course has its own settings.")
    is_sample = not (path or otter or nbgrader or _USUAL_FOLDER.exists())
    if is_sample:
        out = out / "sample"
        path = out / "submissions"
        say(f"There is no submissions/ folder, so this grades a synthetic sample class in {out}.")
    choices = (assignment, roster, policy, platform, student, replaces, is_new, is_sample)
    changes = grade(
        Download(path or _USUAL_FOLDER, *choices),
        replace(origin, carry_forward=not no_carry_forward),
        Options(out, not unconfined, jobs, scheduler, progress),
    )
    summarise(changes, out)
