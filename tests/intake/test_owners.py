"""Finding the level of folders, and the part of a name, that tell students apart."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from brewgrade.errors import UserError
from brewgrade.intake import read_class
from brewgrade.model import Origin
from brewgrade.people import Identities, People
from brewgrade.sheets import parse_sheet
from tests.intake.handins import COURSE, GOOD, OTHER, SPLITS, fates, solved, write, zipped

ROSTER = People(
    parse_sheet("Name,Username,ID\nAda Probe,ada,1\nBo Probe,bo-p,2\nCy Probe,cy,3\n", Path("list"))
)


def keys(path, **options):
    intake = read_class(path, COURSE, **options)
    assert all(submission.work for submission in intake.submissions)
    return [submission.student.key for submission in intake.submissions]


@pytest.fixture(params=["folder", "zip"])
def class_of(request, tmp_path):
    def save(*names):
        files = dict.fromkeys(names, GOOD)
        if request.param == "folder":
            return write(tmp_path, files)
        return write(tmp_path, {"autumn.zip": zipped(files)}) / "autumn.zip"

    return save


@pytest.mark.parametrize(
    "names",
    [
        ["export/ML 2027/ada/hw.ipynb", "export/ML 2027/cy/work/hw.ipynb", "export/readme.md"],
        ["drive/autumn/ada.ipynb", "drive/autumn/cy.ipynb"],
        ["03-splits/ada/03-splits.ipynb", "03-splits/cy/03-splits.ipynb"],
        ["ada/03-splits/03-splits.ipynb", "cy/03-splits/03-splits.ipynb"],
        ["03-splits - ada.ipynb", "Copy of 03_splits (1) - cy.ipynb"],
        ["Lesson three - ada.ipynb", "Lesson three - cy.ipynb"],
        ["ada_03-splits.ipynb", "03-splits-cy/main.ipynb"],
    ],
)
def test_students_are_found_without_a_roster(class_of, names):
    assert keys(class_of(*names)) == ["ada", "cy"]


def test_sections_are_no_students(class_of):
    names = ["Section A/ada.ipynb", "Section A/bo.ipynb", "B/cy/hw.ipynb", "B/di/hw.ipynb"]
    assert keys(class_of(*names)) == ["ada", "bo", "cy", "di"]


def test_numbers_tell_anonymous_students_apart(class_of):
    assert keys(class_of("submission_1.ipynb", "submission_2.ipynb")) == [
        "submission_1",
        "submission_2",
    ]


def test_one_students_drafts_are_no_class(class_of):
    assert keys(class_of("ada/draft.ipynb", "ada/hw2 final.ipynb")) == ["ada"]


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["intro-ml-ada/a.ipynb", "intro-ml-bo-p/a.ipynb"], ["ada", "bo-p"]),
        (["hw2-bo-p/a.ipynb"], ["bo-p"]),
        (["trees! - Ada Probe.ipynb", "gini - Bo Probe.ipynb"], ["Ada Probe", "Bo Probe"]),
        (["Monday/ada.ipynb", "Monday/cy.ipynb", "bo-p.ipynb"], ["ada", "bo-p", "cy"]),
        (["ada/cy.ipynb", "ada/bo-p.ipynb"], ["ada"]),
        # Neither is Ada, nor the student whose id is 2.
        (["ada-lovelace.ipynb", "hw 2.ipynb", "cy.ipynb"], ["ada-lovelace", "cy", "hw 2"]),
    ],
)
def test_the_roster_picks_the_student_out_of_a_name(class_of, names, found):
    assert keys(class_of(*names), identities=Identities([ROSTER])) == found


def test_a_row_from_before_the_roster_is_succeeded(class_of):
    path = class_of("intro-ada/a.ipynb", "intro-cy/a.ipynb")
    stored = read_class(path, COURSE).submissions
    assert read_class(path, COURSE, identities=Identities([ROSTER], stored)).successors == {
        ("03-splits", "intro-ada"): ("ada",),
        ("03-splits", "intro-cy"): ("cy",),
    }


@pytest.mark.parametrize(
    "name", ["03-splits.ipynb", "Copy of 03_Splits (2).ipynb", "Untitled3.ipynb", "03-splits.zip"]
)
def test_a_file_that_could_be_anyones_needs_its_student_named(tmp_path, name):
    data = zipped({"03-splits.ipynb": GOOD}) if name.endswith(".zip") else GOOD
    path = write(tmp_path, {name: data}) / name
    with pytest.raises(UserError, match="--student"):
        read_class(path, COURSE)
    assert keys(path, student="ada") == ["ada"]


def test_in_a_class_the_assignments_name_is_no_student(class_of):
    intake = read_class(class_of("03-splits.ipynb", "03-splits (1).ipynb", "cy.ipynb"), COURSE)
    assert [submission.student.key for submission in intake.submissions] == ["cy"]
    assert [note.fate for note in intake.files] == ["reported", "reported", "graded"]


def test_the_platform_can_be_named(class_of):
    path = class_of("ada_101_9001_hw.ipynb", "bo.ipynb", "cy.ipynb")
    assert keys(path, platform="canvas") == ["101", "bo", "cy"]
    assert keys(path, platform="plain") == ["ada_101_9001_hw", "bo", "cy"]
    with pytest.raises(UserError, match="from moodle"):
        keys(path, platform="moodle")


@pytest.mark.parametrize(
    "clock",
    [
        "22:58:23.5 +0100",
        "21:58:23.5 UTC",
        "21:58:23.5",
        "13:58:23.5 PST",
        "16:58:23.5 America/New_York",
    ],
)
def test_nbgraders_tree(tmp_path, clock):
    files = {
        "course/source/03-splits/p.ipynb": OTHER,
        "course/submitted/ada/03-splits/p.ipynb": GOOD,
        "course/submitted/ada/03-splits/timestamp.txt": f"2027-02-02 {clock}",
        "course/submitted/ada/next/p.ipynb": OTHER,
        "course/submitted/bo/next/p.ipynb": OTHER,
    }
    intake = read_class(write(tmp_path, files), [replace(SPLITS, origin=Origin("nbgrader"))])
    (ada,) = intake.submissions
    assert (ada.student.key, ada.work.cells) == ("ada", solved())
    assert ada.submitted_at == datetime(2027, 2, 2, 21, 58, 23, 500_000, UTC)
    assert set(fates(intake)) == set(files)


@pytest.mark.parametrize(
    "stamp", ["2027-02-02 10:00:00 America/Argentina", "0001-01-01 00:00:00 +0100"]
)
def test_a_bad_timestamp_costs_only_its_time(tmp_path, stamp):
    files = {"ada/03-splits/p.ipynb": GOOD, "ada/03-splits/timestamp.txt": stamp}
    intake = read_class(write(tmp_path, files), [replace(SPLITS, origin=Origin("nbgrader"))])
    (ada,) = intake.submissions
    assert (ada.work.cells, ada.submitted_at) == (solved(), None)
