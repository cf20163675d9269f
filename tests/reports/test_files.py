import shutil

import pytest

from brewgrade.errors import UserError
from brewgrade.reports.output_files import OutputFiles


def test_only_our_own_files_are_replaced_or_removed(book, out, tmp_path):
    for path in (out / "splits/grades.csv", tmp_path / "filled.csv"):
        OutputFiles(out).write(path, "first")
        OutputFiles(out).write(path, "second")
        assert path.read_bytes() == b"second"
    for path in (out / "splits/notes.txt", tmp_path / "filled.csv"):
        path.write_bytes(b"Mine.")
        with pytest.raises(UserError, match="not written by brewgrade"):
            OutputFiles(out).write(path, "third")
        OutputFiles(out).remove(path)
        assert path.read_bytes() == b"Mine."
    OutputFiles(out).remove(out / "splits")
    assert [path.name for path in (out / "splits").iterdir()] == ["notes.txt"]


def test_an_output_that_was_edited_is_kept_beside_the_new_one(book, out, tmp_path):
    OutputFiles(out).write(out / "course.csv", "first")
    moved = shutil.copytree(out, tmp_path / "moved")
    for edit in (b"One edit.", b"Another."):
        (moved / "course.csv").write_bytes(edit)
        OutputFiles(moved).write(moved / "course.csv", "second")
    kept = {path.read_bytes() for path in moved.glob("course*.csv")}
    assert kept == {b"One edit.", b"Another.", b"second"}


def test_the_outputs_of_a_released_results_folder_are_recognised(book, out):
    (out / "course.csv").write_bytes(b"student,name,splits,total,so_far,waiting_for\r\n")
    (out / "files.csv").write_bytes(b"file,size\r\n")
    files = OutputFiles(out)
    files.write(out / "course.csv", "new")
    with pytest.raises(UserError, match="not written by brewgrade"):
        files.write(out / "files.csv", "new")
