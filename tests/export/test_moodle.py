"""Teams and times come from Moodle's worksheet, whenever it is first seen."""

import csv
import io
import zipfile
from dataclasses import replace
from datetime import datetime

import pytest

from brewgrade.intake import read_class
from brewgrade.intake.file_names import moodle
from brewgrade.model import Student
from brewgrade.people import Identities, People
from brewgrade.sheets import read_sheet
from tests import kit
from tests.gradebook.synthetic import grades, put, read_table, run
from tests.intake.handins import COURSE, GOOD, OTHER, write, zipped

ENGLISH = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)",
    "Participant ",
    {1: "Monday, 1 March 2027, 9:00 AM", 3: "Wednesday, 3 March 2027, 9:00 AM"},
)
TURKISH = (
    "Tanımlayıcı,Tam ad,Durum,Grup,Not,En yüksek not,Değiştirilebilir,Gönderim,Notlandırma",
    "Katılımcı",
    {1: "1 Mart 2027, Pazartesi, 09:00", 3: "3 Mart 2027, Çarşamba, 09:00"},
)
# Each team's id is the number of a participant who is not in it.
PEOPLE = [
    (1, "Ada Probe", "Oak_1", 1),
    (2, "Bo Probe", "Oak_1", 1),
    (3, "Cy Probe", "Ash & Elm", 3),
    (4, "Di Probe", "Idle", None),
]
OAK, ASH = "Oak 1_4_assignsubmission_file", "Ash amp; Elm_1_assignsubmission_file"
POLICY = 'timezone = "Asia/Tokyo"\n[assignments.{}]\ndue = 2027-03-01\npercent_per_day = 10\n'
languages = pytest.mark.parametrize("language", [ENGLISH, TURKISH], ids=["English", "Turkish"])


def worksheet(folder, language=ENGLISH, without=(), people=PEOPLE):
    header, word, times = language
    rows = [header.split(",")] + [
        [f"{word}{number}", name, "Sent", team, "", "50.00", "Yes", times.get(day, "-"), "-"]
        for number, name, team, day in people
    ]
    text = io.StringIO()
    csv.writer(text).writerows([c for i, c in enumerate(row) if i not in without] for row in rows)
    return write(folder, {"worksheet.csv": text.getvalue()}) / "worksheet.csv"


def download(folder, files):
    return write(folder, {"moodle.zip": zipped(files)}) / "moodle.zip"


def export(out, sheet, *options, column="Grade"):
    target = sheet.with_name("filled.csv")
    said = run(
        "export", "--out", out, "--gradebook", sheet, "--column", column, "--to", target, *options
    ).output
    return [row[column] for row in read_table(target).values()] if target.exists() else None, said


def policy(folder, extra="", assignment="splits"):
    return write(folder, {"policy.toml": POLICY.format(assignment) + extra}) / "policy.toml"


@languages
@pytest.mark.parametrize("without", [(), (1,)], ids=["named", "blind"])
def test_each_member_gets_the_teams_work_and_time(tmp_path, language, without):
    path = download(tmp_path, {f"{OAK}/hw.ipynb": GOOD, f"{ASH}/hw.ipynb": OTHER})
    people = People(read_sheet(worksheet(tmp_path, language, without)))
    teams = read_class(path, COURSE).submissions
    intake = read_class(path, COURSE, identities=Identities(stored=teams), worksheet=people)
    found = [(s.student.platform_id, s.group, s.submitted_at.day) for s in intake.submissions]
    assert found == [("1", "Oak_1", 1), ("2", "Oak_1", 1), ("3", "Ash & Elm", 3)]
    assert sorted(map(len, intake.successors.values())) == [1, 2]
    # The worksheet need not be given again.
    assert (
        read_class(path, COURSE, identities=Identities(stored=intake.submissions)).submissions
        == intake.submissions
    )


def test_a_new_upload_does_not_inherit_the_old_ones_time(tmp_path):
    people = People(read_sheet(worksheet(tmp_path)))
    first = read_class(download(tmp_path, {f"{OAK}/hw.ipynb": GOOD}), COURSE, worksheet=people)
    again = download(tmp_path, {f"{OAK}/hw.ipynb": OTHER})
    members = read_class(again, COURSE, identities=Identities(stored=first.submissions)).submissions
    assert [(s.student.key, s.submitted_at) for s in members] == [
        ("Ada Probe", None),
        ("Bo Probe", None),
    ]


@languages
def test_an_absent_student_of_a_blind_worksheet_has_their_number(tmp_path, language):
    word = language[1].strip()
    people = People(read_sheet(worksheet(tmp_path, language, without=(1, 3))))
    present = [moodle(f"{word}_{n}_assignsubmission_file").student for n in (1, 2, 3)]
    assert [student.key for student in people.match(present).absent.values()] == [f"{word} (4)"]


@languages
def test_teams_graded_without_the_worksheet_reach_their_members(book, out, tmp_path, language):
    put(book, moodle(OAK).student, why="")
    put(book, moodle(ASH).student, gini=2, why="")
    sheet, column = worksheet(tmp_path, language), language[0].split(",")[4]
    filled, said = export(out, sheet, "--policy", policy(tmp_path), column=column)
    assert filled == ["40", "40", "20", ""]
    assert "fresh worksheet" in said and "before the feedback zip" in said
    assert [grade.days_late for grade in grades(book).values()] == [2, 0]


@languages
def test_a_team_that_the_worksheet_lacks_reaches_nobody(book, out, tmp_path, language):
    put(book, moodle("Renamed_1_assignsubmission_file").student, why="")
    filled, said = export(out, worksheet(tmp_path, language), column=language[0].split(",")[4])
    assert filled is None and "No one in" in said


def test_a_members_extension_is_not_passed_over(book, out, tmp_path):
    put(book, moodle(ASH).student, why="")
    terms = policy(tmp_path, 'extensions = { "Cy Probe" = 2027-03-09 }')
    filled, said = export(out, worksheet(tmp_path), "--policy", terms)
    assert filled is None and "--roster" in said


def test_work_that_was_handed_in_again_is_left_alone(book, out, tmp_path):
    for folder in "Ada Probe_1", "Cy Probe_3":
        student = moodle(f"{folder}_assignsubmission_file").student
        put(book, student, why="", submitted_at=datetime(2027, 3, 1, 9))
    filled, said = export(out, worksheet(tmp_path, without=(3,)))
    assert filled == ["40", "", "", ""] and "handed in since" in said


@pytest.mark.parametrize("is_worksheet", [True, False])
def test_someone_who_only_seems_missing_gets_no_zero(book, out, tmp_path, is_worksheet):
    put(book, moodle("Di Probe_4_assignsubmission_file").student, why="")
    put(book, moodle(OAK).student, why="")
    book.set_missing("splits", [Student("Cy Probe", "Cy Probe", "moodle")])
    sheet = worksheet(tmp_path, without=() if is_worksheet else (0,), people=PEOPLE[2:])
    terms = write(tmp_path, {"zero.toml": 'zero_for = ["missing"]'}) / "zero.toml"
    assert export(out, sheet, "--policy", terms, "--maximum", 50)[0] == ["", "40"]


def test_a_held_grade_is_left_alone_with_its_cause(book, out, tmp_path):
    put(book, moodle("Di Probe_4_assignsubmission_file").student, why="")
    filled, said = export(out, worksheet(tmp_path, without=(3,)), "--policy", policy(tmp_path))
    assert filled == [""] * 4 and "held for no-submission-time" in said


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_policy_as_notepad_saves_it(book, out, tmp_path, encoding):
    for folder in "Zoë Probe_1", "Bo Probe_2":
        put(book, moodle(f"{folder}_assignsubmission_file").student, why="")
    sheet = worksheet(tmp_path, without=(3,), people=[(1, "Zoë Probe", "", 1), PEOPLE[1]])
    text = '[assignments.splits]\r\nexcused = ["Zoë Probe"]\r\n'
    terms = write(tmp_path, {"policy.toml": text.encode(encoding)}) / "policy.toml"
    assert export(out, sheet, "--policy", terms)[0] == ["", "40"]


def test_a_name_that_the_sheets_encoding_lost_still_matches(book, out, tmp_path):
    put(book, moodle("伟 王_7_assignsubmission_file").student, why="")
    assert export(out, worksheet(tmp_path, without=(3,), people=[(7, "? ?", "", 1)]))[0] == ["40"]


def test_a_teams_page_names_no_member_and_shows_no_members_own_grade(book, out, tmp_path):
    for name, folder, gini in ("Ada", OAK, 4), ("Bo", OAK, 4), ("Cy", ASH, 4), ("Di", ASH, 1):
        member = replace(moodle(folder).student, key=name, name=name)
        put(book, member, gini=gini, why="", group=folder[:3])
    said = run("export", "--out", out, "--feedback-zip", tmp_path / "pages.zip").output
    with zipfile.ZipFile(tmp_path / "pages.zip") as pages:
        assert pages.namelist() == [f"{OAK}/feedback.html"]
        assert b"Ada" not in pages.read(f"{OAK}/feedback.html")
    assert "Left out Ash" in said


def test_the_feedback_zip_never_replaces_the_download(book, out, tmp_path):
    put(book, "ada", why="")
    path = download(tmp_path, {"ada.ipynb": GOOD})
    before = path.read_bytes()
    assert run("export", "--out", out, "--feedback-zip", path).exit_code
    assert path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize("rosters", [[True], [False], [False, True], [True, False]])
def test_from_a_team_download_to_its_worksheet(tmp_path, out, rosters):
    work = kit.save(tmp_path / "work", kit.work()).read_bytes()
    path = download(tmp_path, {f"{OAK}/hw.ipynb": work, f"{ASH}/hw.ipynb": work})
    sheet, terms = worksheet(tmp_path), policy(tmp_path, assignment=kit.DESCENT)
    for has_roster in rosters:
        roster = ("--roster", sheet) * has_roster
        kit.brewgrade("grade", path, "--out", out, "--jobs", 1, "--policy", terms, *roster)
    assert export(out, sheet, "--autograded-only")[0] == ["50", "50", "40", ""]
    assert len(read_table(out / kit.DESCENT / "grades.csv")) == (4 if any(rosters) else 2)
