"""Folders and archives without a platform's names."""

import io
import os
import stat
import zipfile

import pytest

from brewgrade.errors import UserError
from brewgrade.intake import quotas, read_class
from brewgrade.model import Status
from tests.intake.handins import (
    ANSWER,
    BARE,
    COURSE,
    GOOD,
    OTHER,
    STOCK,
    TREE,
    code,
    fates,
    notebook,
    read,
    read_one,
    solved,
    statuses,
    write,
    zipped,
)

JUNK = {
    "__MACOSX/._hw.ipynb": b"\0",
    "._hw.ipynb": b"\0",
    ".ipynb_checkpoints/hw-checkpoint.ipynb": OTHER,
    ".OTTER_LOG": b"not to be unpickled",
}
USES_HELPER = notebook(solved("from mine import gini"))


def with_absurd_offset():
    """A large zip keeps each member's position in an extra field. Here that is damaged."""
    member, buffer = zipfile.ZipInfo("hw.ipynb"), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, GOOD)
        member.header_offset = 2**64 - 1
    return buffer.getvalue()


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"hw.ipynb": GOOD})


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    "data",
    [zipped({"hw.ipynb": GOOD, **JUNK}), zipped({"a\\b\\hw.ipynb": GOOD}), nested(3)],
    ids=["with junk", "windows folder", "three deep"],
)
def test_a_students_zip_is_read_in_memory(tmp_path, data):
    intake = read(tmp_path, {"ada.zip": data})
    assert [(s.student.key, s.work.cells) for s in intake.submissions] == [("ada", solved())]
    assert list(fates(intake).values()) == ["graded"]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


@pytest.mark.parametrize(
    "files",
    [
        {"ada.ipynb": GOOD, "bob/hw.ipynb": OTHER, **JUNK},
        {"week 3/ada.ipynb": GOOD, "week 3/bob.zip": zipped({"hw.ipynb": OTHER})},
        {"term/week 3/ada/hw.ipynb": GOOD, "term/week 3/bob/hw.ipynb": OTHER},
        {"03-splits/ada.ipynb": GOOD, "04-trees/bob.ipynb": TREE},
    ],
)
def test_a_zip_of_the_class(tmp_path, files):
    path = write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
    assert statuses(read_class(path, COURSE)) == {"ada": "work", "bob": "work"}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("ada.ipynb", GOOD),
        ("ada.zip", zipped({"03-splits.ipynb": GOOD, "mine.py": "", "tests/gini.py": ""})),
        ("class.zip", zipped({"ada/03-splits.ipynb": GOOD, "ada/04-trees.ipynb": TREE})),
    ],
    ids=["notebook", "own zip", "class of one"],
)
def test_one_students_file(tmp_path, name, data):
    assert statuses(read_class(write(tmp_path, {name: data}) / name, COURSE)) == {"ada": "work"}


@pytest.mark.parametrize(
    ("data", "status", "reason"),
    [
        (zipped({"hw.ipynb": GOOD, "../x.py": ""}), Status.REFUSED, "leaves the folder"),
        (zipped({"hw.ipynb": GOOD, "/x.py": ""}), Status.REFUSED, "leaves the folder"),
        (zipped({link("hw.ipynb"): "../bob.ipynb"}), Status.REFUSED, "link"),
        (nested(4), Status.REFUSED, "limit of 3"),
        (zipped({"hw.ipynb": GOOD})[:-30], Status.UNREADABLE, "damaged"),
        (zipped({"hw.ipynb": GOOD}).replace(b"hw", b"xx", 1), Status.UNREADABLE, "damaged"),
        (with_absurd_offset(), Status.UNREADABLE, "damaged"),
        (zipped({}), Status.UNREADABLE, "empty"),
        (zipped({"notes.md": "soon"}), Status.UNREADABLE, "not a notebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_costs_that_student_alone(tmp_path, data, status, reason):
    intake = read(tmp_path, {"ada.zip": data, "bob.ipynb": GOOD})
    assert statuses(intake) == {"ada": status, "bob": "work"}
    assert reason in intake.submissions[0].reason


@pytest.mark.parametrize(
    ("limit", "value"), [("FILE_BYTES", 10**4), ("UNPACKED_BYTES", 10**4), ("ARCHIVE_FILES", 1)]
)
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(quotas, limit, value)
    big = zipped({"hw.ipynb": GOOD + b" " * 10**4, "notes.md": ""})
    intake = read(tmp_path, {"ada.zip": big, "bob.zip": nested(1)})
    assert statuses(intake) == {"ada": Status.REFUSED, "bob": "work"}


def test_links_pipes_and_huge_files_are_not_opened(tmp_path):
    (tmp_path / "link.ipynb").symlink_to("bob.ipynb")
    os.mkfifo(tmp_path / "pipe.ipynb")
    with (tmp_path / "huge.ipynb").open("wb") as sparse:
        sparse.truncate(quotas.FILE_BYTES + 1)
    refused = dict.fromkeys(["huge", "link", "pipe"], Status.REFUSED)
    assert statuses(read(tmp_path, {"bob.ipynb": GOOD})) == {"bob": "work", **refused}


def test_a_wrong_path_gets_one_sentence(tmp_path):
    write(tmp_path, {"cut.zip": nested(1)[:50], "empty/.DS_Store": ""})
    for name, said in ("nowhere", "No such file"), ("empty", "no files"), ("cut.zip", "damaged"):
        with pytest.raises(UserError, match=said):
            read_class(tmp_path / name, COURSE)
    with pytest.raises(UserError, match="no assignment named '99'"):
        read_class(tmp_path, COURSE, only="99")


def test_the_template_and_copies_are_superseded(tmp_path):
    files = {"ada/a.ipynb": BARE, "ada/b.ipynb": GOOD, "ada/c.ipynb": GOOD, "ada/d.ipynb": TREE}
    found = list(fates(read(tmp_path, files)).values())
    assert found == ["superseded", "graded", "superseded", "graded"]


def test_the_later_of_two_otter_exports_counts(tmp_path):
    files = {
        "ada/hw_2026_09_20T09_00_00_000001.zip": zipped({"hw.ipynb": OTHER}),
        "ada/hw_2026_09_21T08_00_00_000001.zip": zipped({"hw.ipynb": GOOD}),
    }
    assert read_one(tmp_path, files).work.cells == solved()


@pytest.mark.parametrize(
    "names",
    [("ada/a.ipynb", "ada/b.ipynb"), ("ada.ipynb", "ada/hw.ipynb"), ("Ada.ipynb", "ada.ipynb")],
)
def test_two_files_for_one_student_are_both_reported(tmp_path, names):
    intake = read(tmp_path, dict(zip(names, [GOOD, OTHER], strict=True)))
    assert set(statuses(intake).values()) == {Status.AMBIGUOUS}
    assert fates(intake) == dict.fromkeys(names, "reported")
    assert all(name in intake.submissions[0].reason for name in names)


def test_helpers_come_along_but_not_copies_of_the_course(tmp_path):
    files = {
        "hw/hw.ipynb": USES_HELPER,
        "hw/mine.py": f"import parts.counts\n{ANSWER}",
        "hw/parts/counts.py": "",
        "hw/unused.py": "",
        "hw/coffeeshop/data.py": "",
        "hw/numpy.py": "",
        "hw/tests/gini.py": 'def test(gini): ...\ngrader.check("gini")',
    }
    intake = read(tmp_path, {"ada.zip": zipped(files)})
    (ada,) = intake.submissions
    assert set(ada.work.files) == {"mine.py", "parts/counts.py"}
    assert len(intake.files) == len(files)
    assert [n.path for n in intake.files if n.fate == "reported"] == ["ada.zip/hw/unused.py"]


def test_a_helper_reaches_no_other_student(tmp_path):
    files = {"ada.ipynb": USES_HELPER, "bob.ipynb": USES_HELPER, "mine.py": "secret = 1"}
    files |= {"cy/hw.ipynb": USES_HELPER, "cy/mine.py": "own = 1"}
    intake = read(tmp_path, files)
    assert [s.work.files for s in intake.submissions] == [{}, {}, {"mine.py": b"own = 1"}]
    assert fates(intake)["mine.py"] == "reported"


def test_a_classmates_export_is_no_helper(tmp_path):
    export = "\n".join(f"# %%\n{cell.source}" for cell in solved() if cell.kind == "code")
    intake = read(tmp_path, {"ada.ipynb": USES_HELPER, "mine.py": export})
    assert [(s.student.key, s.work.files) for s in intake.submissions] == [
        ("ada", {}),
        ("mine", {}),
    ]


def test_the_only_notebook_of_a_folder_gets_the_helpers_beside_it(tmp_path):
    found = read_one(tmp_path, {"ada.ipynb": USES_HELPER, "mine.py": "x = 1"})
    assert (found.student.key, found.work.files) == ("ada", {"mine.py": b"x = 1"})


def test_an_oversized_helper_refuses_the_submission(tmp_path):
    files = {"ada/hw.ipynb": USES_HELPER, "ada/mine.py": "#" * (quotas.HELPER_BYTES + 1)}
    assert read_one(tmp_path, files).status is Status.REFUSED


def test_stock_otter_brings_small_data_files(tmp_path):
    files = {
        "ada/hw.ipynb": notebook([code("import utils")]),
        "ada/utils.py": "x = 1",
        "ada/data/cups.csv": "1",
        "ada/big.csv": "1" * quotas.HELPER_BYTES,
    }
    assert set(read_one(tmp_path, files, STOCK).work.files) == {"utils.py", "data/cups.csv"}


def test_a_name_zipped_without_the_utf8_flag_keeps_its_accent(tmp_path):
    data = zipped({"JosXX.ipynb": GOOD, "ZoY.ipynb": GOOD})
    data = data.replace(b"JosXX", "José".encode()).replace(b"ZoY", "Zoë".encode("cp437"))
    path = write(tmp_path, {"class.zip": data}) / "class.zip"
    assert list(statuses(read_class(path, COURSE))) == ["José", "Zoë"]


def test_any_damage_to_a_zip_gives_the_work_or_a_reason(tmp_path):
    whole = zipped({"hw.ipynb": notebook([code(ANSWER)])})
    files = {f"{n}.zip": whole[:n] + b"\xff" + whole[n + 1 :] for n in range(len(whole))}
    submissions = read(tmp_path, files).submissions
    assert len(submissions) == len(files)
    assert all(s.reason or s.work.cells == (code(ANSWER),) for s in submissions)


@pytest.mark.parametrize(("limit", "value"), [("NOTEBOOKS", 2), ("ALL_CHARACTERS", 2000)])
def test_too_many_notebooks_are_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(quotas, limit, value)
    intake = read(tmp_path, {**{f"ada/{n}.ipynb": GOOD for n in range(5)}, "bob.ipynb": GOOD})
    assert statuses(intake) == {"ada": Status.REFUSED, "bob": "work"}
    assert len(intake.files) == 6


@pytest.mark.parametrize("scratch", [{}, {"trials.ipynb": notebook([code("1 + 1")])}])
@pytest.mark.parametrize("given", ["folder", "zip"])
def test_one_notebook_for_each_assignment_is_one_students_work(tmp_path, given, scratch):
    work = {"impurity.ipynb": GOOD, "growing.ipynb": TREE, **scratch}
    in_folder = {f"ada/{name}": data for name, data in work.items()}
    write(tmp_path, in_folder if given == "folder" else {"ada.zip": zipped(work)})
    intake = read_class(tmp_path, COURSE)
    assert [s.student.key for s in intake.submissions] == ["ada", "ada"]


def test_two_drafts_in_a_lone_folder_are_not_two_students(tmp_path):
    files = {"ada/impurity.ipynb": GOOD, "ada/impurity_fixed.ipynb": OTHER}
    assert statuses(read(tmp_path, files)) == {"ada": Status.AMBIGUOUS}


@pytest.mark.parametrize(
    "files",
    [
        {"spring/ada.ipynb": GOOD, "spring/bob.ipynb": OTHER},
        {"spring/ada/hw.ipynb": GOOD, "spring/bob/hw.ipynb": TREE},
        {"spring/ada.ipynb": GOOD, "spring/bob.ipynb": b"{"},
        {"week 3/ada.ipynb": GOOD, "week 3/bob.ipynb": TREE},
    ],
)
def test_a_lone_folder_may_still_hold_a_class(tmp_path, files):
    assert set(statuses(read(tmp_path, files))) == {"ada", "bob"}
