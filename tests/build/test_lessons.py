"""What the build makes of a lesson's cells, and what it says of an author's slips."""

import re
import subprocess
import textwrap

import pytest

from brewgrade.build.archives import gradescope_files, handout_files, otter_files
from brewgrade.build.scaffold import add_assignment, copy_course, start_empty_course
from brewgrade.build.sources import stale_files, write_built_files
from brewgrade.checking.handouts import leaks
from brewgrade.errors import UserError
from brewgrade.formats.native import find_course, layout, read_assignment
from brewgrade.formats.native.files import add_missing_files, files_under
from tests.build.lessons import built, code, exercise, text, write_lesson
from tests.kit import edit

SCAFFOLDS = """
# Solution
import math
half = 3  # solution
total = math.prod([half, 2])
total
-----
total = ...
=====
values = [1, 2]
# BEGIN SOLUTION
step = 3
total = sum(values) + step
# END SOLUTION
print(total)
-----
values = [1, 2]
total = ...
print(total)
=====
total = sum(  # SOLUTION
    [1, 2],
)
-----
total = ...
=====
from functools import cache
@cache
def total(n: int, *, by=2) -> int:
    '''Double it.'''
    # Multiply.
    return n * by
total(3)  # That is 6.
total(4)
-----
from functools import cache


@cache
def total(n: int, *, by=2) -> int:
    '''Double it.'''
    raise NotImplementedError
=====
def total(values):
    result = 0
    for value in values:
        ### BEGIN SOLUTION
        result = result + value
        ### END SOLUTION
    return result
total([1, 2])
-----
def total(values):
    result = 0
    for value in values:
        raise NotImplementedError  # Set result here.
    return result
=====
def total(n): return secret(n)
def secret(n): return n + 1
values = [3, 4]
total(values[0])
-----
def total(n):
    raise NotImplementedError
=====
class total:
    '''A counter.'''
    start = 5
    def _step(self): return 1
    @property
    def next(self):
        return self.start + self._step()
total().next
-----
class total:
    '''A counter.'''

    @property
    def next(self):
        raise NotImplementedError
"""


@pytest.mark.parametrize("pair", SCAFFOLDS.split("====="))
def test_students_get_the_scaffolding_and_no_answer(tmp_path, pair):
    source, stub = (part.strip() for part in pair.split("-----"))
    course = built(tmp_path, [exercise(source)])
    assert course.answer_cell("hw", "total")[0] == stub
    assert "SOLUTION" not in course.answer_cell("hw", "total")[1]


def test_a_stub_keeps_the_names_that_later_cells_read(tmp_path):
    cells = [
        exercise("import math\nlow, high = 1, 9\nspare = 0\nwidth = high - low"),
        code("math.exp(low)"),
    ]
    assert (
        built(tmp_path, cells).answer_cell("hw", "width")[0]
        == "import math\nlow = ...\nhigh = ...\nwidth = ..."
    )


DRAWN = "import random\ndef roll(n):\n    return random.random() + n\nroll(1)"
SCORED = """
import pandas as pd
class Echo:
    def predict(self, X): return X["x"]
model = Echo()
"""
SLIPS = [
    (code("x = 3  # SOLUTION"), "Tag it `exercise`"),
    (code("# Solution\nx = 3"), "Tag it `exercise`"),
    (code("# points: 3\nx = 3"), "Tag it `exercise`"),
    (code("checked = 3"), "answers tests/checked.py"),
    (code("x = 3", "exersize"), "misspelt"),
    (code("x = 3", "solution"), "misspelt"),
    (exercise("first = 4"), "Two questions are named `first`. The other is .*cell 2"),
    (exercise("x = open('data/gone.csv').read()"), "There is no file data/gone.csv"),
    (exercise("x = open('hidden/key.csv').read()"), "Students do not have hidden/"),
    (code("x = open('hidden/key.csv').read()"), "Tag this cell `hidden`"),
    (exercise("x = secret + 1"), "`secret` is set only in a hidden cell"),
    (exercise("x = 1 / 0"), "ZeroDivisionError"),
    (exercise("x = = 1"), "Line 1 of this cell"),
    (exercise("x = [2, 1].sort()"), "is None"),
    (exercise("x = list(range(2_000_000))"), "too large"),
    (exercise("# BEGIN SOLUTION\nx = 1"), "END SOLUTION"),
    (exercise("# pionts: 3\nx = 1"), "Did you mean `points`"),
    (exercise("# points: many\nx = 1"), "should look like `points: 5`"),
    (exercise("# points: inf\nx = 1"), "should look like `points: 5`"),
    (exercise("# tolerance: -1%\nx = 1"), "`tolerance: 0.01` or `tolerance: 1%`"),
    (exercise("# metric: best\nx = 1"), "`metric: accuracy` or `metric: f1`"),
    (exercise("# rubric: 2 Tidy\n# rubric: Neat\nx = 1"), "`rubric: Neat` should look like"),
    (exercise("# choices: A, B\nx = 'C'"), "not among the choices"),
    (exercise("# name: y\nx = 1"), "defines no such name"),
    (exercise("# points: 5\n# rubric: 2 Tidy\nx = 1"), "adds up to 2"),
    (exercise(DRAWN), "another result each time"),
    (exercise("# name: model\n# target: z" + SCORED), "No CSV file in hidden/ has `z`"),
    (exercise("# name: model\n# target: y\n# needs: 0.99" + SCORED), "does not reach"),
    (text("It is 4.", "exercise"), "its question goes just above"),
]


@pytest.mark.parametrize(("cell", "problem"), SLIPS)
def test_a_slip_is_named_with_its_cell_and_nothing_is_built(tmp_path, cell, problem):
    files = {"hidden/key.csv": "x,y\n1,1\n2,2\n4,3\n"}
    files |= {"tests/checked.py": ""} if "checked" in problem else {}
    cells = [text("# Title"), exercise("first = 1"), code("secret = 2", "hidden"), cell]
    course = write_lesson(tmp_path, [*cells, exercise("last = 9")], files)
    start = re.escape(cell.source.partition("\n")[0][:30])
    with pytest.raises(UserError, match=rf"lesson.ipynb, cell 4 \(`{start}.*{problem}"):
        write_built_files(course, "hw")
    assert not course.public.exists()


@pytest.mark.parametrize(
    ("example", "problem"),
    [
        ("import os\nsize(open(os.path.join('hidden', 'key.csv')).read())", "those labels"),
        ("size(later)", "a later exercise"),
        ("size(open('hidden/key.csv').read())", "those labels"),
    ],
)
def test_an_example_cannot_hand_an_answer_a_secret(tmp_path, example, problem):
    cells = [exercise("def size(x):\n    return len(x)"), exercise("later = [1]")]
    cells += [exercise("# name: model\n# target: y" + SCORED), code(example, "hidden")]
    with pytest.raises(UserError, match=problem):
        built(tmp_path, cells, {"hidden/key.csv": "x,y\n1,1\n2,2\n3,3\n4,5\n"})


def test_what_cannot_be_scored_is_marked_by_eye_and_the_author_is_told(tmp_path):
    cells = [exercise("def unused(x):\n    return x"), exercise("thing = object()")]
    markings = write_built_files(write_lesson(tmp_path, cells), "hw")
    assert {name: each.kind for name, each in markings.items()} == {
        "unused": "code",
        "thing": "code",
    }
    assert "call it below" in markings["unused"].note


def test_names_and_data_belong_to_their_assignment(tmp_path):
    for name, number in (("one", "1"), ("two", "2")):
        files = {"data/n.txt": number, f"data/{name}.txt": ""}
        course = built(tmp_path, [exercise("call = int(open('data/n.txt').read())")], files, name)
    for name, number in (("one", b"1"), ("two", b"2")):
        files = {"data/n.txt": number, f"data/{name}.txt": b""}
        assert read_assignment(course, name).execution.files == files
        assert {k: v for k, v in handout_files(course, name).items() if k[:5] == "data/"} == files


def test_the_reference_may_have_decorators_and_one_name_twice(tmp_path):
    source = """
        from functools import cache

        @cache
        def step(n):
            "Add {0}."
            other = n + {0}
            return other

        def other(n):
            "Never asked for."
        """
    modules = {f"m{n}.py": textwrap.dedent(source.format(n)).encode() for n in (1, 2)}
    start_empty_course(tmp_path)
    add_missing_files(tmp_path / "reference", modules)
    course = built(tmp_path, [exercise("from reference.m2 import step\nstep(1)")])
    stub, solution = course.answer_cell("hw", "step")
    assert stub.startswith("from functools import cache\n\n\n@cache\ndef step(n):")
    assert "@cache" in solution and "n + 2" in solution


def test_a_time_limit_holds_for_the_question_and_for_its_cell(tmp_path):
    assignment = read_assignment(built(tmp_path, [exercise("# seconds: 45\nx = 1")]), "hw")
    assert assignment.questions[0].case_seconds == 45
    assert assignment.execution.sandbox.limits.statement_seconds == 45


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("lesson.ipynb", "+ 1", "+ 2"), ("data/n.txt", "7", "8"), ("built_tests/x.py", "= 8", "= 9")],
)
def test_a_change_to_what_an_answer_comes_from_is_noticed(tmp_path, file, old, new):
    course = built(
        tmp_path, [exercise("x = int(open('data/n.txt').read()) + 1")], {"data/n.txt": "7"}
    )
    assert not stale_files(course, "hw")
    edit(course.folder("hw") / file, old, new)
    assert stale_files(course, "hw")


def test_an_answer_that_is_repeated_in_an_ordinary_cell_is_a_leak(tmp_path):
    answer = "total = sum(n * n for n in range(40) if n % 3)"
    course = built(tmp_path, [exercise(answer), code(answer)])
    assert list(leaks(course, "hw")) == ["hw.ipynb holds the answer to `total`."]


@pytest.fixture
def starter(tmp_path):
    start_empty_course(tmp_path / "course")
    add_assignment(course := find_course(tmp_path / "course"), "hw")
    write_built_files(course, "hw")
    return course


def test_windows_line_ends_change_nothing(starter):
    for name, content in files_under(starter.root, starter.root).items():
        (starter.root / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert not stale_files(find_course(starter.root), "hw")
    assert "eol=lf" in (starter.root / ".gitattributes").read_text()


def test_the_private_seed_travels_to_graders_and_nowhere_else(starter, tmp_path):
    seed = str(starter.seed).encode()
    assert len(seed) > 9 and find_course(starter.root).seed == starter.seed
    assert seed in otter_files(starter, "hw")["tests/bill.py"]
    add_missing_files(tmp_path / "gradescope", gradescope_files(starter, "hw"))
    assert find_course(tmp_path / "gradescope/course").seed == starter.seed
    assert not any(seed in content for content in handout_files(starter, "hw").values())

    (starter.root / ".gitignore").unlink()  # An older course's does not mention the seed.
    subprocess.run(["git", "init", "-q"], cwd=starter.root, check=True)
    subprocess.run(["git", "add", "."], cwd=starter.root, check=True)
    assert subprocess.run(["git", "grep", "-q", seed], cwd=starter.root).returncode == 1

    copy_course(starter, tmp_path / "copy")
    assert find_course(tmp_path / "copy").seed != starter.seed
    assert not stale_files(find_course(tmp_path / "copy"), "hw")
    (tmp_path / "copy/solutions/course.toml").write_text("seed = 7")
    assert find_course(tmp_path / "copy").seed == 7


def test_an_installed_course_keeps_its_seed_with_the_user(starter, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "BUNDLED", starter.root)
    monkeypatch.setattr("click.get_app_dir", lambda name: tmp_path / "settings")
    assert find_course(starter.root).seed == int((tmp_path / "settings/seed").read_text())


def test_a_course_from_the_first_release_is_told_its_upgrade_step(starter):
    add_missing_files(
        starter.folder("hw"), {"tests/bill.py": b"from coffeeshop.checks import Caller"}
    )
    with pytest.raises(UserError, match=r"replace `coffeeshop.checks` with `brewgrade.checks`"):
        find_course(starter.root)


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("import random\nx = random.random()", "no seed"),
        ("import random\nrandom.seed(1)\nx = random.random()", "^$"),
        ("w, x = 1, 2", "Only `x` is compared"),
        ("import pandas as pd\nx = pd.Series([2, 1]).sort_values()", "ordered: yes"),
        ("def x():\n    return 7", "two or more calls"),
    ],
)
def test_the_author_is_told_what_may_not_be_meant(tmp_path, source, note):
    marking = write_built_files(write_lesson(tmp_path, [exercise(source)]), "hw")["x"]
    assert marking.test and re.search(note, marking.note)
