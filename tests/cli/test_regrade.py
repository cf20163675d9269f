"""Grading again from the gradebook alone."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from brewgrade.gradebook import Gradebook
from tests.cli.term import ROSTER, grade, rows, totals
from tests.gradebook.synthetic import read_table, run
from tests.gradebook.test_migration import RELEASED
from tests.intake.handins import (
    GOOD,
    OTHER,
    SPLITS,
    TREES,
    WHY,
    edited,
    notebook,
    solved,
    text,
)

pytestmark = pytest.mark.usefixtures("grader")
CLASS = {"aex.ipynb": GOOD, "bsa.ipynb": OTHER, "ctr.ipynb": GOOD + b" "}


def regrade(*options):
    return run("regrade", "--unconfined", *options).output


def test_only_the_edited_question_runs_again_and_once_for_the_same_work(grader):
    grade("class", CLASS)
    shutil.rmtree("class")
    assert "0 graded now, 3 unchanged" in regrade()
    grader.edits, grader.jobs = {"gini": 0.5}, []
    assert "3 graded now" in regrade()
    assert [job.only for job in grader.jobs] == [("gini",), ("gini",)]
    assert totals() == {"aex": "3", "bsa": "1.5", "ctr": "3"}


def test_an_interrupted_regrade_exports_nothing_stale_and_then_lists_every_move(grader):
    grade("class", CLASS)
    grader.edits, grader.stop_after = {"gini": 0}, 1
    assert "Aborted" in regrade()
    run("export", "--gradebook", "roster.csv", "--column", "HW", "--to", "filled.csv")
    filled = ROSTER.replace("aex,A,", "aex,A,33.33").replace("ctr,A,", "ctr,A,33.33")
    assert Path("filled.csv").read_text() == filled
    grader.stop_after = None
    said = regrade()
    assert "1 graded now" in said and said.count("gini") == 3
    assert "moved" not in regrade()


def test_an_interrupted_run_does_not_leave_the_score_of_an_older_notebook(grader):
    grade("class", {"aex.ipynb": GOOD})
    grader.stop_after = 0
    grade("class", {"aex.ipynb": OTHER}, fails=True)
    run("report")
    assert totals()["aex"] == "out_of_date"
    grader.stop_after = None
    assert "aex: gini 2 -> 1" in regrade()


def test_a_written_question_that_is_added_is_found_in_the_stored_cells(grader):
    answered = edited(solved(), text(WHY.blank), text(f"{WHY.heading}\n\nOne class is left."))
    grader.course = (replace(SPLITS, written=()), TREES)
    grade("class", {"aex.ipynb": notebook(answered)})
    grader.course = (SPLITS, TREES)
    regrade()
    with Gradebook.open(Path("results")) as book:
        assert book.summary(SPLITS.name, "aex").submission.written[WHY.name] == "One class is left."
    assert rows()["aex"]["pending"] == "1"


def test_released_marks_survive_a_regrade_of_the_same_download(grader):
    Path("results").mkdir()
    with closing(sqlite3.connect("results/gradebook.sqlite")) as connection:
        connection.executescript((RELEASED / "gradebook.sql").read_text(encoding="utf-8"))
    with Gradebook.open(Path("results")) as book:
        grader.course = (book.assignment("bills"),)
    assert "grade the download again: bills, cafe" in regrade()
    shutil.copytree(RELEASED / "download", "download")
    assert "3 graded now" in grade("download", roster=False)
    then, now = read_table(RELEASED / "bills.csv"), read_table(Path("results/bills/grades.csv"))
    for column in ("written:why_multiply", "final"):
        assert [row[column] for row in now.values()] == [row[column] for row in then.values()]
