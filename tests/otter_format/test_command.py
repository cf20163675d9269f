"""`brewgrade grade --otter`, beside stock `otter run`."""

import json
import os
import subprocess
import sys

import pytest

from tests.kit import KERNEL_PATH, brewgrade, edit, grades, row_scores
from tests.otter_format.cafe import ANSWERS, FULL, SECRET, SETUP, altered, hand_in

MIXED = {"q1": "double = lambda x: x * x", "q2": "1 / 0\ntakings = 12", "q3": "tip = lambda b: 5"}
SCRIPT = "\n".join([SETUP, *ANSWERS.values()])


def stock_scores(archive, submission, folder):
    command = [sys.executable, "-m", "otter", "run", "-a", archive, "-o", folder, submission]
    subprocess.run(command, env=os.environ | KERNEL_PATH, check=True, capture_output=True)
    tests = json.loads((folder / "results.json").read_text())["tests"]
    return {test["name"]: test["score"] for test in tests if "score" in test}


def test_a_class_is_graded_as_otter_would_and_its_total_scaled(ok_zip, tmp_path):
    folder, out = tmp_path / "class", tmp_path / "out"
    hand_in(ok_zip, folder / "renamed (1).ipynb")
    mixed = hand_in(ok_zip, folder / "mixed" / "cafe.ipynb", **MIXED)
    edit(hand_in(ok_zip, folder / "other.ipynb"), '_name": "cafe"', '_name": "bakery"')
    (folder / "script.py").write_text(SCRIPT)

    def run(**config):
        archive = altered(ok_zip, tmp_path / "autograder.zip", **config)
        return brewgrade("grade", folder, "--otter", archive, "--out", out), grades(out, "cafe")

    _, rows = run()
    assert row_scores(rows["mixed"], FULL) == stock_scores(ok_zip, mixed, tmp_path)
    assert row_scores(rows["renamed (1)"], FULL) == row_scores(rows["script"], FULL) == FULL
    assert (rows["mixed"]["total"], rows["mixed"]["possible"]) == ("3", "7")
    assert (rows["other"]["status"], rows["other"]["total"]) == ("refused", "")
    page = (out / "cafe" / "feedback" / "mixed.html").read_text()
    assert "ZeroDivisionError" in page and SECRET not in page

    said, rows = run(points_possible=70)
    assert "0 graded now" in said and "Mean 56.7 of 70" in said
    assert [rows["mixed"][column] for column in ("total", "possible", "final")] == [
        "30",
        "70",
        "30",
    ]
    assert run(score_threshold=3 / 7)[1]["mixed"]["total"] == "7"
    rows = run(score_threshold=0.5, points_possible=2)[1]
    assert (rows["mixed"]["total"], rows["script"]["total"]) == ("0", "2")


def test_two_zips_of_one_file_name_never_replace_each_others_scores(ok_zip, tmp_path):
    notebook, out = hand_in(ok_zip, tmp_path / "class" / "ada.ipynb"), tmp_path / "out"
    other = {"files/prices.csv": "price\n1\n"}

    def run(entries, *options, fails=False):
        archive = altered(ok_zip, tmp_path / "autograder.zip", entries, assignment_name=None)
        said = brewgrade("grade", notebook, "--otter", archive, "--out", out, *options, fails=fails)
        return said, grades(out, "autograder")["ada"]["total"]

    assert run({})[1] == "7"
    said, total = run(other, fails=True)
    assert "--assignment autograder" in said and total == "7"
    assert run(other, "--assignment", "autograder")[1] == "6"
    assert "1 unchanged" in run(other)[0]


@pytest.mark.slow
def test_unconfined_notebooks_may_run_programs(ok_zip, tmp_path):
    answer = "!echo 12 > takings.txt\ntakings = int(open('takings.txt').read())"
    notebook = hand_in(ok_zip, tmp_path / "class" / "ada.ipynb", q2=answer)
    brewgrade("grade", notebook, "--otter", ok_zip, "--out", tmp_path / "out", "--unconfined")
    assert row_scores(grades(tmp_path / "out", "cafe")["ada"], FULL) == FULL


@pytest.mark.slow
@pytest.mark.parametrize(
    "answers",
    [
        {},
        MIXED,
        {"q1": "def double(x:", "q10": f"np.random.rand()\n{ANSWERS['q10']}"},
        {"q3": f"%%time\n{ANSWERS['q3']}\ntakings = 0", "q10": f"%%time\n{ANSWERS['q10']}"},
        {"q3": "takings = 0\ngrader.check('q2')\ngrader.check('q99')\ntip = lambda b: b // 10"},
    ],
)
def test_each_score_equals_otters(either_zip, tmp_path, answers):
    notebook = hand_in(either_zip, tmp_path / "class" / "cafe.ipynb", **answers)
    brewgrade(
        "grade", notebook, "--student", "ada", "--otter", either_zip, "--out", tmp_path / "out"
    )
    ours = row_scores(grades(tmp_path / "out", "cafe")["ada"], FULL)
    assert ours == stock_scores(either_zip, notebook, tmp_path)
