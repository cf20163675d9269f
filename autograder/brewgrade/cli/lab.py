import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("lab", context_settings={"ignore_unknown_options": True})
@click.option("--into", type=click.Path(path_type=Path), default="workspace", metavar="DIR")
@course_option
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
def command(into: Path, course_folder: Path | None, jupyter_options: tuple[str, ...]) -> None:
    """Open JupyterLab on your own copy of the assignments."""
    from brewgrade.build.archives import workspace_files
    from brewgrade.formats.native import find_course
    from brewgrade.formats.native.files import add_missing_files

    if not find_spec("jupyterlab"):
        raise click.ClickException("JupyterLab is not installed. Run `pip install jupyterlab`.")
    add_missing_files(into, workspace_files(find_course(course_folder)))
    sys.exit(subprocess.call([sys.executable, "-m", "jupyterlab", *jupyter_options], cwd=into))
