"""A small assignment built with stock `otter assign`, and notebooks that answer it."""

import json
import subprocess
import sys
import textwrap
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output, new_raw_cell

from brewgrade.grading import Grader, load
from brewgrade.model import Assignment, Cell, Origin, Work

SECRET = "4242"  # Only hidden cases hold it.
PRICES = "drink,price\nlatte,4\nmocha,5\ntea,3\n"
SETUP = "import random\nimport numpy as np\nimport pandas as pd"
ANSWERS = {
    "q1": "def double(x):\n    return 2 * x",
    "q2": "takings = int(pd.read_csv('prices.csv').price.sum())",
    "q3": "def tip(bill):\n    return bill // 10",
    "q10": "draw = int(np.random.randint(1000)) + random.randint(0, 9)",
}
FULL = {"q1": 3, "q2": 1, "q3": 2, "q10": 1}
# Each question's settings, then its cases: (the names used, an expression, its value, is hidden).
_QUESTIONS = {
    "q1": ("points: 3", [("double", "double(2)", 4, 0), ("double", "double(0)", 0, 0),
                         ("double", f"double({SECRET})", 8484, 1)]),
    "q2": ("", [("takings", "takings", 12, 0)]),
    "q3": ("points: 2\nall_or_nothing: true",
           [("tip", "tip(50)", 5, 0), ("tip", f"tip({SECRET})", 424, 1)]),
    "q10": ("", [("draw", "draw", 180, 1)]),
}  # fmt: skip


def build(folder: Path, ok_format: bool = True) -> Path:
    """Run `otter assign` in `folder`, and return the autograder zip."""
    config = (
        "# ASSIGNMENT CONFIG\nname: cafe\nfiles: [prices.csv]\ngenerate: {seed: 7}\n"
        f"export_cell: {{pdf: false}}\ncheck_all_cell: true\ntests: {{ok_format: {ok_format}}}"
    )
    cells = [new_raw_cell(config), new_code_cell(SETUP)]
    for name, (settings, cases) in _QUESTIONS.items():
        cells += [
            new_raw_cell(f"# BEGIN QUESTION\nname: {name}\n{settings}"),
            new_raw_cell("# BEGIN SOLUTION"),
            new_code_cell(ANSWERS[name]),
            *map(new_raw_cell, ["# END SOLUTION", "# BEGIN TESTS"]),
            *(_test_cell(number, *case, ok_format) for number, case in enumerate(cases)),
            *map(new_raw_cell, ["# END TESTS", "# END QUESTION"]),
        ]
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    nbformat.write(
        new_notebook(cells=cells, metadata={"kernelspec": kernel}), folder / "cafe.ipynb"
    )
    (folder / "prices.csv").write_text(PRICES)
    assign = ["otter", "assign", "cafe.ipynb", "dist", "--no-run-tests"]
    subprocess.run([sys.executable, "-m", *assign], cwd=folder, check=True, capture_output=True)
    return next((folder / "dist" / "autograder").glob("*.zip"))


def _test_cell(
    number: int, name: str, expression: str, value: int, hidden: int, ok_format: bool
) -> Any:
    mark = "# HIDDEN\n" * hidden
    if ok_format:
        output = new_output("execute_result", {"text/plain": str(value)}, execution_count=1)
        return new_code_cell(mark + expression, outputs=[output])
    body = f"assert {expression} == {value}, f'got {{{expression}}}'"
    return new_code_cell(f"{mark}def test_{number}({name}):\n    {body}\ntest_{number}({name})")


def hand_in(archive: Path, path: Path, **answers: str) -> Path:
    """Save the notebook that `otter assign` gave to students, with some answers replaced."""
    notebook = nbformat.read(archive.parents[1] / "student" / "cafe.ipynb", 4)
    for name, answer in answers.items():
        next(cell for cell in notebook.cells if cell.source == ANSWERS[name]).source = answer
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def work(
    before: Sequence = (),
    after: Sequence = (),
    files: Any = None,
    checks: bool = True,
    **answers: Any,
) -> Work:
    cells: list[Any] = ["import otter\ngrader = otter.Notebook('cafe.ipynb')", SETUP, *before]
    for name, answer in (ANSWERS | answers).items():
        cells += [answer, *[f"grader.check('{name}')"] * checks]
    cells = [c if isinstance(c, Cell) else Cell("code", _plain(c)) for c in [*cells, *after]]
    return Work(tuple(cells), files or {})


def read(archive: Path, limits: Sequence[str] = ()) -> Assignment:
    return load(Origin("otter", str(archive), tuple(limits)))[0]


def grader_of(archive: Path, limits: Sequence[str] = (), works: Sequence[Work] = ()) -> Grader:
    return Grader([read(archive, limits)], works=works)


def _plain(source: str) -> str:
    return textwrap.dedent(source).strip()


def altered(archive: Path, path: Path, entries: Any = None, **config: Any) -> Path:
    """A copy of the zip with some entries or settings replaced."""
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(path, "w") as new:
        contents = {name: old.read(name) for name in old.namelist()}
        settings = json.dumps(json.loads(contents["otter_config.json"]) | config)
        for name, data in (contents | {"otter_config.json": settings} | (entries or {})).items():
            new.writestr(name, data)
    return path
