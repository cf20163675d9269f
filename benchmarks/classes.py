"""A class of 200 for each assignment: ours, a rerun, the floor and a pool of stock Otter."""

import json
import math
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from benchmarks.timing import BREWGRADE, COURSE, PYTHON, print_table, run
from brewgrade.gradebook import Gradebook
from brewgrade.samples import write_class

SIZE, PEER_SAMPLE = 200, 12


def main(folder: Path, assignments: Sequence[str], seed: int) -> None:
    header = [
        "Assignment",
        "Right answers",
        "200 graded",
        "Stock Otter, each",
        "Times as fast",
        "The floor",
    ]
    header += ["Times the floor", "Rerun", "Share of first run"]
    kinds = product(assignments, ("mixed", "model"))
    print_table(header, (_row(folder / name / kind, name, kind, seed) for name, kind in kinds))


def _row(folder: Path, name: str, kind: str, seed: int) -> list[str]:
    notebooks = write_class(COURSE, folder / "class", SIZE, [name], seed, kind == "mixed")
    command = [*BREWGRADE, "grade", folder / "class", "--out", folder / "out"]
    ours, rerun = run(*command)[0], run(*command)[0]
    floor, floor_scores = run(*PYTHON, "-m", "benchmarks.floor", name, *notebooks)
    autograder, sample = COURSE.root / "dist" / name / "otter.zip", notebooks[:PEER_SAMPLE]
    peer = json.loads(run(*PYTHON, "-m", "benchmarks.otter_pool", autograder, *sample)[1])
    require_equal_scores(folder / "out", name, notebooks, json.loads(floor_scores))
    require_equal_scores(folder / "out", name, sample, peer["scores"])
    each = peer["seconds"] / PEER_SAMPLE
    return [
        f"`{name}`",
        kind,
        f"{ours:.1f} s",
        f"{each:.2f} s",
        f"{each * SIZE / ours:.0f}",
        f"{floor:.1f} s",
        f"{ours / floor:.2f}",
        f"{rerun:.2f} s",
        f"{rerun / ours:.2f}",
    ]


def require_equal_scores(
    out: Path, assignment: str, notebooks: Sequence[Path], theirs: Sequence[dict[str, float]]
) -> None:
    with Gradebook.open(out) as book:
        for notebook, scores in zip(notebooks, theirs, strict=True):
            ours = book.result(assignment, notebook.parent.name).questions
            # No peer carries credit forward, so there ours must be the higher.
            agree = all(
                (q.score or 0) > scores[q.name]
                if q.carried_from
                else math.isclose(q.score or 0, scores[q.name])
                for q in ours
            )
            if not agree or (not ours and any(scores.values())):
                raise SystemExit(f"The scores of {notebook} differ: {scores}")
