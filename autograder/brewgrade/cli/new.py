from pathlib import Path

import click

from brewgrade.cli import course_option


@click.command("new")
@click.argument("name")
@course_option
def command(name: str, course_folder: Path | None) -> None:
    """Add a small working assignment to your course."""
    from brewgrade.build.archives import write_archives
    from brewgrade.build.scaffold import add_assignment
    from brewgrade.build.sources import write_built_files
    from brewgrade.formats.native import enclosing_course, find_course

    course = find_course(course_folder or enclosing_course() or Path.cwd())
    for path in add_assignment(course, name):
        click.echo(f"Wrote {path.relative_to(course.root)}")
    write_built_files(course, name)
    click.echo(f"Built {name}: {write_archives(course, name)}")
