"""From each platform's download, through real grading, to its filled sheet."""

import zipfile
from decimal import ROUND_HALF_UP, Decimal

import pytest

from tests import kit
from tests.gradebook.synthetic import run

# Ada solves everything, Bo leaves out one function, Cy's file is cut off, and Di hands in nothing.
# Each platform has the three files, its sheet with Ada's and Bo's cells open, and the column.
PLATFORMS = {
    "canvas": (
        [
            "sampleada_101_9001_hw.ipynb",
            "samplebo_LATE_102_9002_hw-1.ipynb",
            "samplecy_103_9003_hw.ipynb",
        ],
        "Student,ID,SIS User ID,Section,Quiz (7),Descent (8),Current Score\n"
        "    Points Possible,,,,5.00,20.00,(read only)\n"
        '"Sample, Bo",102,0042,A,4.50,{bo},90.00\n'
        '"Sample, Ada",101,0041,A,EX,{ada},\n'
        '"Sample, Cy",103,0043,A,,3.00,15.00\n'
        '"Sample, Di",104,0044,A,,,\n',
        "Descent",
    ),
    "moodle": (
        [
            "Ada Sample_501_assignsubmission_file/hw.ipynb",
            "Bo Sample_502_assignsubmission_file/hw.ipynb",
            "Cy Sample_503_assignsubmission_file/hw.ipynb",
        ],
        '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
        '"Participant 502","Bo Sample",Submitted,{bo},20.00,-\n'
        '"Participant 501","Ada Sample",Submitted,{ada},20.00,-\n'
        '"Participant 503","Cy Sample",Submitted,3.00,20.00,"Monday, 1 March 2027, 9:00 AM"\n'
        '"Participant 504","Di Sample","No submission",,20.00,-\n',
        "Grade",
    ),
    "blackboard": (
        [f"Descent_{user}_attempt_2027-03-01-09-00-00_hw.ipynb" for user in ("ada1", "bo2", "cy3")],
        '\ufeff"Last Name","First Name","Username","Last Access",'
        '"Descent [Total Pts: 20 Score] |1344236","Quiz [Total Pts: 5 Score] |1344237"\r\n'
        '"Sample","Bo","bo2","2027-03-01 09:00:00","{bo}","4.50"\r\n'
        '"Sample","Ada","ada1","2027-03-01 09:00:00","{ada}",""\r\n'
        '"Sample","Cy","cy3","","Needs Grading",""\r\n'
        '"Sample","Di","di4","","",""\r\n',
        "Descent",
    ),
    "brightspace": (
        [
            "301-77 - Ada Sample - Mar 1, 2027 900 AM/hw.ipynb",
            "302-77 - Bo Sample - Mar 1, 2027 1035 PM/hw.ipynb",
            "303-77 - Cy Sample - Mar 1, 2027 1036 PM/hw.ipynb",
        ],
        "OrgDefinedId,Last Name,First Name,Descent Points Grade <Numeric MaxPoints:20 Weight:5>,"
        "End-of-Line Indicator\r\n"
        "#0042,Sample,Bo,{bo},#\r\n#0041,Sample,Ada,{ada},#\r\n"
        "#0043,Sample,Cy,3,#\r\n#0044,Sample,Di,,#\r\n",
        "Descent",
    ),
}
FEEDBACK_FOR_BO = {
    "canvas": "samplebo_LATE_102_9002_feedback.html",
    "moodle": "Bo Sample_502_assignsubmission_file/feedback.html",
    "blackboard": "bo2.html",
    "brightspace": "Bo Sample.html",
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_only_the_intended_cells_differ(platform, tmp_path, out):
    files, sheet, column = PLATFORMS[platform]
    left_out = list(kit.FULL)[-1]
    ada = kit.save(tmp_path / "ada", kit.work()).read_bytes()
    bo = kit.save(tmp_path / "bo", kit.work(**{left_out: ""})).read_bytes()
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as download:
        for name, content in zip(files, (ada, bo, ada[:-300]), strict=True):
            download.writestr(name, content)
    source, filled, feedback = (tmp_path / name for name in ("in.csv", "out.csv", "feedback.zip"))
    source.write_bytes(sheet.format(ada="", bo="").encode())

    kit.brewgrade("grade", tmp_path / "download.zip", "--out", out, "--jobs", 1)
    export = ("export", "--out", out, "--assignment", kit.DESCENT, "--gradebook", source)
    export += ("--column", column, "--to", filled)
    assert "written answers pending" in run(*export).output
    assert filled.read_bytes() == source.read_bytes()

    said = run(*export, "--autograded-only", "--feedback-zip", feedback).output
    possible = sum(kit.FULL.values())
    earned = possible - kit.FULL[left_out]
    scaled = Decimal(20 * earned / possible).quantize(Decimal("0.01"), ROUND_HALF_UP)
    assert filled.read_bytes().decode() == sheet.format(ada=20, bo=f"{float(scaled):g}")
    assert "not graded (unreadable): 1" in said
    assert "Di" in said.partition("no submission is surely theirs: 1")[2].splitlines()[1]
    with zipfile.ZipFile(feedback) as pages:
        assert len(pages.namelist()) == 3
        assert f'"figure">{earned:g} <' in pages.read(FEEDBACK_FOR_BO[platform]).decode()
