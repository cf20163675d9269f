"""Time `brewgrade grade --nbgrader` beside `nbgrader autograde`, on a class of light notebooks.

nbgrader needs an environment of its own. Run this from the project's root with
`.venv/bin/python -m benchmarks.nbgrader_peer PATH/TO/bin/nbgrader`.
"""

import csv
import os
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.timing import BREWGRADE, ENVIRONMENT, print_table, run
from brewgrade.grading.pool import usable_cores
from tests.nbgrader_courses import tearoom

CLASS_SIZE, PEER_SAMPLE = 200, 20
WRONG = {
    "pots": "def pots(cups):\n    return cups // 4",
    "cups": "cups = len(orders)",
    "size": "def size(cups):\n    return 'small'",
}


def write_class(course: Path, size: int) -> None:
    """Each answer is wrong one time in four. No two notebooks are equal, so all of them run."""
    chance = random.Random(0)
    for number in range(size):
        answers = {name: code for name, code in WRONG.items() if chance.random() < 0.25}
        answers["cups"] = answers.get("cups", "cups = sum(orders)") + f"\nstudent = {number}"
        path = course / "submitted" / f"s{number:03}" / "tea" / "pots.ipynb"
        tearoom.save(path, tearoom.answered(tearoom.POTS, **answers))


def time_nbgrader(nbgrader: Path, course: Path) -> float:
    """Seconds for the sample, which is shared out among one nbgrader for each core."""
    cores = usable_cores()
    copies = [course / f"share{number}" for number in range(cores)]
    for number, copy in enumerate(copies):  # A gradebook each, so that none waits for another.
        tearoom.write_source(copy, {"pots": tearoom.POTS})
        run(nbgrader, "generate_assignment", "tea", cwd=copy)
        (copy / "submitted").mkdir()
        for student in sorted((course / "submitted").iterdir())[number:PEER_SAMPLE:cores]:
            shutil.copytree(student, copy / "submitted" / student.name)
    started = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(lambda copy: run(nbgrader, "autograde", "tea", cwd=copy), copies))
    seconds = time.perf_counter() - started
    for copy in copies:
        run(nbgrader, "export", cwd=copy)
    return seconds


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def main(nbgrader: Path) -> None:
    # nbgrader starts whichever `python` is first on the PATH as its kernel.
    ENVIRONMENT["PATH"] = f"{nbgrader.parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as name:
        course = Path(name)
        source = tearoom.write_source(course, {"pots": tearoom.POTS})
        write_class(course, CLASS_SIZE)
        command = "grade", course / "submitted", "--nbgrader", source, "--out", course / "out"
        seconds = run(*BREWGRADE, *command)[0]
        peer_seconds = time_nbgrader(nbgrader, course)
        ours = {
            row["student"]: sum(float(row[name]) for name in ("pots_test", "basics", "sizes"))
            for row in _rows(course / "out" / "tea" / "grades.csv")
        }
        theirs = [row for path in course.glob("share*/grades.csv") for row in _rows(path)]
    differing = [row for row in theirs if float(row["score"]) != ours[row["student_id"]]]
    if differing or len(theirs) != PEER_SAMPLE:
        raise SystemExit(f"The scores differ from nbgrader's: {differing}")
    rate, peer_rate = CLASS_SIZE / seconds, PEER_SAMPLE / peer_seconds
    header = "nbgrader notebooks", "Seconds", "A second", f"nbgrader, on {PEER_SAMPLE}", "Ratio"
    figures = f"{seconds:.1f}", f"{rate:.1f}", f"{peer_rate:.2f}", f"{rate / peer_rate:.0f}"
    print_table(header, [[str(CLASS_SIZE), *figures]])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]).absolute())
