"""A class of 200 regraded after one test is edited, beside a full run with the same tests."""

import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.timing import BREWGRADE, COURSE, DESCENT, print_table, run
from brewgrade.samples import write_class

SIZE = 200
_NEW_CASE = """

@inputs.edge("three more ordinary inputs")
def added(rng):
    yield from list(inputs.sweeps[0].generate(rng))[:3]
"""
EDITS: dict[str, Callable[[str], str]] = {
    "Its points change": lambda test: test.replace("points = 10", "points = 20"),
    "A case is added": lambda test: test + _NEW_CASE,
    # A generator's name seeds it.
    "Every input is redrawn": lambda test: re.sub(r"(?m)^(def \w+)(?=\(rng\))", r"\1_2", test),
}


def main(assignment: str = DESCENT) -> None:
    header = ("Test", "Edit", "Regrade", "Full run", "Share")
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, _rows(Path(folder), assignment))
        out = Path(folder) / "out"
        print(f"\nWith nothing changed: {run(*BREWGRADE, 'regrade', '--out', out)[0]:.1f} s")
        for title, files in (("gradebook", "gradebook.sqlite"), ("recordings", ".recordings/*")):
            size = sum(path.stat().st_size for path in (Path(folder) / "full").glob(files))
            print(f"The {title} of {SIZE} notebooks: {size / 2**20:.1f} MB")


def _rows(folder: Path, assignment: str) -> Iterator[list[str]]:
    course, out, full = folder / "course", folder / "out", folder / "full"
    run(*BREWGRADE, "init", course)
    write_class(COURSE, folder / "class", SIZE, [assignment])
    grade = (*BREWGRADE, "grade", folder / "class", "--course", course, "--out")
    run(*grade, out)
    questions = COURSE.assignment(assignment).questions
    for question in (questions[0].name, questions[-1].name):
        test = course / "solutions" / assignment / "tests" / f"{question}.py"
        for title, edit in EDITS.items():
            test.write_text(edit(test.read_text(encoding="utf-8")), encoding="utf-8")
            seconds, said = run(*BREWGRADE, "regrade", "--out", out)
            if " 0 unchanged" not in said:
                raise SystemExit(f"The edit did not regrade everyone:\n{said}")
            shutil.rmtree(full, ignore_errors=True)
            whole = run(*grade, full)[0]
            if (
                len({(each / assignment / "questions.csv").read_bytes() for each in (out, full)})
                > 1
            ):
                raise SystemExit(f"The regrade of {question} and the full run differ.")
            times = f"{seconds:.1f} s", f"{whole:.1f} s", f"{seconds / whole:.2f}"
            yield [f"`{question}`", title, *times]


if __name__ == "__main__":
    main(*sys.argv[1:])
