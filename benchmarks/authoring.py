"""Time `brewgrade build` and `check` beside `otter assign`, on one assignment written for each.

Both make a handout and an autograder, and prove that the solution earns full marks.
Run it from the project's root with `.venv/bin/python -m benchmarks.authoring`.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from benchmarks.timing import BREWGRADE, ENVIRONMENT, PYTHON, print_table, run

RUNS = 2
DATA = "drink,price\n" + "".join(f"{'tea' if n % 3 else 'latte'},{n % 7}\n" for n in range(210))
SETUP = "import pandas as pd\nsales = pd.read_csv('data/sales.csv')"
# Each question's answer, the examples that we need, and the test that Otter needs.
QUESTIONS = {
    "total": ("total = sales.price.sum()  # SOLUTION", "", "total == 630"),
    "best": ("best = sales.drink.mode()[0]  # SOLUTION", "", "best == 'tea'"),
    "letter": ("letter = 'B'  # SOLUTION", "", "letter == 'B'"),
    "dear": ("dear = sales[sales.price > 4]  # SOLUTION", "", "dear.shape == (60, 2)"),
    "sums": ("sums = sales.groupby('drink').price.sum()  # SOLUTION", "", "sums['tea'] == 420"),
    "tip": ("def tip(bill):\n    return bill / 4  # SOLUTION", "tip(8)\ntip(2)", "tip(8) == 2"),
}


def write_ours(folder: Path) -> Path:
    run(*BREWGRADE, "init", folder, "--empty")
    cells = [new_markdown_cell("# Sales"), new_code_cell(SETUP)]
    for answer, examples, _ in QUESTIONS.values():
        cells.append(new_code_cell(f"{answer}\n{examples}", metadata={"tags": ["exercise"]}))
    _save(folder / "solutions" / "sales" / "lesson.ipynb", cells)
    return folder


def write_otters(folder: Path) -> Path:
    config = "# ASSIGNMENT CONFIG\nfiles: [data/sales.csv]\ngenerate: true\nexport_cell: false"
    cells = [new_raw_cell(config), new_markdown_cell("# Sales"), new_code_cell(SETUP)]
    for name, (answer, _, test) in QUESTIONS.items():
        cells += [
            new_raw_cell(f"# BEGIN QUESTION\nname: {name}"),
            *(new_raw_cell("# BEGIN SOLUTION"), new_code_cell(answer)),
            *(new_raw_cell("# END SOLUTION"), new_raw_cell("# BEGIN TESTS")),
            new_code_cell(f"# HIDDEN\nassert {test}"),
            *(new_raw_cell("# END TESTS"), new_raw_cell("# END QUESTION")),
        ]
    _save(folder / "sales.ipynb", cells)
    return folder


def _save(path: Path, cells: list[nbformat.NotebookNode]) -> None:
    (path.parent / "data").mkdir(parents=True)
    (path.parent / "data" / "sales.csv").write_text(DATA, encoding="utf-8")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def main() -> None:
    # Otter starts whichever `python` is first on the PATH as its kernel.
    ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as name:
        ours, otters = write_ours(Path(name, "ours")), write_otters(Path(name, "otter"))
        commands = [
            ((*BREWGRADE, "build"), ours),
            ((*BREWGRADE, "check"), ours),
            ((*PYTHON, "-m", "otter", "assign", "sales.ipynb", "dist"), otters),
        ]
        rows: list[list[str]] = []
        for label in ("A course's first build", "Each later one"):
            rounds = []
            for _ in range(RUNS):
                if not rows:
                    shutil.rmtree(ours / "dist", ignore_errors=True)
                rounds.append([run(*command, cwd=cwd)[0] for command, cwd in commands])
            build, check, assign = map(min, zip(*rounds, strict=True))
            figures = (build, check, assign, assign / (build + check))
            rows.append([label, *(f"{each:.2f}" for each in figures)])
    print_table(["Six questions", "build (s)", "check (s)", "otter assign (s)", "Ratio"], rows)


if __name__ == "__main__":
    main()
