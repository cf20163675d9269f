from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("build")
@click.argument("assignments", nargs=-1)
@course_option
def command(assignments: tuple[str, ...], course_folder: Path | None) -> None:
    """Make the students' notebooks, the tests and the zips from the lessons."""
    from brewgrade.build.archives import write_archives
    from brewgrade.build.sources import summary, write_built_files
    from brewgrade.formats.native import find_course

    course = find_course(course_folder)
    if not course.names():
        raise click.ClickException("The course has no lesson yet. Run `brewgrade new NAME`.")
    for name in course.names(*assignments):
        markings = write_built_files(course, name)
        click.echo(f"Built {name}: {write_archives(course, name)}")
        for line in summary(course, name, markings):
            click.echo(f"  {line}")
