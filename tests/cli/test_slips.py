"""Slips of the instructor's that must not pass in silence."""

from pathlib import Path

import pytest

from tests.gradebook.synthetic import read_table, run
from tests.intake.handins import GOOD, OTHER, SPLITS, write

pytestmark = pytest.mark.usefixtures("grader")
LEGACY = [
    ("cp1250", "Jiří Dvořák"),
    ("cp1250", "Łucja Wiśniewska"),
    ("cp1254", "Ayşe Yıldız"),
    ("gbk", "王伟"),
    ("big5", "陳美玲"),
]


def keys():
    return set(read_table(Path("results", SPLITS.name, "grades.csv")))


@pytest.mark.parametrize(("encoding", "name"), LEGACY)
def test_a_garbled_name_never_makes_one_student_two(tmp_path, encoding, name):
    sheet = f"Name,HW\n{name},\nBo Sample,\n".encode(encoding)
    write(tmp_path, {f"in/{name}.ipynb": GOOD, "in/Bo Sample.ipynb": OTHER, "old.csv": sheet})
    said = run("grade", "in", "--roster", "old.csv")
    if said.exit_code == 0:  # The guess at the encoding was right.
        assert keys() == {name, "Bo Sample"}
        return
    assert "UTF-8" in said.stderr
    run("grade", "in")
    options = ("--gradebook", "old.csv", "--column", "HW", "--maximum", 4, "--to", "new.csv")
    assert "UTF-8" in run("export", *options).stderr and not Path("new.csv").exists()


def test_ids_join_whatever_became_of_the_names(tmp_path):
    sheet = "ID,Name,HW\n7,Jiří Dvořák,{}\n8,Zoë Absent,\n"
    write(tmp_path, {"in/7.ipynb": GOOD, "old.csv": sheet.format("").encode("cp1250")})
    assert "does not say its encoding" in run("grade", "in", "--roster", "old.csv").stderr
    assert keys() == {"7", "8"}
    options = ("--gradebook", "old.csv", "--column", "HW", "--maximum", 4, "--to", "new.csv")
    run("export", *options, "--autograded-only")
    assert Path("new.csv").read_bytes() == sheet.format(4).encode("cp1250")


def test_an_absent_student_is_not_taken_for_a_garbled_stranger(tmp_path):
    sheet = "Name\nJosé Absent\nBo Sample\n".encode("cp1252")
    write(tmp_path, {"in/Zoë Guest.ipynb": GOOD, "in/Bo Sample.ipynb": OTHER, "old.csv": sheet})
    run("grade", "in", "--roster", "old.csv")
    assert keys() == {"José Absent", "Zoë Guest", "Bo Sample"}


def test_a_lone_file_that_starts_a_new_student_says_so(tmp_path):
    names = ("in/101.ipynb", "in/102.ipynb", "solution.ipynb", "hw2.ipynb", "bsa.ipynb")
    write(tmp_path, dict.fromkeys(names, GOOD))
    assert "New to" not in run("grade", "in", "--roster", "roster.csv").output
    assert "New to" not in run("grade", "bsa.ipynb").output
    assert "--student" in run("grade", "hw2.ipynb").stderr
    assert "New to this course: solution." in run("grade", "solution.ipynb").output
    assert "New to this course: 110." in run("grade", "hw2.ipynb", "--student", "110").output


def test_a_regrade_that_finds_nothing_to_do_asks_for_a_build(tmp_path, grader):
    write(tmp_path, {"in/101.ipynb": GOOD})
    run("grade", "in", "--course", tmp_path)
    assert "brewgrade build" in run("regrade").output
    grader.edits["gini"] = 0.5
    assert "brewgrade build" not in run("regrade").output
