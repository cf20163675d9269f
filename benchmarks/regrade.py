"""A class of 200 regraded after one test is edited, beside the first run."""

import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import BREWGRADE, COURSE, DESCENT, print_table, run
from brewgrade.gradebook import Gradebook
from brewgrade.samples import write_class

SIZE = 200


def main(assignment: str = DESCENT) -> None:
    header = ("Run", "Seconds", "Share of the first", "CPU seconds", "Share of the first")
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, _rows(Path(folder), assignment))
        size = (Path(folder) / "out" / "gradebook.sqlite").stat().st_size
    print(f"\nThe gradebook, with {SIZE} notebooks and every result: {size / 2**20:.1f} MB")


def _rows(folder: Path, assignment: str) -> Iterator[list[str]]:
    course, out = folder / "course", folder / "out"
    run(*BREWGRADE, "init", course)
    write_class(COURSE, folder / "class", SIZE, [assignment])
    first = _timed("grade", folder / "class", "--out", out, "--course", course)
    shutil.rmtree(folder / "class")

    def row(title: str, times: tuple[float, float]) -> list[str]:
        shares = ((f"{s:.1f}", f"{s / whole:.2f}") for s, whole in zip(times, first, strict=True))
        return [title, *(cell for pair in shares for cell in pair)]

    yield row("The first", first)
    yield row("Nothing changed", _timed("regrade", "--out", out))
    with Gradebook.open(out) as book:
        tests = [each.test for each in book.assignment(assignment).questions if each.test]
    table = (out / assignment / "grades.csv").read_bytes()
    for test in (tests[0], tests[-1]):
        with Path(test.path).open("a", encoding="utf-8") as file:
            file.write("\nEDITED = True\n")
        yield row(f"`{test.name}` edited", _timed("regrade", "--out", out, grades=True))
        if (out / assignment / "grades.csv").read_bytes() != table:
            raise SystemExit(f"Regrading {test.name} alone gave other scores than the first run.")


def _timed(*arguments: object, grades: bool = False) -> tuple[float, float]:
    """Seconds on the clock, and of the CPU."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds, said = run(*BREWGRADE, *arguments)
    if grades and " 0 unchanged" not in said:
        raise SystemExit(f"The edit did not regrade everyone:\n{said}")
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    main(*sys.argv[1:])
