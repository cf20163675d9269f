from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False), metavar="DIR")
@course_option
def command(folder: Path, course_folder: Path | None) -> None:
    """Copy the course into DIR, for you to change."""
    from brewgrade.build.scaffold import copy_course
    from brewgrade.formats.native import find_course

    copy_course(find_course(course_folder), folder)
    click.echo(f"The course is in {folder}. It holds the answers, so keep it from students.")
    click.echo("Set a seed of your own in solutions/course.toml, then run `brewgrade build` there.")
