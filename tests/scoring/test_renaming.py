import shlex

import pytest

from brewgrade.model import FileNote, Student
from tests.gradebook.synthetic import grades, mark, put, read_table, run


@pytest.fixture
def do(book, out):
    """Ada has a mark, an adjustment and a day's penalty, which leave her 8 of 10."""

    def do(line):
        return run(*shlex.split(line), "--out", out)

    put(book, Student("ada", "Ada Example"), gini=1)
    put(book, "bo", why="")
    book.put_files([FileNote("ada.pdf", "reported", "A PDF.", "ada", "splits")])
    mark(book, "ada", True, True)
    terms = '{"percent_per_day": 10, "days_late": {"ada": 1}}'
    book.put_policy(f'{{"assignments": {{"splits": {terms}}}}}')
    do("adjust --student ada --question gini --score 3 --reason Agreed")
    return do


def finals(out, assignment="splits"):
    return {key: row["final"] for key, row in read_table(out / assignment / "grades.csv").items()}


def test_all_that_was_decided_follows_a_new_name(book, out, do):
    do("rename --question gini --to impurity")
    do("rename --question why --to because")
    do("rename --student 'Ada Example' --to 101")
    (out / "splits/notes.txt").write_text("Mine.", encoding="utf-8")
    do("rename --assignment splits --to trees")
    assert finals(out, "trees") == {"101": "8", "bo": "8"}
    row = read_table(out / "trees/grades.csv")["101"]
    assert (row["impurity"], row["written:because"]) == ("3", "2")
    assert [each.name for each in book.result("trees", "bo").questions] == [
        "impurity",
        "best_split",
    ]
    assert read_table(out / "problems.csv")["ada.pdf"]["assignment"] == "trees"
    assert [path.name for path in (out / "splits").iterdir()] == ["notes.txt"]
    history = do("adjust --history").output
    assert "Renamed the student ada to 101" in history and "101: impurity set to 3" in history


def test_two_rows_of_one_person_can_be_joined(book, out, do):
    assert "Joined" in do("rename --student ada --to bo").output
    assert (list(grades(book)), book.aliases()) == (["bo"], {"ada": "bo"})
    assert grades(book)["bo"].scores["gini"] == 3


@pytest.mark.parametrize(
    ("what", "course"),
    [
        ("--student ada", {"bo": "80"}),
        ("--student ada --assignment splits", {"bo": "80"}),
        ("--question gini", {"ada": "90", "bo": "66.67"}),
        ("--question why", {"ada": "77.5", "bo": "100"}),
        ("--assignment splits", {}),
    ],
)
def test_what_is_removed_counts_no_longer_and_can_come_back(out, do, what, course):
    do(f"remove {what} --reason Mistaken")
    assert {key: row["total"] for key, row in read_table(out / "course.csv").items()} == course
    assert bool(read_table(out / "problems.csv")) == ("--question" in what)
    do(f"remove {what} --undo")
    assert finals(out) == {"ada": "8", "bo": "8"}
    assert "(Mistaken)" in do("adjust --history").output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rename --question gini --to why", "has a question named why"),
        ("rename --question giny --to x", "Did you mean 'gini'?"),
        ("rename --assignment splits --to ''", "Give the new name"),
        ("rename --to x", "Say what to rename"),
        ("remove --student ada --question gini", "not both"),
        ("remove --student ada --undo", "removed is: nothing"),
    ],
)
def test_a_bad_request_changes_nothing(out, do, line, message):
    assert message in do(line).stderr
    do("report")
    assert finals(out) == {"ada": "8", "bo": "8"}
