"""`run_autograder` in Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from brewgrade.build.archives import gradescope_files
from brewgrade.formats.native import find_course
from brewgrade.formats.native.files import add_missing_files
from tests.kit import DESCENT, copy_course, edit, save, starting_with, work

HANG = "while True:\n    pass"


@pytest.fixture
def root(tmp_path):
    # Pytest's own folders are closed to other users, which would hide a fault.
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        course = find_course(copy_course(tmp_path, quick=True))
        add_missing_files(root / "source", gradescope_files(course, DESCENT))
        shutil.copy(root / "source/run_autograder", root)
        (root / "submission").mkdir()
        (root / "results").mkdir()
        yield root


def start(root, **env):
    env |= {"BREWGRADE_PYTHON": sys.executable}
    return subprocess.Popen(["bash", root / "run_autograder"], cwd=root, env=os.environ | env)


def read_valid(root):
    results = json.loads((root / "results/results.json").read_text())
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(40)
    assert results["test_output_format"] == "text"
    for test in results["tests"]:
        assert 0 <= test["score"] <= test["max_score"]
        assert ("hidden" in test["name"]) == (test.get("visibility") == "after_published")
    return results


def test_a_solved_notebook(root):
    save(root / "submission/renamed (1).ipynb", work())
    assert start(root).wait() == 0
    assert read_valid(root)["score"] == 40


def test_a_hanging_notebook_is_scored_question_by_question(root):
    mean = "def loss_fn(X, y, b):\n    return np.mean((y - X @ b) ** 2)"
    hang = starting_with("numerical_gradient", HANG)
    save(root / "submission/work.ipynb", work(loss_fn=mean, numerical_gradient=hang))
    assert start(root).wait() == 0
    results = read_valid(root)
    assert 20 <= results["score"] < 22
    for told in ("time limit", "Hint:", "own loss_fn", "It goes wrong on"):
        assert told in str(results["tests"])


def test_a_student_is_told_a_cause_that_would_hold_the_score(root):
    save(root / "submission/work.ipynb", work(loss_fn=starting_with("loss_fn", "import espresso")))
    assert start(root).wait() == 0
    assert "needs `espresso`" in read_valid(root)["output"]


def test_an_unreadable_notebook(root):
    (root / "submission/work.ipynb").write_text('{"cells": [')
    assert start(root).wait() == 0
    assert "cut off" in read_valid(root)["output"]


@pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope starts the grader as root.")
def test_without_landlock_another_user_keeps_the_student_out(root):
    attempts = f"""
        import os
        modes = {{"source/course/reference/descent.py": "r", "results/results.json": "w"}}
        for path, mode in modes.items():
            try:
                open(f"{root}/{{path}}", mode)
            except PermissionError:
                continue
            return None
        assert os.getuid() != 0 and os.listdir("/etc")
    """
    save(root / "submission/work.ipynb", work(loss_fn=starting_with("loss_fn", attempts)))
    assert start(root, BREWGRADE_NO_CONFINEMENT="1").wait() == 0
    assert read_valid(root)["score"] == 40


def test_our_own_fault_is_a_failed_run_and_no_zero(root):
    edit(
        root / "source/course/solutions" / DESCENT / "tests/loss_fn.py",
        "equals(5.0)",
        "equals(6.0)",
    )
    save(root / "submission/work.ipynb", work())
    assert start(root).wait() != 0
    assert not (root / "results/results.json").exists()
