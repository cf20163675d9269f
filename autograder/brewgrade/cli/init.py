from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False), metavar="DIR")
@click.option("--empty", is_flag=True, help="Start with no assignments.")
@course_option
def command(folder: Path, empty: bool, course_folder: Path | None) -> None:
    """Start a course in DIR: a copy of ours for you to change, or an empty one."""
    from brewgrade.build.scaffold import copy_course, start_empty_course
    from brewgrade.formats.native import find_course

    if empty:
        start_empty_course(folder)
    else:
        copy_course(find_course(course_folder), folder)
    click.echo(f"The course is in {folder}. It holds the answers, so keep it from students.")
    step = "new NAME` to add an assignment" if empty else "build` to make the handouts"
    click.echo(f"In that folder, run `brewgrade {step}.")
