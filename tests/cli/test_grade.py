"""The grade command, as an instructor runs it."""

import shutil
import sys

import pytest

from brewgrade.gradebook import Gradebook
from brewgrade.model import Work
from tests.kit import (
    COURSE,
    DESCENT,
    FULL,
    brewgrade,
    copy_course,
    edit,
    grades,
    row_scores,
    save,
    starting_with,
    work,
)

MEAN = "def loss_fn(X, y, b):\n    return np.mean((y - X @ b) ** 2)"
NO_CONFINEMENT = {"BREWGRADE_NO_CONFINEMENT": "1"}


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path / "course", quick=True)


@pytest.fixture
def grade(tmp_path, course):
    def grade(*options, path="class", **settings):
        arguments = (path, "--out", "out", "--course", course, *options)
        return brewgrade("grade", *arguments, cwd=tmp_path, **settings)

    return grade


def test_a_term_of_regrades_grades_only_what_changed(tmp_path, course, grade):
    save(tmp_path / "class/ada.ipynb", work())
    save(tmp_path / "class/=1+1.ipynb", work(loss_fn=MEAN))
    save(tmp_path / "class/blank.ipynb", Work(COURSE.assignment(DESCENT).template))
    (tmp_path / "class/cut.ipynb").write_text('{"cells": [')
    (tmp_path / "roster.csv").write_text("Class list\n\nUsername;Name\nada;A\nlate;L\nblank;B\n")
    said = grade("--roster", "roster.csv")
    assert "2 graded now" in said
    assert "Not on the roster: =1+1, cut" in said
    rows = grades(tmp_path / "out")
    assert {key: (row["status"], row["total"]) for key, row in rows.items()} == {
        "'=1+1": ("graded", "31"),
        "ada": ("graded", "40"),
        "blank": ("untouched", ""),
        "cut": ("unreadable", ""),
        "late": ("missing", ""),
    }

    # With no interpreter to start a sandbox from, this can succeed only by starting none.
    headless = "import sys; sys.executable = '/nowhere'; from brewgrade.cli import main; main()"
    assert "0 graded now, 2 unchanged" in grade(command=[sys.executable, "-c", headless])
    assert grades(tmp_path / "out") == rows

    save(tmp_path / "later/late.ipynb", work())
    assert "1 graded now" in grade(path="later")
    assert grades(tmp_path / "out").keys() == rows.keys()
    assert grades(tmp_path / "out")["late"]["total"] == "40"

    edit(course / "solutions" / DESCENT / "tests/loss_fn.py", "points = 10", "points = 20")
    shutil.rmtree(tmp_path / "class")
    said = brewgrade("regrade", "--out", tmp_path / "out")
    assert "ada: loss_fn 10 -> 20" in said and "late: loss_fn 10 -> 20" in said
    assert row_scores(grades(tmp_path / "out")["ada"]) == FULL | {"loss_fn": 20}

    moved = course.rename(tmp_path / "moved")
    assert "--course" in brewgrade("regrade", "--out", tmp_path / "out", fails=True)
    assert "3 unchanged" in brewgrade("regrade", "--out", tmp_path / "out", "--course", moved)


def test_a_regrade_uses_the_recordings_and_keeps_the_other_questions_notes(tmp_path, course, grade):
    runs, test = tmp_path / "runs.txt", course / "solutions" / DESCENT / "tests/loss_fn.py"
    counting = f"print('ran', file=open({str(runs)!r}, 'a'), flush=True)"
    save(tmp_path / "class/ada.ipynb", work(after=[counting, "numerical_gradient = None"]))
    grade("--unconfined")
    for points, keep in ((20, True), (30, False)):
        edit(test, f"points = {points - 10}", f"points = {points}")
        if not keep:
            shutil.rmtree(tmp_path / "out/.recordings")
        said = brewgrade("regrade", "--out", tmp_path / "out", "--unconfined")
        assert f"loss_fn {points - 10} -> {points}" in said
        assert runs.read_text().count("ran") == (1 if keep else 2)
        page = (tmp_path / "out" / DESCENT / "feedback/ada.html").read_text(encoding="utf-8")
        assert page.count("was graded as it stood") == 1


def test_a_class_is_not_regraded_with_the_bundled_course_by_accident(tmp_path):
    course = copy_course(tmp_path / "course")
    edit(course / "solutions" / "course.toml", "seed = 0", "seed = 5")
    notebook, out = save(tmp_path / "ada.ipynb", work()), tmp_path / "out"
    assert "bundled" not in brewgrade("grade", notebook, "--out", out, cwd=course / "solutions")
    assert "--course" in brewgrade("grade", notebook, "--out", out, cwd=tmp_path, fails=True)
    assert "1 unchanged" in brewgrade("grade", notebook, "--out", out, "--course", course)


def test_hidden_inputs_and_markup_reach_no_student_page(tmp_path, grade):
    spy = """
        def loss_fn(X, y, b):  # <script>alert(1)</script>
            print(X, y)
            raise ValueError("<img src=x>" if len(y) < 4 else "LEAK" + str(len(y)))
    """
    save(tmp_path / "class/spy.ipynb", work(loss_fn=spy))
    grade()
    page = (tmp_path / "out" / DESCENT / "feedback/spy.html").read_text()
    with Gradebook.open(tmp_path / "out") as book:
        assert "LEAK50" in repr(book.result(DESCENT, "spy"))
    assert "LEAK50" not in page
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page
    assert "<script" not in page


def test_a_solution_that_falls_short_stops_everything(tmp_path, course, grade):
    save(tmp_path / "class/ada.ipynb", work())
    edit(course / "solutions" / DESCENT / "tests/loss_fn.py", "equals(5.0)", "equals(6.0)")
    said = grade(fails=True)
    assert "does not earn full marks" in said
    assert "expected: 6.0" in said
    with Gradebook.open(tmp_path / "out") as book:
        assert not book.summaries(DESCENT)


def test_a_canary_that_gets_through_stops_everything(tmp_path, course, grade):
    save(tmp_path / "class/ada.ipynb", work())
    # The students' package is readable, and now so is a hidden test.
    test = course / "solutions" / DESCENT / "tests/loss_fn.py"
    test.symlink_to(test.rename(course / "assignments/coffeeshop/misplaced.txt"))
    assert "Confinement does not hold" in grade(fails=True)
    assert not (tmp_path / "out" / DESCENT).exists()


def test_without_confinement_real_submissions_need_the_flag(tmp_path, grade):
    hang = starting_with("loss_fn", "while len(y) == 50:\n    pass")
    save(tmp_path / "class/ada.ipynb", work(loss_fn=hang))
    save(tmp_path / "class/bo.ipynb", work())
    assert "--unconfined" in grade(env=NO_CONFINEMENT, fails=True)
    (temporary := tmp_path / "tmp").mkdir()
    grade("--unconfined", env=NO_CONFINEMENT | {"TMPDIR": str(temporary)})
    rows = grades(tmp_path / "out")
    assert row_scores(rows["ada"]) == FULL | {"loss_fn": 8}
    assert row_scores(rows["bo"]) == FULL
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("env", [{}, pytest.param(NO_CONFINEMENT, marks=pytest.mark.slow)])
def test_with_no_submissions_a_sample_class_is_graded_apart(course, env):
    assert "synthetic sample class" in brewgrade("grade", cwd=course, env=env)
    assert len(grades(course / "results/sample")) == 12
    assert not (course / "results/gradebook.sqlite").exists()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("nowhere", "no file or folder"),
        ("empty", "holds no files"),
        ("damaged.zip", "damaged"),
        (".", "must lie outside"),
    ],
)
def test_a_wrong_path_gets_one_sentence(tmp_path, grade, path, cause):
    (tmp_path / "empty").mkdir()
    (tmp_path / "damaged.zip").write_bytes(b"PK\x03\x04 cut off")
    (line,) = grade(path=path, fails=True).splitlines()
    assert cause in line
