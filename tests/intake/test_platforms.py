from dataclasses import replace
from datetime import UTC, datetime

import pytest

from brewgrade.errors import UserError
from brewgrade.intake import is_earlier_attempt, read_class
from brewgrade.model import Status, Student
from brewgrade.people import Identities, read_roster
from tests.intake.handins import (
    ANSWER,
    BARE,
    COURSE,
    GOOD,
    OTHER,
    TREE,
    fates,
    notebook,
    read,
    read_one,
    solved,
    statuses,
    write,
    zipped,
)

CANVAS = {
    "exampleada_101_9001_hw.ipynb": GOOD,
    "samplebob_LATE_102_9002_hw-1.ipynb": OTHER,
    "trialcy_103_text.html": "<p>Sorry</p>",
}
GRADESCOPE = """\
---
submission_11:
  :submitters:
  - :name: Ada Example
    :sid: 007
    :email: Ada@example.edu
  - :name: Bob Sample
    :sid:
    :email: bob@example.edu
  :created_at: 2026-09-20 15:35:00.500000000 -07:00
  :history:
  - :id: 10
submission_12:
  :submitters:
  - :name: Cy Trial
    :sid: '8'
  :created_at: 2026-09-21 01:00:00.000000000 Z
"""


def download(tmp_path, files, **options):
    return read_class(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip", COURSE, **options)


def test_canvas(tmp_path):
    ada, bob, cy = download(tmp_path, CANVAS).submissions
    assert ada.student == Student("101", "exampleada", "canvas", "101", "exampleada_101_9001")
    assert (ada.late, ada.attempt, ada.submitted_at) == (False, 1, None)
    assert (bob.student.key, bob.late, bob.attempt) == ("102", True, 2)
    assert (cy.student.key, cy.status) == ("103", Status.UNREADABLE)


@pytest.mark.parametrize(
    "files",
    [
        CANVAS,
        {"download.zip": zipped(CANVAS)},
        {"download.zip": zipped({f"export/{name}": data for name, data in CANVAS.items()})},
        {f"week 3/{name}": data for name, data in CANVAS.items()},
    ],
)
def test_a_download_is_found_inside_a_folder_beside_an_emailed_notebook(tmp_path, files):
    found = statuses(read(tmp_path, {**files, "dee.ipynb": GOOD}))
    assert found == {"101": "work", "102": "work", "103": Status.UNREADABLE, "dee": "work"}


def test_canvas_repeats_are_versions_of_one_file(tmp_path):
    uses_helper = notebook(solved("from mine import gini"))
    files = {
        "ada_101_9001_hw.ipynb": OTHER,
        "ada_101_9002_mine.py": "old = 1",
        "ada_101_10001_hw-1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed.ipynb": uses_helper,
        "ada_101_10002_mine-1.py": ANSWER,
        "bob_102_9003_draft.ipynb": OTHER,
        "bob_102_9004_final.ipynb": GOOD,
        "cy_103_9005_hw.ipynb": uses_helper,
    }
    ada, bob, cy = download(tmp_path, files).submissions
    assert ada.work.files == {"mine.py": ANSWER.encode()}
    assert (bob.status, cy.work.files) == (Status.AMBIGUOUS, {})


@pytest.mark.parametrize(
    "stems",
    [
        ["ada_2026_10_20_hw", "bob_2026_10_21_hw"],
        ["ps_1_20417_final", "ps_1_20418_final"],
        ["cs_101_20417_final", "cs_101_20418_final", "cs_101_20419_final"],
        ["ada_101_3_hw", "bob_101_3_hw"],
        ["ada", "bob", "cy_101_3_hw"],
    ],
)
def test_plain_names_with_numbers_are_not_taken_for_canvas(tmp_path, stems):
    intake = read(tmp_path, {f"{stem}.ipynb": GOOD for stem in stems})
    assert statuses(intake) == dict.fromkeys(stems, "work")


def test_names_inside_a_students_zip_name_nobody(tmp_path):
    forged = zipped({"ada_101_9999_hw.ipynb": OTHER, "cy_103_9998_hw.ipynb": OTHER})
    files = {"ada_101_9001_hw.ipynb": GOOD, "bob_102_9002_hw.zip": forged}
    ada, bob = download(tmp_path, files).submissions
    assert (ada.work.cells, bob.work.cells != solved()) == (solved(), True)


@pytest.mark.parametrize("joint", ["file_/", "file/", "file_"])
def test_moodle(tmp_path, joint):
    files = {
        f"Zoë O'Example_71_assignsubmission_{joint}hw.ipynb": GOOD,
        f"Bob Sample_72_assignsubmission_{joint}hw.ipynb": GOOD,
        f"Bob Sample_73_assignsubmission_{joint}hw.ipynb": OTHER,
    }
    intake = download(tmp_path, files)
    keys = ["Bob Sample (72)", "Bob Sample (73)", "Zoë O'Example"]
    assert list(statuses(intake)) == [note.student for note in intake.files] == keys
    zoe = intake.submissions[2].student
    assert zoe.platform_id == "71"
    assert zoe.upload_name == f"Zoë O'Example_71_assignsubmission_{joint.rstrip('/')}"


def test_a_moodle_key_outlasts_assignments_and_namesakes(tmp_path):
    def keys(stored, **notebooks):
        files = {f"Bob Sample{n}_assignsubmission_file/hw.ipynb": d for n, d in notebooks.items()}
        return list(statuses(download(tmp_path, files, identities=Identities(stored=stored))))

    first = download(tmp_path, {"Bob Sample_72_assignsubmission_file/hw.ipynb": GOOD}).submissions
    assert keys(first, _90=TREE) == ["Bob Sample"]
    assert keys(first, _73=OTHER) == ["Bob Sample (73)"]
    assert keys(first, _72=GOOD, _73=OTHER) == ["Bob Sample", "Bob Sample (73)"]


@pytest.mark.parametrize("with_receipts", [True, False])
def test_blackboard(tmp_path, with_receipts):
    files = {
        "Week_3_ada_ex_attempt_2026-09-19-08-00-00_hw.ipynb": OTHER,
        "Week_3_ada_ex_attempt_2026-09-20-22-35-07_final.ipynb": GOOD,
        "Week_3_ada_ex_attempt_2026-09-21-08-00-00_hw.ipynb": BARE,
        "Week_3_bob_ex_attempt_2026-09-19-08-00-00_hw.ipynb": GOOD,
    }
    if with_receipts:
        files["Week_3_ada_ex_attempt_2026-09-20-22-35-07.txt"] = "Name: Ada Example (ada_ex)\r\n"
    intake = download(tmp_path, files)
    ada, bob = intake.submissions
    assert (ada.student.key, bob.student.platform_id) == ("ada_ex", "bob_ex")
    assert ada.student.name == ("Ada Example" if with_receipts else "")
    assert (ada.submitted_at, ada.attempt) == (datetime(2026, 9, 20, 22, 35, 7), 2)
    assert ada.work.cells == solved()
    assert len(intake.files) == len(files)
    assert "reported" not in fates(intake).values()


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(tmp_path, joint):
    files = {
        f"55-900 - Ada Example - Sep 20, 2026 935 PM{joint}hw.ipynb": OTHER,
        f"55-900 - Ada Example - Sep 20, 2026 1035 PM{joint}hw.ipynb": GOOD,
        f"55-900 - Ada Example - Sep 21, 2026 1205 AM{joint}notes.pdf": "%PDF",
        f"56-900 - Bob Sample-Jones - Sep 9, 2026 100 PM{joint}hw.ipynb": GOOD,
        f"56-900 - Bob Sample-Jones - Sep 10, 2026 100 PM{joint}hw.ipynb": GOOD[:-9],
        "index.html": "<html>",
    }
    intake = download(tmp_path, files)
    ada, bob = intake.submissions
    assert (ada.student.key, ada.attempt, ada.work.cells) == ("Ada Example", 2, solved())
    assert ada.submitted_at == datetime(2026, 9, 20, 22, 35)
    assert (bob.student.key, bob.status) == ("Bob Sample-Jones", Status.UNREADABLE)
    assert "earlier attempt can be read" in bob.reason
    assert set(fates(intake)) == set(files)


def test_gradescope(tmp_path):
    files = {
        "assignment_5_export/submission_metadata.yml": GRADESCOPE,
        "assignment_5_export/submission_11/hw.ipynb": GOOD,
        "assignment_5_export/submission_12/hw.ipynb": OTHER,
    }
    intake = download(tmp_path, files)
    cy, ada, bob = intake.submissions
    assert (ada.student.key, ada.student.platform_id) == ("ada@example.edu", "007")
    assert ada.submitted_at == datetime(2026, 9, 20, 22, 35, 0, 500_000, UTC)
    assert (ada.attempt, ada.group, ada.work) == (2, bob.group, bob.work)
    assert (bob.group, cy.group, cy.student.key) == ("submission_11", "", "8")
    assert [n.student for n in intake.files] == ["ada@example.edu, bob@example.edu", "8", ""]


def test_a_damaged_gradescope_record_stops_the_run(tmp_path):
    with pytest.raises(UserError, match="Export the submissions again"):
        download(tmp_path, {"submission_metadata.yml": "a: [", "submission_11/hw.ipynb": GOOD})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ada_101_9001_hw.ipynb", "ada_LATE_101_10001_hw-1.ipynb"),
        ("W_ada_attempt_2026-09-19-08-00-00_a.ipynb", "W_ada_attempt_2026-09-20-07-00-00_a.ipynb"),
    ],
)
def test_an_earlier_attempt_displaces_no_later_one(tmp_path, old, new):
    earlier, later = read_one(tmp_path / "a", {old: OTHER}), read_one(tmp_path / "b", {new: GOOD})
    assert is_earlier_attempt(stored=later, new=earlier)
    assert not is_earlier_attempt(stored=earlier, new=later)
    assert not is_earlier_attempt(stored=later, new=later)
    assert not is_earlier_attempt(stored=replace(later, status=Status.MISSING), new=earlier)


def test_last_weeks_notebook_sent_by_mistake_displaces_nothing(tmp_path):
    real = read_one(tmp_path / "a", {"s1_101_9001_hw.ipynb": GOOD})
    files = {f"s{n}_10{n}_990{n}_hw.ipynb": GOOD if n == 1 else TREE for n in range(1, 6)}
    mistaken = read(tmp_path / "b", files).submissions[0]
    assert mistaken.assignment == real.assignment
    assert is_earlier_attempt(stored=real, new=mistaken)
    assert not is_earlier_attempt(stored=mistaken, new=real)


def test_a_roster_finds_the_missing_and_the_unknown(tmp_path):
    students = [s.student for s in download(tmp_path, CANVAS).submissions]
    sheet = 'Student,ID,Section\n Points Possible,,\n"Example, Ada",101,A\nBob,102,A\nDee,104,A\n'
    check = read_roster(write(tmp_path, {"class.csv": sheet}) / "class.csv").check(students)
    assert list(check.missing.values()) == [Student("104", "Dee", "canvas", "104")]
    assert [student.key for student in check.unknown] == ["103"]


def test_a_namesake_of_someone_who_handed_in_is_not_called_missing(tmp_path):
    student = Student("Bob Sample", "Bob Sample", "brightspace")
    sheet = write(tmp_path, {"class.csv": "Name,ID\nBob Sample,1\nBob Sample,2\n"}) / "class.csv"
    check = read_roster(sheet).check([student])
    assert (check.missing, check.unknown) == ({}, (student,))


def test_another_assignments_download_gives_no_rows_under_the_one_asked_for(tmp_path):
    files = {"ada_101_9001_hw.ipynb": TREE, "ada_101_9002_hw.pdf": "%PDF"}
    intake = download(tmp_path, files, only="03-splits")
    assert (intake.submissions, set(fates(intake).values())) == ((), {"reported"})


@pytest.mark.parametrize(
    "forged",
    [
        {f"W_{name}_attempt_2030-01-01-00-00-00_hw.ipynb": OTHER for name in ("ada", "zed")},
        {"submission_metadata.yml": "a: [", "submission_1/hw.ipynb": OTHER},
    ],
)
def test_a_zip_in_a_plain_class_cannot_pose_as_a_download(tmp_path, forged):
    files = {f"{name}.ipynb": GOOD for name in ("ada", "bob", "cy", "dee")}
    found = statuses(read(tmp_path, {**files, "eve.zip": zipped(forged)}))
    assert found == dict.fromkeys(["ada", "bob", "cy", "dee", "eve"], "work")


def test_a_gradescope_export_is_found_inside_a_folder(tmp_path):
    files = {"x/submission_metadata.yml": GRADESCOPE, "x/submission_12/hw.ipynb": GOOD}
    assert statuses(read(tmp_path, {"export.zip": zipped(files)})) == {"8": "work"}
