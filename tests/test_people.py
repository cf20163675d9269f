import pytest

from brewgrade.class_list import platform_of
from brewgrade.errors import UserError
from brewgrade.intake.file_names import brightspace
from brewgrade.model import Student
from brewgrade.people import People
from brewgrade.sheets import read_sheet

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10\n"Example, Ada",101,102,aex,A,\n"Sample, Bob",102,0042,bsa,A,\n'
)
MOODLE = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung\n"
    "Teilnehmer/in71,Ada Example,a@example.edu,,,10\nTeilnehmer/in72,Bob Sample,b@example.edu,,,10"
)
BLACKBOARD = (
    '"Last Name","First Name","Username","Quiz [Total Pts: 10 Score] |12"\n'
    '"Example","Ada","aex",""\n"Sample","Bob","bsa",""\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Last Name,First Name,Quiz Points Grade,End-of-Line Indicator\n"
    "#001,Example,Ada,,#\n#55,Sample,Bob,,#\n"
)
GRADESCOPE = "Name,SID,Email\nAda Example,007,A@example.edu\nBob Sample,8,b@example.edu\n"


def match(sheet, students):
    return People(sheet).match(students)


@pytest.fixture
def sheet(tmp_path):
    def read(text):
        (tmp_path / "class.csv").write_text(text, encoding="utf-8")
        return read_sheet(tmp_path / "class.csv")

    return read


@pytest.mark.parametrize(
    ("text", "ada", "row", "bobs_key"),
    [
        (CANVAS, Student("101", "renamed", "canvas", "101"), 2, "102"),
        (MOODLE, Student("Ada", "Ada Example", "moodle", "71"), 0, "Bob Sample"),
        (BLACKBOARD, Student("AEX", "", "blackboard", "AEX"), 0, "bsa"),
        (BRIGHTSPACE, Student("Ada Example", "Ada Example", "brightspace", "55"), 0, "Bob Sample"),
        (GRADESCOPE, Student("a@example.edu", "", "gradescope"), 0, "b@example.edu"),
    ],
)
def test_each_platforms_gradebook(sheet, text, ada, row, bobs_key):
    assert platform_of(sheet(text)) == ada.platform
    found = match(sheet(text), [ada])
    assert (found.rows, found.unknown) == ({ada.key: row}, ())
    assert [student.key for student in found.absent.values()] == [bobs_key]


@pytest.mark.parametrize(
    ("key", "adas_key"),
    [("BSA", "aex"), ("0042", "102"), ("42", "102"), ("bob_sample", "Example, Ada")],
)
def test_a_plain_student_is_found_in_any_column(sheet, key, adas_key):
    found = match(sheet(CANVAS), [Student(key)])
    assert (found.rows, [s.key for s in found.absent.values()]) == ({key: 3}, [adas_key])


def test_a_key_that_fits_two_rows_fits_none(sheet):
    assert match(sheet(CANVAS), [Student("102")]).rows == {}


def test_an_id_that_should_join_is_not_replaced_by_a_name(sheet):
    namesake = Student("999", "exampleada", "canvas", "999")
    assert match(sheet(CANVAS), [namesake]).unknown == (namesake,)
    assert match(sheet("First name,Last name\nAda,Example\n"), [namesake]).rows == {"999": 0}


def test_moodles_participant_id_is_nobodys_student_number(sheet):
    ada = Student("Ada Example", "Ada Example", "moodle", "2")
    assert match(sheet("ID,Name\n1,Ada Example\n2,Bob Sample\n"), [ada]).rows == {ada.key: 0}


def test_canvas_with_names_in_two_columns(sheet):
    split = sheet("LastName,FirstName,ID,SIS Login ID,Section\n Possible,,,,\nProbe,Ada,7,ap,A\n")
    assert [(s.key, s.name) for s in People(split).everyone.values()] == [("7", "Ada Probe")]


def test_a_column_of_ids_counts_only_if_the_names_bear_it_out(sheet):
    names = ["probeada", "probebo", "probecy", "marrieddi"]
    students = [Student(str(n), name, "canvas", str(n)) for n, name in enumerate(names)]
    listed = "ID,Name\n{},Ada Probe\n{},Bo Probe\n{},Cy Probe\n{},Di Probe\n"
    assert match(sheet(listed.format(*"0123")), students).rows == {"0": 0, "1": 1, "2": 2, "3": 3}
    assert match(sheet(listed.format(*"3210")), students).rows == {"0": 0, "1": 1, "2": 2}


def test_a_student_number_is_not_canvass_id(sheet):
    ada = Student("a@example.edu", "Ada Example", "gradescope", "102")
    assert match(sheet(CANVAS), [ada]).rows == {ada.key: 2}


def test_a_student_number_in_a_brightspace_name_tells_namesakes_apart(sheet):
    kim = brightspace("1-9 - S2 - Kim Lee - 3 May, 2027 905 AM").student
    assert match(sheet("OrgDefinedId,Name\n#S1,Kim Lee\n#S2,Kim Lee\n"), [kim]).rows == {kim.key: 1}


def test_namesakes_are_never_matched(sheet):
    one, two = (Student(f"Kim Lee ({n})", "Kim Lee", "brightspace", n) for n in "12")
    assert match(sheet("Name\nKim Lee\n"), [one, two]).rows == {}
    found = match(sheet("Name,ID\nKim Lee,1\nKim Lee,2\n"), [one])
    assert (found.rows, found.missing) == ({}, {})
    assert len({student.key for student in found.absent.values()}) == 2


def test_ids_that_differ_in_their_zeros_stay_apart(sheet):
    found = match(sheet('ID\n7\n"=""007"""\n'), [Student("007"), Student("7"), Student("07")])
    assert found.rows == {"7": 0, "007": 1}


def test_names_match_without_accents_and_punctuation_but_not_in_part(sheet):
    students = [Student("zoe-oexample"), Student("Bob"), Student("=1+1")]
    found = match(sheet("Name\nZoë O'Example\nBob Sample\n'=1+1\n"), students)
    assert found.rows == {"zoe-oexample": 0, "=1+1": 2}


def test_someone_listed_twice_is_one_person(sheet):
    found = match(sheet("ID,Name,Lab\n1,Ada,A\n1,Ada,B\n"), [Student("1")])
    assert (found.rows, found.absent) == ({"1": 0}, {})


def test_a_sheet_that_names_nobody_is_refused(sheet):
    with pytest.raises(UserError, match="header row"):
        match(sheet("ada\nbob\n"), [])
