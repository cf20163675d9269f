"""A class of 200 for each assignment: ours, the first release, the floor and stock Otter."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

from benchmarks.released import COMMIT, Released
from benchmarks.timing import BREWGRADE, COURSE, DESCENT, PYTHON, print_table, run
from brewgrade.gradebook import Gradebook
from brewgrade.samples import write_class

SIZE, PEER_SAMPLE, HANGS = 200, 10, 10


def main(folder: Path, assignments: Sequence[str], seed: int, released: Released) -> None:
    header = ["Assignment", "200 graded", "Stock Otter, each", "Times as fast", COMMIT]
    header += ["Times as fast", "The floor", "Times the floor", "Rerun"]
    print_table(header, (_row(folder / name, name, seed, released) for name in assignments))


def _row(folder: Path, name: str, seed: int, released: Released) -> list[str]:
    notebooks = write_class(COURSE, folder / "class", SIZE, [name], seed)
    command = [*BREWGRADE, "grade", folder / "class", "--out", folder / "out"]
    ours, rerun = run(*command)[0], run(*command)[0]
    old_class = released.same_class(name, notebooks, folder / "old")
    before = old_class and released.seconds("grade", old_class, "--out", folder / "old-out")
    floor, floor_scores = run(*PYTHON, "-m", "benchmarks.floor", name, *notebooks)
    autograder, sample = COURSE.root / "dist" / name / "otter.zip", notebooks[:PEER_SAMPLE]
    peer = json.loads(run(*PYTHON, "-m", "benchmarks.otter_pool", autograder, *sample)[1])
    require_equal_scores(folder / "out", name, notebooks, json.loads(floor_scores))
    require_equal_scores(folder / "out", name, sample, peer["scores"])
    each = peer["seconds"] / PEER_SAMPLE
    return [
        *(f"`{name}`", f"{ours:.1f} s", f"{each:.2f} s", f"{each * SIZE / ours:.0f}"),
        *((f"{before:.1f} s", f"{before / ours:.1f}") if before else ("", "")),
        *(f"{floor:.1f} s", f"{ours / floor:.2f}", f"{rerun:.2f} s"),
    ]


def with_hangs(folder: Path, seed: int) -> None:
    """The same class twice, the second time with answers that loop for ever."""
    notebooks = write_class(COURSE, folder / "hangs", SIZE, [DESCENT], seed)
    without = run(*BREWGRADE, "grade", folder / "hangs", "--out", folder / "hangs-0")[0]
    for number, path in enumerate(notebooks[:: SIZE // HANGS]):
        notebook = json.loads(path.read_bytes())
        answers = [c for c in notebook["cells"] if "exercise" in c["metadata"].get("tags", ())]
        cell = answers[number % len(answers)]
        cell["source"] = f"def {cell['metadata']['name']}(*args):\n    while True:\n        pass"
        path.write_text(json.dumps(notebook), "ascii")
    looping = run(*BREWGRADE, "grade", folder / "hangs", "--out", folder / "hangs-1")[0]
    row = [f"{without:.1f} s", f"{looping:.1f} s", f"{looping / without:.2f}"]
    print_table([f"200 of {DESCENT}", f"With {HANGS} endless loops", "Ratio"], [row])


def sample_class(folder: Path, released: Released) -> None:
    ours = run(*BREWGRADE, "grade", "--out", folder / "sample")[0]
    before = released.seconds("grade", "--out", folder / "old-sample")
    row = [f"{ours:.1f} s", f"{before:.1f} s", f"{before / ours:.2f}"]
    print_table(["The sample class", COMMIT, "Times as fast"], [row])


def require_equal_scores(
    out: Path, assignment: str, notebooks: Sequence[Path], theirs: Sequence[dict[str, float]]
) -> None:
    with Gradebook.open(out) as book:
        for notebook, scores in zip(notebooks, theirs, strict=True):
            ours = book.result(assignment, notebook.parent.name).questions
            # No peer carries credit forward, so there ours must be the higher.
            agree = all(
                (q.score or 0) >= scores[q.name]
                if q.carried_from
                else math.isclose(q.score or 0, scores[q.name])
                for q in ours
            )
            if not agree or (not ours and any(scores.values())):
                raise SystemExit(f"The scores of {notebook} differ: {scores}")
