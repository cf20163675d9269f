"""Several runs into one results folder: who is who, and which of their files counts."""

from dataclasses import replace
from pathlib import Path

import pytest

from brewgrade.gradebook import Gradebook, Mark
from brewgrade.model import Question
from tests.cli.term import ROSTER, everyone, grade, problems, rows, totals
from tests.gradebook.synthetic import add_mark, grades, run
from tests.intake.handins import (
    GOOD,
    OTHER,
    SPLITS,
    TREE,
    TREES,
    notebook,
    solved,
)

pytestmark = pytest.mark.usefixtures("grader")
ADA, BOB = "exampleada_LATE_101_9001_hw.ipynb", "samplebob_102_9002_hw.pdf"
WEEK_3 = {ADA: OTHER, BOB: "%PDF"}
WEEK_4 = {"exampleada_101_9101_hw.ipynb": TREE, "samplebob_102_9102_hw.ipynb": TREE}
THIRD = notebook(solved("def gini(y):\n    return 0.25"))


@pytest.mark.parametrize("key", ["101", "aex", "S1", "ada_example"])
@pytest.mark.parametrize("roster", [True, False])
def test_an_emailed_notebook_stands_in_for_the_upload(key, roster):
    grade("3.zip", WEEK_3)
    grade("4.zip", WEEK_4)
    grade("mail", {f"{key}.ipynb": GOOD}, roster=roster)
    assert totals() == {"101": "4", "102": "unreadable", "103": "missing"}
    assert everyone() == ["101", "102", "103"]
    assert [rows()["101"][each] for each in ("name", "id", "late")] == [
        "Example, Ada",
        "101",
        "yes",
    ]
    run("export", "--assignment", SPLITS.name, "--feedback-zip", "pages.zip")
    assert b"exampleada_LATE_101_9001_feedback.html" in Path("pages.zip").read_bytes()


@pytest.mark.parametrize("roster", [True, False])
def test_emailed_first_and_downloaded_later_is_one_person_who_loses_nothing(roster):
    grade("mail", {"bsa.ipynb": GOOD}, roster=roster)
    with Gradebook.open(Path("results")) as book:
        answer = grades(book, SPLITS.name)["bsa"].answers["why_pure"]
        add_mark(book, SPLITS.name, Mark("bsa", "why_pure", answer.fingerprint, "", {}, True))
    run("adjust", "--student", "bsa", "--question", "gini", "--score", 1, "--reason", "Copied")
    Path("policy.toml").write_text(f"[assignments.{SPLITS.name}]\ndays_late = {{ bsa = 2 }}")
    run("report", "--policy", "policy.toml")
    for _ in range(2):
        grade("3.zip", WEEK_3)
        assert totals() == {"101": "2", "102": "3", "ctr" if roster else "103": "missing"}
        assert (rows()["102"]["days_late"], problems()) == ("2", [])
        grade("mail")
    history = run("adjust", "--student", "102", "--history").output
    assert "102: why_pure marked" in history


def test_a_roster_given_late_joins_what_was_split():
    grade("3.zip", WEEK_3, roster=False)
    grade("mail", {"aex.ipynb": GOOD}, roster=False)
    assert "aex is 101" in grade("4.zip", WEEK_4)
    assert (totals()["101"], rows()["101"]["late"]) == ("4", "yes")
    grade("3.zip")
    assert (totals()["101"], everyone()) == ("4", ["101", "102", "103"])


def test_a_name_that_two_share_joins_neither():
    Path("roster.csv").write_text(ROSTER + '"Example, Ada",104,S4,aex2,A,\n')
    grade("3.zip", WEEK_3)
    assert "Not on the roster: ada_example" in grade("mail", {"ada_example.ipynb": GOOD})
    assert totals()["101"] == "2"


def test_a_newcomer_does_not_inherit_from_a_namesake_who_left():
    Path("roster.csv").write_text("Name,Username\nKim Lee,kim1\n")
    grade("first", {"kim1.ipynb": GOOD})
    Path("roster.csv").write_text("Name,Username\nKim Lee,kim2\n")
    grade("second", {"kim2.ipynb": OTHER})
    assert totals() == {"kim1": "4", "kim2": "2"}


def test_an_emailed_notebook_joins_a_moodle_student_and_makes_no_namesake():
    Path("roster.csv").write_text("Name,Username\nAda Example,aex\n")
    grade("4.zip", {"Ada Example_90_assignsubmission_file/hw.ipynb": TREE})
    grade("mail", {"aex.ipynb": OTHER})
    grade("3.zip", {"Ada Example_71_assignsubmission_file/hw.ipynb": GOOD})
    assert (totals(), everyone()) == ({"Ada Example": "4"}, ["Ada Example"])


def test_a_missing_student_keeps_her_key_whatever_the_others_are_called():
    roster = "Student ID,Email\n00123,ada@example.edu\n1004,di@example.edu\n"
    Path("roster.csv").write_text(roster)
    grade("3", {"00123.ipynb": GOOD})
    Path("roster.csv").write_text(roster.replace("00123", "123"))
    grade("4", {"ada.ipynb": TREE})
    grade("3")
    assert everyone() == ["00123", "1004"]
    grade("mail", {"di.ipynb": GOOD})
    assert totals() == {"00123": "4", "1004": "4"}


def test_a_replaced_file_stays_replaced_until_asked_for_but_a_new_upload_counts():
    assert "Files that need a look: 1" in grade("3.zip", WEEK_3)
    assert "need a look" not in grade("4.zip", WEEK_4)
    grade("mail", {"101.ipynb": GOOD, "102.ipynb": GOOD})
    assert problems() == []
    for name in ("3.zip", "3 (1).zip"):
        assert "gradebook has for 101, 102" in grade(name, WEEK_3)
        assert (totals(), problems()) == ({"101": "4", "102": "4", "103": "missing"}, [])
    grade("3.zip", {ADA: OTHER, "samplebob_102_9050_hw.ipynb": THIRD})
    grade("mail")
    assert (totals()["101"], totals()["102"]) == ("4", "2")
    grade("back", {ADA: OTHER}, "--replace")
    grade("mail")
    assert totals()["101"] == "2"


@pytest.mark.parametrize("wanted", ["ada_101_9999_draft.ipynb", "ada_101_10000_final.ipynb"])
def test_extracting_one_of_two_files_settles_them_until_a_third_comes(wanted):
    both = {"ada_101_9999_draft.ipynb": OTHER, "ada_101_10000_final.ipynb": OTHER + b" "}
    both[wanted] = GOOD
    grade("3.zip", both)
    assert "grade it alone" in rows()["101"]["reason"]
    grade("fix", {wanted: GOOD})
    grade("3.zip")
    assert (totals()["101"], problems()) == ("4", [])
    grade("3.zip", both | {"ada_101_10001_draft-1.ipynb": THIRD})
    assert totals()["101"] == "ambiguous"


def test_removing_a_second_file_brings_the_first_back():
    grade("class", {"aex/a.ipynb": GOOD})
    grade("class", {"aex/b.ipynb": OTHER})
    Path("class/aex/b.ipynb").unlink()
    grade("class")
    assert totals()["aex"] == "4"


def test_the_rosters_names_and_bare_ids_find_students():
    grade("3.zip", WEEK_3)
    terms = 'excused = [103]\ndays_late = { "Example, Ada" = 2 }'
    Path("policy.toml").write_text(f"[assignments.{SPLITS.name}]\n{terms}")
    assert not run("report", "--policy", "policy.toml").stderr
    run("adjust", "--student", "Sample, Bob", "--score", 3, "--reason", "On paper")
    ada, bob, cy = rows().values()
    assert (ada["days_late"], bob["final"], cy["excused"]) == ("2", "3", "yes")
    assert "102 (Sample, Bob)" in run("adjust", "--student", "zzz", "--history").stderr


@pytest.mark.parametrize(
    "added",
    [(Question("leaf_value", 2), Question("total", 1)), (Question("leaf_value", 8),)],
)
def test_a_late_arrival_brings_the_stored_class_up_to_date(grader, added):
    assert "Graded 2 of 2" in grade("4.zip", WEEK_4)
    grader.course = (SPLITS, replace(TREES, questions=added))
    assert "3 graded now" in grade("mail", {"ctr.ipynb": TREE})
    assert set(totals(TREES).values()) == {str(sum(question.points for question in added))}
    header = Path("results", TREES.name, "grades.csv").read_text().splitlines()[0].split(",")
    assert len(set(header)) == len(header)


def test_a_roster_with_only_a_header_is_refused():
    Path("roster.csv").write_text("Name,ID\n")
    assert "lists no students" in run("grade", "roster.csv", "--roster", "roster.csv").stderr
