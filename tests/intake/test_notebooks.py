import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade.intake import quotas
from brewgrade.intake.notebooks import read_notebook
from brewgrade.intake.quotas import Rejected
from brewgrade.model import Cell, Status
from tests.intake.handins import (
    ANSWER,
    BARE,
    GOOD,
    SPLITS,
    STOCK,
    TREE,
    code,
    edited,
    fates,
    notebook,
    read,
    read_one,
    solved,
    statuses,
    stub,
)
from tests.kit import COURSE, DESCENT


def read_cells(data):
    return read_notebook(data).cells


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("hw (1).ipynb", "hw (1)"),
        ("ada.IPYNB", "ada"),
        ("ada.ipynb.json", "ada"),
        ("ada.ipynb.txt", "ada"),
        ("ada.json", "ada"),
        ("ada.zip", "ada"),
        ("ada", "ada"),
        ("ada.example.ipynb", "ada.example"),
        ("Jose\u0301 作业.ipynb", "José 作业"),
        ("04-trees - ada.ipynb", "ada"),
        (os.fsdecode(b"caf\xe9.ipynb"), "caf\\udce9"),
    ],
)
def test_the_name_gives_the_student_and_the_content_the_assignment(tmp_path, name, student):
    found = read_one(tmp_path, {name: GOOD})
    assert (found.student.key, found.assignment) == (student, "03-splits")
    assert found.work.cells == solved()


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + GOOD,
        GOOD.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        GOOD.decode().encode("utf-16"),
        notebook(solved(), id="same", metadata=None, pycharm={"widgets": [None]}),
        notebook(solved(), metadata={"tags": ["otter_ignore"]}),
        json.dumps({"cells": [{"cell_type": c.kind, "source": c.source} for c in solved()]}),
    ],
    ids=["bom", "crlf", "utf-16", "odd keys", "tags", "bare"],
)
def test_only_cell_types_and_sources_matter(tmp_path, data):
    assert read_one(tmp_path, {"ada.ipynb": data}).work.cells == solved()


def test_fifty_megabytes_of_outputs_change_nothing(tmp_path):
    data = GOOD.replace(b'"source"', b'"outputs": ["' + b"x" * 50 * 2**20 + b'"], "source"', 1)
    assert read_one(tmp_path, {"ada.ipynb": data}).work.cells == solved()


@pytest.mark.parametrize(
    "cells",
    [
        [code(ANSWER)],
        solved()[::-1],
        solved() * 2,
        [*SPLITS.template, code(ANSWER)],
        edited(
            SPLITS.template, code('grader.check("gini")'), code(f'{ANSWER}\ngrader.check("gini")')
        ),
        [code("gini = lambda y: 0")],
        [*SPLITS.template, code("%run mine.py")],
        [*SPLITS.template, code(f"%%time\n{ANSWER}")],
    ],
)
def test_rearranged_cells_are_still_work(tmp_path, cells):
    found = read_one(tmp_path, {"ada.ipynb": notebook(cells)})
    assert (found.assignment, found.work.cells) == ("03-splits", tuple(cells))


def test_a_function_pasted_from_another_assignment_does_not_mislead(tmp_path):
    cells = [*read_cells(TREE), code(ANSWER)]
    assert read_one(tmp_path, {"ada.ipynb": notebook(cells)}).assignment == "04-trees"


@pytest.mark.parametrize(
    "cells",
    [
        SPLITS.template,
        SPLITS.template[:4],
        [code("# x = 1"), *SPLITS.template, code(""), code("!pip install numpy")],
        solved(stub("gini").source.replace("(y):", "( y ):  # hm\n")),
    ],
)
def test_the_bare_template_is_untouched(tmp_path, cells):
    found = read_one(tmp_path, {"ada.ipynb": notebook(cells)})
    assert (found.status, found.work) == (Status.UNTOUCHED, None)


def test_an_answer_made_of_the_templates_own_lines_is_work(tmp_path):
    answer = "def gini(y):\n    print(gini(orders.size))"
    assert read_one(tmp_path, {"ada.ipynb": notebook(solved(answer))}).work


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("ada.ipynb", GOOD[: GOOD.index(b"bincount")], "cut off at line 26"),
        ("ada.ipynb", GOOD.replace(b"\n", b"\n<<<<<<< HEAD\n", 1), "conflict markers at line 2"),
        ("ada.ipynb", GOOD.replace(b'",\n', b'"\n', 1), "damaged at line 5"),
        ("ada.ipynb", GOOD[:-2] + b",\n}", "damaged at line"),
        ("ada.ipynb", b"", "empty"),
        ("ada.ipynb", b"%PDF-1.7\n\xff\xfe", "PDF"),
        ("ada.ipynb", b"<!DOCTYPE html>", "HTML"),
        ("ada.ipynb", b"[" * 100_000, "not a Jupyter notebook"),
        ("ada.ipynb", b'{"cells": [7]}', "Cell 1"),
        ("ada.pdf", b"%PDF-1.7", "PDF"),
        ("ada.ipynb.html", b"<html>", "HTML"),
        ("ada.tar.gz", b"\x1f\x8b", "only zips"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_reported_with_its_cause(tmp_path, name, data, reason):
    intake = read(tmp_path, {name: data, "bob.ipynb": GOOD})
    assert statuses(intake) == {"ada": Status.UNREADABLE, "bob": "work"}
    assert reason in intake.submissions[0].reason
    assert fates(intake) == {name: "reported", "bob.ipynb": "graded"}


def test_an_unreadable_files_assignment_is_never_guessed(tmp_path):
    files = {
        "ada.ipynb": GOOD,
        "bob.ipynb": TREE,
        "cut.ipynb": TREE[:-30],
        "named/03_splits (1).ipynb": b"",
        "nothing.ipynb": b"",
    }
    found = {s.student.key: s.assignment for s in read(tmp_path, files).submissions}
    assert found == {"ada": "03-splits", "bob": "04-trees", "cut": "04-trees", "named": "03-splits"}
    chosen = read(tmp_path, files, only="03-splits")
    assert list(statuses(chosen)) == ["ada", "named", "nothing"]
    assert "belongs to 04-trees" in chosen.files[1].reason


def test_what_belongs_to_no_assignment_is_only_reported(tmp_path):
    stray = notebook([code("import numpy as np\naccuracy = np.mean([1, 0])")])
    intake = read(tmp_path, {"ada.ipynb": BARE, "scratch.ipynb": stray, "roster.csv": "id\n1"})
    assert statuses(intake) == {"ada": Status.UNTOUCHED}
    assert set(fates(intake).values()) == {"reported"}
    assert len(intake.files) == 3


@pytest.mark.parametrize(
    "extra",
    [[code("x" * quotas.CODE_CHARACTERS)], [code("")] * quotas.CELLS],
    ids=["code", "cells"],
)
def test_too_much_is_refused_for_that_student_alone(tmp_path, extra):
    intake = read(tmp_path, {"ada.ipynb": notebook([*solved(), *extra]), "bob.ipynb": GOOD})
    assert statuses(intake) == {"ada": Status.REFUSED, "bob": "work"}


def test_json_that_would_fill_memory_is_refused():
    with pytest.raises(Rejected, match="number of values"):
        read_cells(b"[" + b"[]," * 6_000_000 + b"0]")


def test_lone_surrogates_can_be_stored():
    (cell,) = read_cells(notebook([code("face = '\ud83d'")]))
    assert cell.source.encode() == rb"face = '\ud83d'"


def test_the_class_shares_the_templates_cells(tmp_path):
    ada, bob = read(tmp_path, {"ada.ipynb": GOOD, "bob.ipynb": GOOD}).submissions
    assert ada.work.cells[0] is bob.work.cells[0] is SPLITS.template[0]


def test_stock_otter_takes_every_notebook_with_its_marks(tmp_path):
    marks = [{"tags": ["otter_ignore"]}, {"otter": {"ignore": True}}, {"otter": {"tests": ["q1"]}}]
    cells = [{"cell_type": "code", "source": "x = 1", "metadata": mark} for mark in marks]
    found = read_one(tmp_path, {"ada.ipynb": json.dumps({"cells": cells})}, STOCK)
    ignored, checked = Cell("code", "x = 1", True), Cell("code", "x = 1", False, ("q1",))
    assert (found.assignment, found.work.cells) == ("hw1", (ignored, ignored, checked))


def test_a_control_character_in_otters_name_stops_no_class(tmp_path):
    data = b'{"cells": [{"cell_type": "code", "source": "x"}], "metadata": %s}'
    data %= b'{"otter": {"assignment_name": "\0hw"}, "language_info": {"version": "3.13.1"}}'
    work = read_one(tmp_path, {"ada.ipynb": data}, STOCK).work
    assert (work.claims_to_be, work.python) == ("\0hw", "3.13.1")


KEYS = st.sampled_from(["cell_type", "source", "metadata", "tags", "otter", "tests"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(JSON, max_size=2))
def test_any_json_gives_storable_cells_or_a_reason(cells):
    try:
        found = read_cells(json.dumps({"cells": cells}).encode())
    except Rejected as fault:
        assert "damaged" in str(fault)
    else:
        assert len([cell.source.encode() for cell in found]) == len(cells)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("Do not stop early", "Never stop early", Status.UNTOUCHED),
        ("import numpy as np", "import numpy as np, math", Status.UNTOUCHED),
        ("import numpy as np", "from my_answers import *", None),
        ("import numpy as np", "loss_fn = max", None),
        ("    raise NotImplementedError", "    b = 0; raise NotImplementedError", None),
    ],
)
def test_a_blank_handout_of_an_earlier_build_is_untouched(tmp_path, old, new, status):
    blank = COURSE.template_path(DESCENT).read_text(encoding="utf-8")
    assert old in blank
    course = [COURSE.assignment(DESCENT)]
    assert read_one(tmp_path, {"ada.ipynb": blank.replace(old, new)}, course).status == status
