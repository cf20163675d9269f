"""Time `brewgrade grade --otter` beside a pool of stock Otter graders, on light notebooks.

Run it from the project's root with `.venv/bin/python -m benchmarks.stock_otter`.
"""

import json
import os
import random
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.timing import BREWGRADE, ENVIRONMENT, PYTHON, print_table, run
from tests.otter_format import cafe

CLASS_SIZE, PEER_SAMPLE = 200, 20
WRONG = {
    "q1": "double = lambda x: x * x",
    "q2": "takings = pd.read_csv('prices.csv').cost.sum()",
    "q3": "tip = lambda bill: bill / 10",
    "q10": "draw = 0",
}


def write_class(archive: Path, folder: Path, size: int) -> list[Path]:
    """Each answer is wrong one time in four. No two notebooks are equal, so all of them run."""
    chance, notebooks = random.Random(0), []
    for number in range(size):
        answers = {q: WRONG[q] if chance.random() < 0.25 else a for q, a in cafe.ANSWERS.items()}
        answers["q1"] += f"\nstudent = {number}"
        notebooks.append(cafe.hand_in(archive, folder / f"s{number:03}" / "cafe.ipynb", **answers))
    return notebooks


def main() -> None:
    # Otter starts whichever `python` is first on the PATH as its kernel.
    ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive, out = cafe.build(folder), folder / "out"
        sample = write_class(archive, folder / "class", CLASS_SIZE)[:PEER_SAMPLE]
        command = *BREWGRADE, "grade", folder / "class", "--otter", archive, "--out", out
        seconds, rerun = run(*command)[0], run(*command)[0]
        peer = json.loads(run(*PYTHON, "-m", "benchmarks.otter_pool", archive, *sample)[1])
        rows = pd.read_csv(out / "cafe" / "grades.csv")
    if (rows["status"] != "graded").any():
        raise SystemExit("Some notebooks were not graded.")
    if rows[list(cafe.FULL)][:PEER_SAMPLE].to_dict("records") != peer["scores"]:
        raise SystemExit("The scores differ from stock Otter's.")
    ours, theirs = CLASS_SIZE / seconds, PEER_SAMPLE / peer["seconds"]
    figures = (
        f"{seconds:.1f}",
        f"{rerun:.1f}",
        f"{ours:.1f}",
        f"{theirs:.2f}",
        f"{ours / theirs:.0f}",
    )
    header = "Seconds", "Rerun", "A second", f"Otter's pool, on {PEER_SAMPLE}", "Ratio"
    print_table(["Stock Otter notebooks", *header], [[str(CLASS_SIZE), *figures]])


if __name__ == "__main__":
    main()
