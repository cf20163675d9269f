import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade import sheets
from brewgrade.errors import UserError
from brewgrade.sheets import as_text, read_sheet

ROWS = (("007", "Example, Ada", ""), ("12", "Zoë Sample", "3,5"))


def sheet_of(folder, text):
    path = folder / "class.csv"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return read_sheet(path)


@pytest.mark.parametrize(
    "text",
    [
        'ID,Name,Quiz\n007,"Example, Ada",\n12,Zoë Sample,"3,5"\n',
        "\ufeffid;NAME;Quiz\r\n007;Example, Ada;\r\n12;Zoë Sample;3,5",
        "ID\tName\tQuiz\r007\tExample, Ada\r12\tZoë Sample\t3,5\r",
        "sep=;\nID;Name;Quiz\n\n;;\n007;Example, Ada;\n \n12;Zoë Sample;3,5\n;;\n",
        "Class list, autumn, week 3, all;;\nName:;ML;x\n\nID;Name;Quiz\n"
        "007;Example, Ada;\n12;Zoë Sample;3,5\n",
        'ID, Name, Quiz\n007, "Example, Ada" ,\n12 , Zoë Sample, "3,5"\n',
    ],
)
def test_however_it_was_saved_a_sheet_reads_the_same(tmp_path, text):
    sheet = sheet_of(tmp_path, text)
    assert (sheet.rows, sheet.columns("name"), sheet.columns("ID")) == (ROWS, [1], [0])


def test_a_header_in_another_language_is_found_below_a_title(tmp_path):
    sheet = sheet_of(tmp_path, "Liste;;\nNummer;Person;Note\n1;Ada;2\n2;Bob;3\n")
    assert sheet.header == ("Nummer", "Person", "Note")


def test_one_column_of_names_is_not_split_at_its_commas(tmp_path):
    sheet = sheet_of(tmp_path, "Class list\nName\nExample, Ada\nSample, Bob\n")
    assert sheet.rows == (("Example, Ada",), ("Sample, Bob",))


def test_only_the_given_cells_change(tmp_path):
    text = '\ufeffTitle\r\n\r\nID,A,B\r\n"1","",x \r\n,,\n2\r\n3,"a\nb",old'
    changed = sheet_of(tmp_path, text).with_cells(
        {(0, 1): "5", (1, 2): "7", (1, 1): "6", (2, 2): "8,5"}
    )
    assert (
        changed.decode() == '\ufeffTitle\r\n\r\nID,A,B\r\n"1","5",x \r\n,,\n2,6,7\r\n3,"a\nb","8,5"'
    )


@pytest.mark.parametrize(
    ("encoding", "mark", "name"),
    [
        ("cp1252", "", "João Conceição"),
        ("cp1251", "", "Мария Иванова"),
        ("utf-16-le", "\ufeff", "Zoë 王"),
        ("utf-16-be", "\ufeff", "Zoë 王"),
        ("utf-8", "", "é éé"),
    ],
)
def test_a_sheet_is_written_back_in_its_own_encoding(tmp_path, encoding, mark, name):
    text = f"{mark}ID\tName\tQuiz\r\n7\t{name}\t{{}}\r\n"
    sheet = sheet_of(tmp_path, text.format("").encode(encoding))
    assert sheet.rows == (("7", name, ""),)
    assert sheet.with_cells({(0, 2): "5"}) == text.format(5).encode(encoding)


def test_a_workbook_keeps_its_formulas_and_gets_numbers(tmp_path):
    rows = [("Autumn",), (), ("ID", "Name", "Quiz", "Twice"), ("007", "A\nB", None, "=2*C4")]
    workbook = openpyxl.Workbook()
    for row in (*rows, (), (12, "Zoë")):
        workbook.active.append(row)
    workbook.save(tmp_path / "class.xlsx")
    sheet = read_sheet(tmp_path / "class.xlsx")
    assert [row[:2] for row in sheet.rows] == [("007", "A\nB"), ("12", "Zoë")]
    filled = openpyxl.load_workbook(io.BytesIO(sheet.with_cells({(0, 2): "2,5", (1, 2): "EX"})))
    assert [filled.active[cell].value for cell in ("C4", "D4", "C6")] == [2.5, "=2*C4", "EX"]


CELLS = st.text('a1,;\t"\n é', max_size=5)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3), st.sampled_from(",;\t"), CELLS)
def test_it_agrees_with_the_csv_module(tmp_path_factory, pairs, delimiter, value):
    rows = [["ID", "Name", "Quiz"], *(["7", *pair] for pair in pairs)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    sheet = sheet_of(tmp_path_factory.getbasetemp(), text.getvalue())
    assert sheet.rows == tuple(tuple(cell.strip() for cell in row) for row in rows[1:])
    rows[1][2] = value
    changed = io.StringIO(sheet.with_cells({(0, 2): value}).decode(), newline="")
    assert list(csv.reader(changed, delimiter=delimiter)) == rows


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"\n,,\n", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64), "Save it again"),
        (b"PK\3\4 cut off", "Save it again"),
        (b'ID,Name\n1,"Ada\n2,Bob\n', "line 2"),
    ],
)
def test_a_bad_sheet_gets_a_clear_error(tmp_path, data, said):
    with pytest.raises(UserError, match=said):
        sheet_of(tmp_path, data)


def test_a_missing_or_huge_sheet_is_refused(tmp_path):
    with pytest.raises(UserError, match="No such file"):
        read_sheet(tmp_path / "nowhere.csv")
    with pytest.raises(UserError, match="limit"):
        sheet_of(tmp_path, b"," * (sheets.MAX_SHEET_MB * 2**20 + 1))


def test_a_formula_stays_text():
    for formula in "=1+1", "+1", "-1", "@SUM(A1)", "\t1", " =1":
        assert as_text(formula) == f"'{formula}"
    assert [as_text("Ada-1"), as_text("")] == ["Ada-1", ""]
