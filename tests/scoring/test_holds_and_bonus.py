import shlex
from datetime import datetime

import pytest

from brewgrade.model import Hold, Student
from brewgrade.scoring.grades import ClassGrades
from tests.gradebook.synthetic import SPLITS, grades, mark, put, question, read_table, run

LIBRARY = Hold("missing-library:beans", "It imports beans, which we lack.", "Install beans.")
PYTHON = Hold("python-version", "It was written for a newer Python.")
LATE_RULES = """timezone = "UTC"
[assignments.splits]
due = 2027-03-01
percent_per_day = 10
extensions = { ada = 2027-03-08 }
"""


def held(book, student, hold, passed=1):
    put(book, student, gini=question("gini", passed, hold=hold), why="")


def use(out, policy):
    (out.parent / "policy.toml").write_text(policy, encoding="utf-8")
    return run("report", "--out", out, "--policy", out.parent / "policy.toml")


def finals(out):
    run("report", "--out", out)
    return {key: row["final"] for key, row in read_table(out / "splits/grades.csv").items()}


def test_one_command_accepts_the_scores_of_one_cause(book, out):
    for student, hold in {"ada": LIBRARY, "bo": LIBRARY, "cy": PYTHON, "di": None}.items():
        held(book, student, hold)
    assert finals(out) == {"ada": "", "bo": "", "cy": "", "di": "5"}
    assert LIBRARY.cause in read_table(out / "splits/grades.csv")["ada"]["flags"]
    listed = run("accept", "--out", out).output
    assert "missing-library:beans: ada, bo" in listed and "Install beans." in listed
    assert "Did you mean" in run("accept", "missing-library:bean", "--out", out).stderr

    largest = ClassGrades(book, SPLITS).held[0]
    assert "accepted: 2" in run(*shlex.split(largest.command)[1:]).output
    assert finals(out) == {"ada": "5", "bo": "5", "cy": "", "di": "5"}
    assert not grades(book)["ada"].flags and not grades(book)["ada"].adjustments
    assert "bo: gini accepted" in run("adjust", "--out", out, "--history").output

    held(book, "ada", LIBRARY)
    held(book, "bo", LIBRARY, passed=0)  # Nobody has accepted this score.
    assert finals(out) == {"ada": "5", "bo": "", "cy": "", "di": "5"}


def test_export_leaves_a_held_score_alone(book, out, tmp_path):
    held(book, "ada", LIBRARY)
    held(book, "bo", None)
    (sheet := tmp_path / "sheet.csv").write_text("Username,HW\nada,7\nbo,\n", encoding="utf-8")
    options = ("--gradebook", sheet, "--column", "HW", "--maximum", 8, "--autograded-only")
    run("export", "--out", out, *options, "--to", tmp_path / "filled.csv")
    assert (tmp_path / "filled.csv").read_text(encoding="utf-8") == "Username,HW\nada,7\nbo,5\n"


@pytest.mark.parametrize(("options", "final"), [(("--question", "gini"), "7"), ((), "3")])
def test_an_adjustment_settles_a_hold(book, out, options, final):
    held(book, "ada", LIBRARY)
    run("adjust", "--out", out, "--student", "ada", "--score", 3, "--reason", "Read it", *options)
    assert finals(out) == {"ada": final}


def test_a_penalty_is_not_skipped_for_want_of_a_time(book, out):
    put(book, Student("ada", platform="moodle"), why="", submitted_at=datetime(2027, 3, 8, 9))
    put(book, Student("bo", platform="moodle"), why="")
    use(out, LATE_RULES)
    assert finals(out) == {"ada": "8", "bo": ""}
    run("accept", "no-submission-time", "--out", out)
    assert finals(out) == {"ada": "8", "bo": "8"}


def test_a_late_mark_without_its_days_is_held_under_a_penalty(book, out):
    for student in ("bo", "cy", "di"):
        put(book, Student(student, platform="canvas"), why="", late=student != "di")
    assert finals(out) == {"bo": "8", "cy": "8", "di": "8"}
    for policy in (LATE_RULES, "[late]\npercent_per_day = 10"):
        use(out, policy)
        assert finals(out) == {"bo": "", "cy": "", "di": "8"}
    use(out, LATE_RULES + "days_late = { bo = 2 }")
    run("accept", "marked-late", "--out", out)
    assert finals(out) == {"bo": "6", "cy": "8", "di": "8"}
    assert "nothing deducted" in grades(book)["cy"].flags[0]


def test_an_extension_answers_the_platforms_late_mark(book, out):
    for student in ("ada", "bo"):
        put(book, Student(student, platform="canvas"), late=True)
    use(out, LATE_RULES)
    assert [bool(grade.flags) for grade in grades(book).values()] == [False, True]


def test_a_score_above_the_maximum_must_be_meant(book, out):
    put(book, "ada", why="")
    adjust = ("adjust", "--out", out, "--student", "ada", "--score", 12, "--reason", "Prize")
    assert "--bonus" in run(*adjust).stderr
    run(*adjust, "--bonus", "--comment", "Best plot of the week")
    assert finals(out) == {"ada": "12"}
    assert read_table(out / "course.csv")["ada"]["total"] == "120"
    assert grades(book)["ada"].adjustments[""].comment == "Best plot of the week"


def test_extra_credit_adds_to_the_score_and_not_to_what_is_possible(book, out):
    put(book, "ada", best_split=3)
    book.put_policy('{"assignments": {"splits": {"extra_credit": ["best_split", "gin"]}}}')
    assert (grades(book)["ada"].total, grades(book)["ada"].possible) == (7, 4)
    mark(book, "ada", True, True)
    assert "Did you mean 'gini'?" in run("report", "--out", out).stderr
    row = read_table(out / "splits/grades.csv")["ada"]
    assert [row[each] for each in ("total", "possible", "final", "final_possible")] == [*"7496"]
