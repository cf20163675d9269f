import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook, database
from brewgrade.model import Cell, FileNote, Result, Status, Student, Submission, Work
from tests.gradebook.synthetic import SPLITS, grades, mark, put, question


def test_records_come_back_as_they_went_in_without_the_work(book, out):
    assignment = replace(SPLITS, template=(Cell("code", "x = 1", checks=("gini",)),))
    submission = Submission(
        "splits",
        Student("o'x\"; DROP TABLE entries; --\udcff", "Émile 李", "canvas", "007"),
        work=Work((Cell("code", "secret_source"),), {"a.py": b"\xff"}),
        written={"why": "a\0b"},
        submitted_at=datetime(2027, 3, 1, 9, tzinfo=UTC),
    )
    result = Result(Status.GRADED, "", (question("gini", 1, carried_from=("a",)),), ("A note.",))
    book.put_assignment(assignment)
    book.put(submission, result, {"tests": "abc"})
    with Gradebook.open(out) as reopened:
        assert reopened.assignments() == {"splits": assignment}
        [(key, summary)] = reopened.summaries("splits").items()
        assert key == submission.student.key
        assert (summary.submission, summary.basis) == (
            replace(submission, work=None),
            {"tests": "abc"},
        )
        assert reopened.result("splits", key) == result
        assert reopened.students() == [submission.student]


def test_what_is_replaced_goes_to_the_history(book):
    put(book, "ada", gini=1)
    put(book, "ada", gini=3)
    stored = book.summary("splits", "ada").submission
    book.update_submission(stored)
    book.update_submission(replace(stored, written={"why": "Second thoughts."}))
    kept = "json_extract(result, '$.questions[0].score'), json_extract(submission, '$.written.why')"
    assert book._run(f"SELECT {kept} FROM replaced_entries") == [(1, "Because."), (3, "Because.")]
    assert book._run(f"SELECT {kept} FROM entries") == [(3, "Second thoughts.")]


def test_missing_rows_are_replaced_and_never_displace_work(book):
    put(book, "ada")
    book.set_missing("splits", [Student("ada"), Student("bo"), Student("cy")])
    book.set_missing("splits", [Student("cy")])
    statuses = {key: summary.status for key, summary in book.summaries("splits").items()}
    assert statuses == {"ada": "graded", "cy": "missing"}


def test_file_notes_are_replaced_one_download_at_a_time(book):
    first, late, fixed = (FileNote(name, "reported") for name in ("a.pdf", "b.pdf", "c.pdf"))
    book.put_files([first], "class.zip")
    book.put_files([late], "late.zip")
    book.put_files([fixed], "class.zip")
    assert book.files() == [late, fixed]


def test_threads_may_share_a_gradebook(book):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: put(book, f"s{number}"), range(60)))
    assert len(book.summaries("splits")) == 60


def test_a_killed_run_keeps_its_results_and_frees_its_lock(book, out):
    script = (
        "import pathlib, sys\n"
        "from tests.gradebook.synthetic import Gradebook, put\n"
        "with Gradebook.open(pathlib.Path(sys.argv[1])) as book, book.grading_lock():\n"
        "    put(book, 'ada', gini=3); print(flush=True); input()\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, out], **pipes) as run:
        assert run.stdout.readline()
        with pytest.raises(UserError, match="Another brewgrade is grading"), book.grading_lock():
            pass
        mark(book, "ada", True, True)
        run.kill()
    with book.grading_lock():
        assert grades(book)["ada"].final == 9


def test_a_full_disk_is_explained_and_loses_nothing(book):
    put(book, "ada", gini=2)
    book._run("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.
    with pytest.raises(UserError, match="disk is full"):
        put(book, "ada", gini=4, why="long " * 10_000)
    assert grades(book)["ada"].total == 6
    assert book._run("SELECT * FROM replaced_entries") == []


@pytest.mark.parametrize(
    "damage", [lambda data: b"Not a database. " * 50, lambda data: data[:5000]]
)
def test_a_damaged_file_is_named_and_left_as_it_is(out, damage):
    with Gradebook.open(out, create=True) as book:
        put(book, "ada")
    book.path.write_bytes(damaged := damage(book.path.read_bytes()))
    with pytest.raises(UserError, match=r"gradebook\.sqlite is damaged"):
        Gradebook.open(out, create=True)
    assert book.path.read_bytes() == damaged


def test_what_is_not_a_gradebook_is_refused(tmp_path):
    with pytest.raises(UserError, match="holds no gradebook"):
        Gradebook.open(tmp_path)
    with closing(sqlite3.connect(tmp_path / "gradebook.sqlite")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(UserError, match="another program's"):
        Gradebook.open(tmp_path)
    with pytest.raises(UserError, match="as the results folder"):
        Gradebook.open(tmp_path / "gradebook.sqlite", create=True)


def test_a_later_release_migrates_and_this_one_then_refuses(book, out, monkeypatch):
    put(book, "ada")
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, "CREATE TABLE extra (x)"))
        later.setattr(database, "FORMAT_VERSION", 2)
        with Gradebook.open(out) as migrated:
            assert list(migrated.summaries("splits")) == ["ada"]
            assert migrated._run("SELECT * FROM extra") == []
    with pytest.raises(UserError, match=r"has format 2.*Upgrade brewgrade"):
        Gradebook.open(out)
