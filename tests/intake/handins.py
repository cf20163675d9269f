"""A two-assignment course, and the files that its made-up students hand in."""

import io
import json
import zipfile

from brewgrade.intake import read_class
from brewgrade.model import Assignment, Cell, Question, RubricItem, WrittenQuestion

RUBRIC = (RubricItem("Gives the reason", 1),)
WHY = WrittenQuestion("why_pure", "### Why?\n\nWhy does a pure node score zero?", "", RUBRIC)
WHEN = WrittenQuestion("when_stop", "### Why?\n\nWhen should a tree stop growing?", "", RUBRIC)
SETUP = (
    "%matplotlib inline\nimport numpy as np\nimport otter\nfrom coffeeshop import data\n\n"
    'grader = otter.Notebook(tests_dir="tests")'
)
EXPERIMENT = "orders = data.orders()\n\n# One point for each size\nprint(gini(orders.size))"
ANSWER = "def gini(y):\n    shares = np.bincount(y) / len(y)\n\n    return 1 - shares @ shares"
OTHER_ANSWER = "def gini(y):\n    return 0.5"


def code(source):
    return Cell("code", source)


def text(source):
    return Cell("markdown", source)


def stub(name):
    return code(f'def {name}(y):\n    """Score the labels."""\n    raise NotImplementedError')


SPLITS = Assignment(
    "03-splits",
    "Where to split",
    (Question("gini", 2), Question("entropy", 2)),
    (WHY, WHEN),
    (
        text("# Where to split\n\nThe shop wants to know which question sorts its orders best."),
        code(SETUP),
        stub("gini"),
        code('grader.check("gini")'),
        code(EXPERIMENT),
        text(WHY.prompt),
        text(WHY.blank),
        text("## Entropy\n\nAnother measure of how mixed the orders are."),
        stub("entropy"),
        code('grader.check("entropy")'),
        text(WHEN.prompt),
        text(WHEN.blank),
    ),
)
TREES = Assignment(
    "04-trees",
    "Growing a tree",
    (Question("leaf_value", 2),),
    template=(
        text("# Growing a tree\n\nOne question after another, until the orders are sorted."),
        code(SETUP),
        stub("leaf_value"),
        code('grader.check("leaf_value")'),
    ),
)
COURSE = (SPLITS, TREES)
STOCK = (Assignment("hw1", "hw1", (Question("q1", 1),), has_template=False),)


def edited(cells, old, *new):
    position = cells.index(old)
    return (*cells[:position], *new, *cells[position + 1 :])


def solved(answer=ANSWER):
    return edited(SPLITS.template, stub("gini"), code(answer))


def notebook(cells, **extras):
    listed = [
        {"cell_type": cell.kind, "source": cell.source.splitlines(keepends=True), **extras}
        for cell in cells
    ]
    return json.dumps({"cells": listed, "nbformat": 4}, indent=1).encode()


GOOD = notebook(solved())
OTHER = notebook(solved(OTHER_ANSWER))
BARE = notebook(SPLITS.template)
TREE = notebook(edited(TREES.template, stub("leaf_value"), code("def leaf_value(y): return y[0]")))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def read(folder, files, course=COURSE, **options):
    return read_class(write(folder, files), course, **options)


def read_one(folder, files, course=COURSE, **options):
    (submission,) = read(folder, files, course, **options).submissions
    return submission


def statuses(intake):
    return {s.student.key: s.status or "work" for s in intake.submissions}


def fates(intake):
    return {note.path: note.fate for note in intake.files}
