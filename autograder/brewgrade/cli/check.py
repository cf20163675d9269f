from pathlib import Path

import click

from brewgrade.cli import course_option, jobs_option


@click.command("check")
@click.argument("assignments", nargs=-1)
@click.option("--mutants", is_flag=True, help="Also grade automatic mutants of the reference.")
@jobs_option
@course_option
def command(
    assignments: tuple[str, ...], mutants: bool, jobs: int | None, course_folder: Path | None
) -> None:
    """Test the course's tests, and that no handout gives an answer away."""
    from brewgrade.checking.course import check_course
    from brewgrade.formats.native import find_course

    course = find_course(course_folder)
    problems = 0
    for finding in check_course(course, course.names(*assignments), mutants, jobs):
        verdict = "FAILED" if finding.problems else "ok"
        click.echo(f"{finding.assignment}: {verdict} ({finding.answers_graded} answers graded)")
        for problem in finding.problems:
            click.echo("  - " + problem.replace("\n", "\n    "))
        for advice in finding.advice:
            click.echo(f"  Advice: {advice}")
        problems += len(finding.problems)
    if problems:
        raise click.ClickException(f"Problems found: {problems}.")
