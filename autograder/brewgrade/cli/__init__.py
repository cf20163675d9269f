"""The `brewgrade` command. Each module here wires up one subcommand, and loads only on use."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

import click

from brewgrade.errors import UserError

course_option = click.option(
    "--course",
    "course_folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The course. By default the one that you are in, or else the bundled one.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many at once. By default, a core each.",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return [name for name in names if not name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return importlib.import_module(f"{__name__}.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (UserError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="brewgrade")
def main() -> None:
    """Build, check and grade a course of notebooks."""
    # Imports and records make many objects and little garbage, and the last needs no collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Or it searches every package for one.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows code page lacks many names' letters.
        sys.stdout.reconfigure(errors="backslashreplace")
