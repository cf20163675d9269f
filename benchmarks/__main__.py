"""Prints the tables of docs/performance.md."""

import secrets
import tempfile
from pathlib import Path

import click

from benchmarks import (
    authoring,
    classes,
    machines,
    marking,
    models,
    nbgrader_peer,
    notebooks,
    regrade,
    stock_otter,
    waits,
)
from benchmarks.released import Released
from benchmarks.timing import BREWGRADE, COURSE, PYTHON, run

PARTS = "classes hangs sample regrade machines authoring start-up growth notebooks otter models"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS.split()))
@click.option("--assignment", "chosen", multiple=True, help="Only this one. May be repeated.")
@click.option("--seed", type=int, help="For the generated classes. By default a new one each run.")
@click.option("--nbgrader", type=click.Path(exists=True, path_type=Path), help="Time only this.")
def main(
    parts: tuple[str, ...], chosen: tuple[str, ...], seed: int | None, nbgrader: Path | None
) -> None:
    """Time these parts, or all of them."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    print(f"Classes drawn with --seed {seed}")
    assignments = COURSE.names(*chosen)
    run(*PYTHON, "-m", "compileall", "-q", "autograder", "benchmarks", "reference", COURSE.package)
    run(*BREWGRADE, "build")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if nbgrader:
            return nbgrader_peer.main(nbgrader.absolute())
        released = Released(folder)
        steps = {
            "classes": lambda: classes.main(folder, assignments, seed, released),
            "hangs": lambda: classes.with_hangs(folder, seed),
            "sample": lambda: classes.sample_class(folder, released),
            "regrade": regrade.main,
            "machines": machines.main,
            "authoring": authoring.main,
            "start-up": lambda: waits.start_up(folder),
            "growth": lambda: marking.main(*waits.growth(folder, seed)),
            "notebooks": lambda: notebooks.main(folder, assignments),
            "otter": stock_otter.main,
            "models": models.main,
        }
        for part in parts or PARTS.split():
            steps[part]()


if __name__ == "__main__":
    main()
