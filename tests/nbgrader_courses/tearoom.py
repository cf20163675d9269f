"""A small nbgrader course, with each cell as the instructor wrote it and as students got it."""

import json
from pathlib import Path
from typing import Any

SECRET = "7919"  # Only hidden tests hold it.
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
AUTOTESTS = """\
python3:
    setup: "import zlib"
    hash: 'str(zlib.crc32(({{snippet}} + "{{salt}}").encode()))'
    dispatch: "type({{snippet}})"
    normalize: "str({{snippet}})"
    check: 'assert {{snippet}} == "{{value}}", "{{message}}"'
    templates:
        default:
            - {test: "{{snippet}}", fail: "{{snippet}} is wrong"}
        float:
            - {test: "round({{snippet}}, 1)", fail: "{{snippet}} is not close"}
"""


def cell(source: str, given: str = "", kind: str = "code", name: str = "", **marks: Any) -> Any:
    flags = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    metadata = {"nbgrader": flags | marks | {"grade_id": name}} if name else {}
    unrun: dict[str, object] = {"outputs": [], "execution_count": None} if kind == "code" else {}
    whole = {"cell_type": kind, "metadata": metadata, "source": source, **unrun}
    return whole, whole | {"source": given or source}


def text(source: str) -> Any:
    return cell(source, kind="markdown")


def function(name: str, header: str, body: str) -> Any:
    source = f"{header}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return cell(source, f"{header}\n    " + STUB.replace("\n", "\n    "), name=name, solution=True)


def graded(name: str, points: float, public: str, hidden: str = "") -> Any:
    region = f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" * bool(hidden)
    return cell(public + region, public, name=name, grade=True, locked=True, points=points)


POTS = [
    text("# Pots of tea\n\nThe tea room wants to know how much to brew."),
    cell("cups_in_a_pot = 4\norders = [3, 5, 2]", name="given", locked=True),
    function("pots", "def pots(cups):", "return -(-cups // cups_in_a_pot)"),
    graded("pots_test", 2, "assert pots(8) == 2", f"assert pots({SECRET}) == 1980, 'round up'"),
    text("How many cups were ordered in all?"),
    cell("cups = sum(orders)", STUB, name="cups", solution=True),
    graded("basics", 1, "assert cups == 10"),
    function("size", "def size(cups):", "return 'large' if cups > 4 else 'small'"),
    graded("sizes", 2, "(size(1) == 'small') + (size(9) == 'large')"),
    text("Why must the number of pots be rounded up?"),
    cell("Or someone gets no tea.", "YOUR ANSWER HERE", "markdown", "why", solution=True,
         grade=True, points=2),
]  # fmt: skip
PRICES = [
    text("# Prices\n\nEach tea's price is in `prices.txt`, one on each line."),
    cell("prices = [float(line) for line in open('prices.txt')]"),
    function("mean", "def mean(values):", "return sum(values) / len(values)"),
    graded("basics", 1, "assert mean([1, 3]) == 2"),
    graded("auto", 3, "### AUTOTEST mean(prices)\n### HASHED AUTOTEST mean([2, 4]) > 2"),
    text("Print the prices from the lowest to the highest."),
    cell("print(sorted(prices))", STUB, name="listing", solution=True, grade=True, points=1),
    cell("Tidy your code.\n=== BEGIN MARK SCHEME ===\nClear names\n=== END MARK SCHEME ===",
         "Tidy your code.", "markdown", "tidy", task=True, locked=True, points=1),
]  # fmt: skip
NOTEBOOKS = {"pots": POTS, "prices": PRICES}
FULL = {"pots_test": 2, "pots.basics": 1, "sizes": 2, "prices.basics": 1, "auto": 3}


def save(path: Path, cells: list[Any]) -> Path:
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook | {"nbformat_minor": 4}), encoding="utf-8")
    return path


def write_source(course: Path, notebooks: dict[str, list[Any]] = NOTEBOOKS) -> Path:
    folder = course / "source" / "tea"
    for name, cells in notebooks.items():
        save(folder / f"{name}.ipynb", [source for source, _ in cells])
    (folder / "prices.txt").write_text("2.5\n3\n4\n", encoding="utf-8")
    (course / "autotests.yml").write_text(AUTOTESTS, encoding="utf-8")
    return folder


def blank(cells: list[Any]) -> list[Any]:
    return [dict(given) for _, given in cells]


def answered(cells: list[Any], **answers: str) -> list[Any]:
    """The handout with the model answers in it, but for those named."""
    found = []
    for source, given in cells:
        marks = given["metadata"].get("nbgrader", {})
        model = source if marks.get("solution") else given
        found.append(given | {"source": answers.get(marks.get("grade_id", ""), model["source"])})
    return found
