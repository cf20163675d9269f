import ast
import csv
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.model import Example, FileNote, QuestionResult, Status, Student
from brewgrade.reports import write_reports
from brewgrade.reports.output_files import file_names, write_file
from tests.gradebook.synthetic import SPLITS, mark, put, question, read_table, run


def outputs(out):
    paths = (path for path in out.rglob("*") if path.suffix in (".csv", ".html"))
    return {path.relative_to(out): path.read_bytes() for path in paths}


def test_grades_table(book, out):
    put(book, "marked", gini=3)
    mark(book, "marked", True, False)
    put(book, "pending")
    put(book, "zero", 0, 0, why="")
    put(book, "bare", 0, 0, why="", status=Status.UNTOUCHED, reason="The bare template.")
    put(book, "our-fault", QuestionResult("gini", None, reason="The test crashed."), why="")
    book.set_missing("splits", [Student("absent")])
    write_reports(book)
    lines = (out / "splits/grades.csv").read_text().splitlines()
    assert [",".join(line.split(",")[:12]) for line in lines] == [
        "student,status,gini,best_split,total,possible,written:why,pending,penalty,final,"
        "final_possible,reason",
        "absent,missing,,,,8,,0,,,10,Nothing was handed in.",
        "bare,untouched,,,,8,,0,,,10,The bare template.",
        "marked,graded,3,4,7,8,1.5,0,0,8.5,10,",
        "our-fault,graded,,4,,8,0,0,,,10,gini: The test crashed.",
        "pending,graded,4,4,8,8,,1,,,10,",
        "zero,graded,0,0,0,8,0,0,0,0,10,",
    ]


def test_a_formula_stays_text_in_every_table(book, out):
    put(book, Student("=1+1", "@name", platform_id="+1"), source="-a.ipynb", group="=A1")
    book.put_files([FileNote("=b.pdf", "reported", "=why", "=1+1"), FileNote("c", "graded")])
    write_reports(book)
    tables = {path.name: read_table(path) for path in out.rglob("*.csv")}
    assert {name: list(rows) for name, rows in tables.items()} == {
        "grades.csv": ["'=1+1"],
        "questions.csv": ["'=1+1"],
        "course.csv": ["'=1+1"],
        "problems.csv": ["'=b.pdf"],
        "files.csv": ["'=b.pdf", "c"],
    }
    cells = [cell for rows in tables.values() for row in rows.values() for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_course_table(book, out, tmp_path):
    book.put_assignment(replace(SPLITS, name="trees", written=()))
    for key in ("both", "excused", "absent"):
        put(book, key, why="")
    put(book, "pending")
    for key in ("both", "pending"):
        put(book, key, gini=0, assignment="trees")

    def totals(first_line):
        policy = tmp_path / "policy.toml"
        policy.write_text(f'{first_line}\n[assignments.trees]\nweight = 3\nexcused = ["excused"]')
        assert not run("report", "--out", out, "--policy", policy).stderr
        return {key: [*row.values()][2:7] for key, row in read_table(out / "course.csv").items()}

    assert totals("") == {
        "absent": ["80", "", "", "80", "trees"],
        "both": ["80", "50", "57.5", "57.5", ""],
        "excused": ["80", "EX", "80", "80", ""],
        "pending": ["", "50", "", "50", "splits"],
    }
    assert totals('zero_for = ["missing"]')["absent"] == ["80", "0", "20", "20", ""]
    rows = read_table(out / "course.csv")
    assert list(rows["pending"].items())[7:] == [
        ("code:splits", "100"),
        ("code:trees", "50"),
        ("code_so_far", "62.5"),
    ]
    assert [rows[key]["code:trees"] for key in ("excused", "absent")] == ["EX", ""]


def test_questions_table_holds_examples_that_are_python_and_no_formula(book, out):
    calls = {"ada": 'gini(["tea", "tea, iced"])', "bo": "-gini([1])", "cy": "x = [1]\ngini(x)"}
    for key, call in calls.items():
        put(book, key, question("gini", 1, mistake="=Squares", example=Example(call, "Not 0.")))
    write_reports(book)
    with (out / "splits/questions.csv").open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert header == ["student", "question", "score", "possible", "mistake", "example"]
    assert rows[:3] == [
        ["ada", "gini", "1", "4", "'=Squares", calls["ada"]],
        ["ada", "best_split", "4", "4", "", ""],
        ["ada", "why", "", "2", "", ""],
    ]
    for key, *_, example in rows[::3]:
        assert ast.dump(ast.parse(example)) == ast.dump(ast.parse(calls[key]))
        assert not example.startswith(tuple("=+-@"))


def test_writing_one_assignment_reads_no_result_of_another(book, out, monkeypatch):
    book.put_assignment(replace(SPLITS, name="trees", written=()))
    put(book, "ada")
    put(book, "ada", gini=0, assignment="trees")
    read, result = [], book.result
    monkeypatch.setattr(book, "result", lambda *entry: read.append(entry) or result(*entry))
    write_reports(book, ["splits"])
    assert read == [("splits", "ada")]
    assert read_table(out / "course.csv")["ada"]["trees"] == "50"


def test_the_order_of_grading_changes_no_byte(tmp_path, monkeypatch):
    students = [(f"s{number}", number % 5, number % 3) for number in range(12)]
    for folder, order in (("a", students), ("b", students[::-1])):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        with Gradebook.open(Path("results"), create=True) as book:
            book.put_assignment(SPLITS)
            for student in order:
                put(book, *student)
            write_reports(book)
    assert len(outputs(tmp_path / "a")) == 19
    assert outputs(tmp_path / "a") == outputs(tmp_path / "b")


def test_only_changed_files_are_replaced_and_only_our_pages_removed(book, out):
    put(book, "ada")
    put(book, "bo")
    book.set_missing("splits", [Student("dropped")])
    write_reports(book)
    feedback = out / "splits/feedback"
    (feedback / "my-notes.html").write_text("The instructor's own.")
    before = {path.stem: path.stat().st_ino for path in feedback.iterdir()}
    put(book, "bo", gini=1)
    book.set_missing("splits", [])
    write_reports(book)
    kept = {path.stem: path.stat().st_ino == before[path.stem] for path in feedback.iterdir()}
    assert kept == {"ada": True, "bo": False, "my-notes": True}


def test_a_failed_write_leaves_the_old_file(tmp_path):
    write_file(tmp_path / "grades.csv", b"old")
    (tmp_path / ".grades.csv.partial").mkdir()
    with pytest.raises(UserError, match=r"Cannot write .*grades\.csv"):
        write_file(tmp_path / "grades.csv", b"new")
    assert (tmp_path / "grades.csv").read_text() == "old"


def test_awkward_keys_get_their_own_page_inside_the_folder(book, out):
    ordinary = ["ada_1", "Zoë O'Sample (12)", "李", "a@example.org"]
    awkward = ["../../up", "a/b", "a_b", "a\\b", "Bo", "bo", "CON", ".", "é" * 300, "x\udcff", "\0"]
    for key in ordinary + awkward:
        put(book, key)
    write_reports(book)
    pages = {path.stem for path in (out / "splits/feedback").iterdir()}
    assert pages >= set(ordinary)
    assert len({page.casefold() for page in pages}) == len(ordinary + awkward)
    assert len(list(out.parent.rglob("*.html"))) == len(pages) + 2


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sets(st.text("aA/.~ _é\u0301e", max_size=3)))
def test_file_names_never_collide(keys):
    names = file_names(keys).values()
    assert len({name.casefold() for name in names}) == len(keys)
    assert not any("/" in name or name.startswith(".") for name in names)


def test_reporting_loads_no_heavy_library(book, out):
    put(book, "ada")
    command = [sys.executable, "-X", "importtime", "-m", "brewgrade", "report", "--out", out]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "jinja2" in imports
    assert not {"numpy", "pandas", "flask"} & set(imports)
