from decimal import Decimal

import pytest

from brewgrade.model import Status, Student
from brewgrade.sheets import number
from tests.gradebook.synthetic import mark, put, run


@pytest.fixture
def export(out, tmp_path):
    def export(sheet, column, *options):
        source, target = tmp_path / "sheet.csv", tmp_path / "filled.csv"
        source.write_bytes(sheet.encode())
        files = ("--out", out, "--gradebook", source, "--to", target)
        result = run("export", *files, "--column", column, *options)
        assert source.read_bytes() == sheet.encode()
        assert target.exists() == (result.exit_code == 0)
        return target.read_bytes().decode() if target.exists() else None, result.output

    return export


def canvas(number):
    return Student(str(number), f"sample{number}", "canvas", str(number))


def test_only_settled_grades_are_filled_in_and_the_rest_are_listed(book, export, tmp_path):
    put(book, canvas(1), gini=3, late=True)
    mark(book, "1", True, False)
    put(book, canvas(2))
    put(book, canvas(3), status=Status.UNTOUCHED, why="")
    for each in (4, 5, 9):
        put(book, canvas(each), why="")
    (tmp_path / "policy.toml").write_text('[assignments.splits]\nexcused = ["4"]')
    sheet = (
        "Student;ID;Section;HW 1.1 (70);HW 11 (71)\n;;;Manual Posting;\nMögliche Punkte;;;25,00;5\n"
        "A;1;x;{};1,5\nB;2;x;{};\nC;3;x;7;\nD;4;x;{};\nE;5;x;EX;\nF;6;x;;\n"
    )
    filled, said = export(sheet.format(3, "", ""), "hw 1.1", "--policy", tmp_path / "policy.toml")
    assert filled == sheet.format("21,25", "", "EX")
    for remark in (
        "over a different grade: 1\n  1 (sample1): 3 -> 21,25",
        "with nothing deducted: 1\n  1 ",
        "pending (--autograded-only leaves those out): 1\n  2 ",
        "not graded (untouched): 1\n  3 ",
        "excused in the sheet: 1\n  5 ",
        "no submission is surely theirs: 1\n  6 (F)",
        "no row in the sheet is surely theirs: 1\n  9 ",
    ):
        assert remark in said
    filled, _ = export(sheet.format("", "", ""), "HW 1.1", "--autograded-only")
    assert filled == sheet.format("21,88", "25", "EX")


def test_a_translated_moodle_worksheet(book, export):
    put(book, Student("Ada Probe", "Ada Probe", "moodle", "31"), gini=3, why="")
    sheet = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in31,Ada Probe,Abgegeben,{},"15,00",-\n'
    )
    assert export(sheet.format(""), "Bewertung")[0] == sheet.format('"10,5"')


def test_a_sheet_that_states_no_maximum_needs_one(book, export):
    put(book, "ada", why="")
    assert "--maximum" in export("Username,HW\nada,\n", "HW")[1]
    assert export("Username,HW\nada,\n", "HW", "--maximum", 50)[0] == "Username,HW\nada,40\n"


@pytest.mark.parametrize(
    ("sheet", "column", "message"),
    [
        ("Username,Splits [Total Pts: 5 Score] |1\nada,", "Split", "Did you mean 'Splits'?"),
        ("Username,HW (1),HW (2)\nada,,", "HW", "'HW (1)' and 'HW (2)'"),
        ("Username,HW\nada,", "username", "says who a student is"),
        ("Username,HW [Total Pts: 5 Score] |1\nbo,", "HW", "No one in"),
        ("Username,HW [Total Pts: 5 Percentage] |1\nada,", "HW", "--maximum"),
        ("Student,ID,Section,Final\nPoints Possible,,,(read only)\nada,1,,", "Final", "--maximum"),
        ("", "HW", "is empty"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_explained(book, export, sheet, column, message):
    put(book, "ada", why="")
    filled, said = export(sheet, column)
    assert filled is None
    assert message in said


def test_neither_the_sheet_nor_the_gradebook_is_overwritten(book, out, tmp_path):
    sheet = tmp_path / "sheet.csv"
    for target in (sheet, book.path):
        result = run("export", "--out", out, "--gradebook", sheet, "--column", "HW", "--to", target)
        assert "would be overwritten" in result.stderr


@pytest.mark.parametrize(
    ("text", "value"),
    [("12.5", 12.5), ("12,50", 12.5), ("1,000", 1000), ("1,000.50", 1000.5), ("1.000,5", 1000.5)],
)
def test_numbers_as_platforms_write_them(text, value):
    assert number(text) == Decimal(value)
