from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("build")
@click.argument("assignments", nargs=-1)
@course_option
def command(assignments: tuple[str, ...], course_folder: Path | None) -> None:
    """Derive the notebooks, public tests and zips from solutions/ and reference/."""
    from brewgrade.build.archives import write_archives
    from brewgrade.build.sources import write_built_files
    from brewgrade.formats.native import find_course

    course = find_course(course_folder)
    for name in course.names(*assignments):
        write_built_files(course, name)
        click.echo(f"Built {name}: {write_archives(course, name)}")
