"""`brewgrade grade --nbgrader` on a platform's download, from the files to the pages."""

import shutil

from tests.kit import brewgrade, grades, row_scores
from tests.nbgrader_courses import tearoom
from tests.nbgrader_courses.tearoom import FULL, POTS, PRICES, SECRET, answered, blank, save


def test_a_canvas_class_is_graded_and_then_regraded_with_a_renamed_notebook(tmp_path):
    source, folder, out = tearoom.write_source(tmp_path), tmp_path / "canvas", tmp_path / "out"
    wrong = answered(POTS, pots="def pots(cups):\n    return cups // 4", why="YOUR ANSWER HERE")
    for name, cells in {
        "adaexample_11_501_pots.ipynb": wrong,
        "adaexample_11_502_prices.ipynb": answered(PRICES),
        "bosample_12_503_pots.ipynb": wrong,
        "bosample_12_504_pots-1.ipynb": answered(POTS),
        "bosample_12_505_Untitled.ipynb": answered(PRICES),
        "cysample_13_506_pots.ipynb": blank(POTS),
    }.items():
        save(folder / name, cells)
    brewgrade("grade", folder, "--nbgrader", source, "--out", out, "--jobs", "1")

    ada, bo, cy = grades(out, "tea").values()
    assert (row_scores(ada, FULL), row_scores(bo, FULL)) == (FULL | {"pots_test": 0}, FULL)
    assert (ada["written:why"], ada["pending"], bo["pending"]) == ("0", "2", "3")
    assert (bo["final_possible"], cy["status"]) == ("13", "untouched")
    page = (out / "tea" / "feedback" / f"{ada['student']}.html").read_text(encoding="utf-8")
    assert "hidden tests" in page
    assert not any(secret in page for secret in (SECRET, "round up", "someone gets no tea"))

    shutil.move(source / "prices.ipynb", source / "rates.ipynb")
    brewgrade("regrade", "--out", out, "--jobs", "1")
    assert [row["total"] for row in grades(out, "tea").values()] == ["7", "9", ""]


def test_an_unreadable_timestamp_is_held_under_a_late_penalty(tmp_path):
    source, folder, out = tearoom.write_source(tmp_path), tmp_path / "submitted", tmp_path / "out"
    for student, time in {"ada": "2027-03-02 09:00:00 UTC", "bo": "soon"}.items():
        save(folder / student / "tea" / "pots.ipynb", answered(POTS))
        (folder / student / "tea" / "timestamp.txt").write_text(time, encoding="utf-8")
    terms = 'timezone = "UTC"\n[assignments.tea]\ndue = 2027-03-01\npercent_per_day = 10\n'
    (policy := tmp_path / "policy.toml").write_text(terms, encoding="utf-8")
    brewgrade("grade", folder, "--nbgrader", source, "--out", out, "--policy", policy)
    ada, bo = grades(out, "tea").values()
    assert (ada["days_late"], ada["flags"]) == ("1", "")
    assert "no-submission-time" in bo["flags"]
