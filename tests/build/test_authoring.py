"""An author's slips stop the build with a file and a line."""

import re

import pytest

from brewgrade.build.public_tests import read_cases
from brewgrade.build.scaffold import add_assignment
from brewgrade.build.sources import write_built_files
from brewgrade.checking.handouts import stale_files
from brewgrade.errors import UserError
from brewgrade.formats.native import find_course
from brewgrade.formats.native.settings import read_marking_guides
from brewgrade.formats.native.source import SourceFile
from brewgrade.gradebook import Gradebook
from tests.kit import DESCENT, brewgrade, copy_course, edit, grades, save, work

LESSON, TEST = "lesson.py", "tests/bill_extra.py"


@pytest.mark.parametrize(
    ("file", "old", "new", "culprit", "problem"),
    [
        (LESSON, '["exercise"]', '["exersise"]', "exersise", "misspelt"),
        (LESSON, 'tags=["experiment"]', 'tag=["experiment"]', "experiment", "misspelt"),
        (LESSON, "import bill_extra", "import nothing", '"exercise"', "must define `nothing`"),
        (LESSON, 'print("One', 'import math\nprint("One', '"experiment"', "setup cell"),
        (LESSON, "import numpy as np", "import reference", '"setup"', "do not have the reference"),
        (LESSON, 'name="why_multiply"', 'name="why"', '"written"', "written.toml"),
        (TEST, "an empty order", "a long order", "def long", "Two cases have one name"),
        (TEST, "def long", "def empty ", "def empty ", "Two cases have one name"),
        (TEST, "equals(10.5)", "equals(model_answer)", "def small", "needs the reference"),
        (TEST, "points = 10", "", "import numpy", "points = 10"),
        (TEST, "call = Caller(name)", "call = = 1", "= = 1", "invalid syntax"),
    ],
)
def test_a_slip_is_named_with_its_file_and_line(tmp_path, file, old, new, culprit, problem):
    course = find_course(copy_course(tmp_path))
    add_assignment(course, "extra")
    path = course.folder("extra") / file
    edit(path, old, new)
    line = next(n for n, text in enumerate(path.read_text().split("\n"), 1) if culprit in text)
    with pytest.raises(UserError, match=f"^{re.escape(str(path))}:{line}: .*{problem}"):
        write_built_files(course, "extra") if file == LESSON else read_cases(SourceFile(path))


@pytest.mark.parametrize("typo", ["sede = 1", "[limits]\ncase_secnds = 1"])
def test_a_typo_in_the_settings_is_named(tmp_path, typo):
    edit(copy_course(tmp_path) / "solutions/course.toml", "seed = 0", typo)
    with pytest.raises(UserError, match=r"sede|case_secnds"):
        find_course(tmp_path)


def test_two_rubric_items_with_one_text_are_refused(tmp_path):
    item = '{ points = 1, text = "Gives a reason" }'
    (path := tmp_path / "written.toml").write_text(
        f'[why]\nmodel_answer = "So."\nrubric = [{item}, {item}]'
    )
    with pytest.raises(UserError, match=r"why: .*a text of its own"):
        read_marking_guides(path)


def test_a_private_seed_redraws_hidden_inputs_and_no_public_file(tmp_path):
    spy = "def loss_fn(X, y, b):\n    raise ValueError(b[0])"
    save(tmp_path / "class/spy.ipynb", work(loss_fn=spy))
    course = copy_course(tmp_path / "course")
    seen = []
    for old, new in [("seed = 0", "seed = 0"), ("seed = 0", "seed = 20270102")]:
        edit(course / "solutions/course.toml", old, new)
        brewgrade("grade", "class", "--course", course, cwd=tmp_path)
        with Gradebook.open(tmp_path / "results") as book:
            seen.append(book.result(DESCENT, "spy").questions[0].cases)
    assert grades(tmp_path / "results")["spy"]["total"] == "30"
    assert [a == b for a, b in zip(*seen, strict=True) if not a.hidden] == [True] * 3
    assert any(a != b for a, b in zip(*seen, strict=True) if a.hidden)
    assert not list(stale_files(find_course(course), DESCENT))
