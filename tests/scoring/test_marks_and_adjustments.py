from dataclasses import replace
from decimal import Decimal

import pytest

from brewgrade.model import QuestionResult, RubricItem, Status, Student
from brewgrade.scoring.points import show
from tests.gradebook.synthetic import SPLITS, WHY, grades, mark, put, read_table, run

SHARE, FORMULA = WHY.rubric


def test_pending_is_never_zero_and_blank_is(book):
    for key, why in {"written": "Because.", "lost": None, "blank": ""}.items():
        put(book, key, why=why)
    assert {key: (grade.total, grade.final) for key, grade in grades(book).items()} == {
        "written": (8, None),
        "lost": (8, None),
        "blank": (8, 8),
    }


def test_a_mark_follows_its_answer_through_resubmissions(book):
    put(book, "ada", gini=1, why="It is  pure.")
    mark(book, "ada", True, False, comment="Nearly.")
    put(book, "ada", why="It is\npure.\n", basis={"submission": "second"})
    assert grades(book)["ada"].final == 9.5

    put(book, "ada", why="A new answer.")
    answer = grades(book)["ada"].answers["why"]
    assert (answer.score, answer.comment, answer.earlier.comment) == (None, "", "Nearly.")
    put(book, "ada", why="")
    assert grades(book)["ada"].flags == ["why was marked, and is blank in the resubmission."]
    put(book, "ada", why="It is pure.")
    assert grades(book)["ada"].final == 9.5


def test_a_mark_given_from_the_notebook_lasts_until_there_is_a_new_notebook(book):
    put(book, "ada", why=None)
    mark(book, "ada", True, True)
    put(book, "ada", why=None, basis={"submission": "first", "tests": "new"})
    assert grades(book)["ada"].final == 10
    put(book, "ada", why=None, basis={"submission": "second"})
    assert grades(book)["ada"].final is None


@pytest.mark.parametrize(
    ("rubric", "ticks", "score"),
    [
        ((FORMULA, SHARE), (False, True), 1.5),
        ((replace(SHARE, points=3), FORMULA), (True, False), 3),
        ((replace(SHARE, text="Says that one share is one"), FORMULA), (True, False), 1.5),
        ((FORMULA,), (False,), 0),
        ((SHARE, FORMULA, RubricItem("Gives an example", 1)), (True, False, False), 1.5),
        ((RubricItem("Gives an example", 1.5), FORMULA), (False, False), None),
    ],
)
def test_marks_after_a_rubric_edit(book, rubric, ticks, score):
    put(book, "ada")
    mark(book, "ada", True, False)
    book.put_assignment(replace(SPLITS, written=(replace(WHY, rubric=rubric),)))
    answer = grades(book)["ada"].answers["why"]
    assert (answer.ticks, answer.score) == (ticks, score)


def test_totals_are_sums_of_the_rounded_scores(book):
    put(book, "ada", QuestionResult("gini", 1.005), QuestionResult("best_split", 2.675), why="")
    grade = grades(book)["ada"]
    assert list(map(show, grade.scores.values())) == ["1.01", "2.68", "0"]
    assert grade.total == grade.final == Decimal("3.69")
    assert [show(value) for value in (0, 100, 0.1 + 0.2, None)] == ["0", "100", "0.3", ""]


def test_an_adjustment_survives_a_regrade_and_can_be_undone(book, out):
    def adjust(*arguments):
        result = run("adjust", "--out", out, "--student", "Ada Sample", *arguments)
        assert result.exit_code == 0, result.output
        return read_table(out / "splits/grades.csv")["17"], result.output

    put(book, Student("17", "Ada Sample"), gini=1, why="")
    row, _ = adjust("--question", "gini", "--score", 3.5, "--reason", "Doctor's note")
    assert (row["gini"], row["total"], row["adjusted"], row["flags"]) == ("3.5", "7.5", "gini", "")
    page = (out / "splits/feedback/17.html").read_text()
    assert "set this score by hand" in page
    assert "Doctor" not in page

    put(book, Student("17", "Ada Sample"), gini=4, why="")
    assert grades(book)["17"].total == 7.5
    assert "gone from 1 to 4" in grades(book)["17"].flags[0]

    row, _ = adjust("--question", "gini", "--undo", "--reason", "Resubmitted")
    assert (row["gini"], row["adjusted"]) == ("4", "")
    first, second = adjust("--history")[1].splitlines()
    assert first.endswith("17: gini set to 3.5, from 1 (Doctor's note)")
    assert second.endswith("17: gini back to 4 (Resubmitted)")


def test_a_final_score_can_be_given_to_ungraded_work(book, out):
    put(book, "ada", status=Status.UNREADABLE, why=None)
    run("adjust", "--out", out, "--student", "ada", "--score", 6, "--reason", "Read the PDF")
    row = read_table(out / "splits/grades.csv")["ada"]
    assert (row["status"], row["total"], row["final"]) == ("unreadable", "", "6")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--student adaa --score 1 --reason r", "Did you mean 'ada'?"),
        ("--student Twin --score 1 --reason r", "could be '1' or '2'"),
        ("--student ada --question giny --score 1 --reason r", "Did you mean 'gini'?"),
        ("--student ada --question gini --score 5 --reason r", "from 0 to 4, not 5"),
        ("--student ada --score nan --reason r", "from 0 to 10"),
        ("--student ada --score 1", "--reason"),
        ("--student ada --undo --reason r", "no adjustment"),
        ("--student ada --reason r", "Give one of"),
        ("--assignment split --history", "Did you mean 'splits'?"),
    ],
)
def test_a_bad_adjustment_is_refused(book, out, arguments, message):
    for student in ("ada", Student("1", "Twin"), Student("2", "Twin")):
        put(book, student)
    result = run("adjust", "--out", out, *arguments.split())
    assert result.exit_code != 0
    assert message in result.stderr
    assert book.adjustments("splits") == []
