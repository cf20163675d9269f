"""The other waits: one submission, `--help`, and a class of 2,000."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.timing import BREWGRADE, COURSE, DESCENT, PYTHON, print_table, run, run_with_memory
from brewgrade.samples import write_class


def start_up(folder: Path) -> None:
    notebook = COURSE.solution_path(DESCENT)
    autograder = COURSE.root / "dist" / DESCENT / "otter.zip"
    rounds = [
        (
            run(
                *BREWGRADE,
                "grade",
                notebook,
                "--student",
                "solved",
                "--out",
                folder / f"one-{number}",
            )[0],
            run(*PYTHON, "-m", "otter", "run", "-a", autograder, notebook, cwd=folder)[0],
            run(*BREWGRADE, "--help")[0],
            run(*PYTHON, "-c", "import otter")[0],
        )
        for number in range(5)
    ]
    one, otter_run, usage, import_otter = map(median, zip(*rounds, strict=True))
    rows = [
        [
            "One submission, from cold",
            f"{one:.2f} s",
            f"`otter run`: {otter_run:.2f} s",
            f"{one / otter_run:.2f}",
        ],
        [
            "`brewgrade --help`",
            f"{usage:.3f} s",
            f"`import otter`: {import_otter:.2f} s",
            f"{usage / import_otter:.2f}",
        ],
    ]
    print_table(["What", "Ours", "Peer", "Ratio"], rows)


def growth(folder: Path, seed: int) -> tuple[Path, float]:
    """Returns the results of the larger class, and the seconds that grading it took."""
    measured = []

    def rows() -> Iterator[list[str]]:
        for size in (200, 2000):
            submissions, out = folder / f"class-{size}", folder / f"out-{size}"
            write_class(COURSE, submissions, size, [DESCENT], seed)
            measured.append(
                run_with_memory(*BREWGRADE, "grade", submissions, "--out", out, "--jobs", 2)
            )
            yield [f"{size:,}", f"{measured[-1][0]:.1f} s", f"{measured[-1][1]:.0f} MB"]
        yield ["Ratio", *(f"{large / small:.2f}" for small, large in zip(*measured, strict=True))]

    print_table(["Submissions", "Time, two jobs", "Peak memory of all processes"], rows())
    return folder / "out-2000", measured[-1][0]
