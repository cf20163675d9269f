"""`python -m benchmarks.copying [--copydetect PYTHON]`, where that Python has copydetect."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.copying.synthetic import SyntheticClass, leads_in, make_class
from benchmarks.timing import BREWGRADE, COURSE, print_table, run, run_with_memory

# The weights and thresholds were chosen on the other three, and on other seeds.
ASSIGNMENTS = ("01-linear-regression", "06-bagging")
SIZE, COPIES, TOP, SEED = 200, 12, 20, 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copydetect", metavar="PYTHON")
    parser.add_argument("--seeds", type=int, default=1, help="Classes of each kind. 0 for none.")
    parser.add_argument("--sizes", type=int, nargs="*", default=[500, 2000], help="To be timed.")
    options = parser.parse_args()
    seeds = range(SEED, SEED + options.seeds)
    print_table(
        ["Assignment", "Tool", f"Copies in the top {TOP}, of {COPIES}", "Leads with no copying"],
        (
            row
            for name in ASSIGNMENTS
            for seed in seeds
            for row in _found(name, seed, options.copydetect)
        ),
    )
    print_table(["Submissions", "Time", "Memory"], map(_cost, options.sizes))


def _found(name: str, seed: int, peer: str | None) -> list[list[str]]:
    copying, honest = make_class(name, SIZE, COPIES, seed), make_class(name, SIZE, 0, seed + 1000)
    tools = {"brewgrade": (leads_in(copying), len(leads_in(honest)))}
    if peer:
        tools["copydetect"] = _copydetect(copying, peer)[0], _copydetect(honest, peer)[1]
    return [
        [name, tool, str(len(copying.planted.keys() & set(pairs[:TOP]))), str(false)]
        for tool, (pairs, false) in tools.items()
    ]


def _copydetect(synthetic: SyntheticClass, python: str) -> tuple[list[frozenset[str]], int]:
    """It gets the answers' code, and the stubs and model answers to leave out."""
    exercises = [COURSE.exercise(question.name) for question in synthetic.assignment.questions]
    files = {f"class/{key}": [*each.code.values()] for key, each in synthetic.attempts.items()}
    files["given/course"] = [text for each in exercises for text in (each.stub, each.solution)]
    with tempfile.TemporaryDirectory() as folder:
        for name, sources in files.items():
            path = Path(folder, f"{name}.py")
            path.parent.mkdir(exist_ok=True)
            path.write_text("\n\n\n".join(sources), encoding="utf-8")
        found = json.loads(run(python, Path(__file__).with_name("copydetect_peer.py"), folder)[1])
    return list(map(frozenset, found["ranked"])), found["flagged"]


def _cost(size: int) -> list[str]:
    with tempfile.TemporaryDirectory() as out:
        make_class(ASSIGNMENTS[-1], size, COPIES, SEED).store(Path(out))
        seconds, megabytes = run_with_memory(*BREWGRADE, "similar", "--out", out)
    return [str(size), f"{seconds:.1f} s", f"{megabytes:.0f} MB"]


if __name__ == "__main__":
    main()
