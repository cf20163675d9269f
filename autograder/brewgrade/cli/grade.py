from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from brewgrade.cli._grading import grading_options
from brewgrade.cli._results import PATH, policy_option, say
from brewgrade.errors import UserError

if TYPE_CHECKING:
    from brewgrade.model import Origin
    from brewgrade.workflow import Options

_USUAL_FOLDER = Path("submissions")
_PLATFORMS = click.Choice(["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"])


@click.command("grade")
@click.argument("path", type=PATH, required=False)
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
    origin: "Origin", options: "Options", path: Path | None, no_carry_forward: bool, **download: Any
) -> None:
    """Grade a file, a folder or a zip of submissions.

    With no PATH, this takes ./submissions if it exists, and otherwise a generated sample class.
    """
    from brewgrade.cli._terminal import summarise
    from brewgrade.workflow import Download, grade

    if origin.limits and origin.format == "native":
        raise UserError("--limit goes with --otter or --nbgrader. A course has its own settings.")
    if is_sample := not path and origin.format == "native" and not _USUAL_FOLDER.exists():
        out = options.out / "sample"
        path, options = out / "submissions", replace(options, out=out)
        say(f"There is no submissions/ folder, so this grades a synthetic sample class in {out}.")
    origin = replace(origin, carry_forward=not no_carry_forward)
    given = Download(path or _USUAL_FOLDER, is_sample=is_sample, **download)
    summarise(grade(given, origin, options), options.out)
