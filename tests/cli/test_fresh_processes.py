"""Grading as macOS and Windows must do it. This file runs on those systems too."""

from tests.kit import FULL, brewgrade, copy_course, grades, row_scores, save, starting_with, work

QUICK = "[limits]\ncase_seconds = 0.6\nquestion_seconds = 1\nstatement_seconds = 1\n"
PLOT = "%matplotlib inline\nplots.loss_curves({'Σ': [3, 2, 1]})\nDRAWN = True"


def failing_in(question, code):
    return work(**{question: starting_with(question, code)}), FULL | {question: 0}


def test_each_misbehaving_notebook_loses_only_what_it_must(tmp_path):
    students = {
        "hangs": failing_in("gradient_descent", "while True: pass"),
        "sleeps": failing_in("gradient_descent", "import time; time.sleep(600)"),
        "crashes": (work(after="import os; os._exit(3)"), FULL),
        "zoë": (work(after=PLOT, loss_fn=starting_with("loss_fn", "import pandas; DRAWN")), FULL),
    }
    for name, (attempt, _) in students.items():
        save(tmp_path / "class" / f"{name}.ipynb", attempt)
    settings = copy_course(tmp_path) / "solutions" / "course.toml"
    settings.write_text(settings.read_text(encoding="utf-8") + QUICK, encoding="utf-8")
    (temporary := tmp_path / "temporary").mkdir()
    env = {"BREWGRADE_FRESH_PROCESSES": "1", "TMPDIR": str(temporary), "PYTHONUTF8": "0"}

    assert "WSL2" in brewgrade("grade", "class", cwd=tmp_path, env=env, fails=True)
    brewgrade("grade", "class", "--unconfined", "--jobs", 2, cwd=tmp_path, env=env)
    found = {name: row_scores(row) for name, row in grades(tmp_path / "results").items()}
    assert found == {name: scores for name, (_, scores) in students.items()}
    assert not list(temporary.glob("brewgrade-*"))


def test_a_name_that_the_code_page_lacks_is_still_printed(tmp_path):
    said = brewgrade("init", "café", "--empty", cwd=tmp_path, env={"PYTHONIOENCODING": "cp932"})
    assert r"caf\xe9" in said
