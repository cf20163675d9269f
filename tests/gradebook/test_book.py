import random
import sqlite3
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.model import (
    Cell,
    Execution,
    FileNote,
    Hold,
    Picture,
    Result,
    Status,
    Student,
    Submission,
    Work,
)
from tests.gradebook.synthetic import SPLITS, grades, mark, put, question

NOISE = random.Random(0).randbytes(100_000)


def test_records_come_back_as_they_went_in(book, out):
    assignment = replace(SPLITS, template=(Cell("code", "x = 1", checks=("gini",)),))
    picture = Picture("plot.png", "image/png", b64encode(NOISE).decode())
    work = Work(
        (Cell("code", "§" + "0" * 32), Cell("markdown", "\n" + "n" * 3000, pictures=(picture,))),
        {"a.py": b"\xff", "data.bin": NOISE},
    )
    submission = Submission(
        "splits",
        Student("o'x\"; DROP TABLE entries; --\udcff", "Émile 李", "canvas", "007"),
        work=work,
        written={"why": f"a\0b ![](data:image/png;base64,{picture.base64})"},
        submitted_at=datetime(2027, 3, 1, 9, tzinfo=UTC),
    )
    gini = question("gini", 1, carried_from=("a",), hold=Hold("cause", "Why."))
    result = Result(Status.GRADED, "", (gini,), ("A note.",), {"why": (picture,)})
    book.put_assignment(replace(assignment, execution=Execution(files={"hidden.csv": b"1"})))
    book.put_submission(submission)
    book.put_result("splits", submission.student.key, result, assignment.questions)
    with Gradebook.open(out) as reopened:
        assert reopened.assignments() == {"splits": assignment}
        [(key, summary)] = reopened.summaries("splits").items()
        assert key == submission.student.key
        assert summary.submission == replace(submission, work=None)
        assert reopened.work("splits", key) == work
        assert reopened.result("splits", key) == result
        assert reopened.students() == [submission.student]


def test_a_file_that_the_whole_class_hands_in_is_stored_once(out):
    with Gradebook.open(out, create=True) as book:
        for number in range(30):
            put(book, f"s{number}", work=Work((Cell("code", f"x = {number}"),), {"a.bin": NOISE}))
    assert book.path.stat().st_size < 4 * len(NOISE)


def test_a_result_is_current_for_each_question_and_for_one_work(book):
    put(book, "ada", gini=1)
    gini, best_split = SPLITS.questions
    edited = replace(SPLITS, questions=(replace(gini, basis="edited"), best_split))
    book.put_assignment(edited)
    ada = grades(book)["ada"]
    assert (ada.out_of_date, ada.scores["gini"], ada.scores["best_split"]) == (["gini"], None, 4)
    assert (ada.status, ada.final_autograded) == ("out_of_date", None)
    book.put_assignment(SPLITS)
    assert grades(book)["ada"].total == 5
    book.put_submission(Submission("splits", Student("ada"), work=Work((Cell("code", "new"),))))
    assert grades(book)["ada"].out_of_date == ["gini", "best_split"]


def test_what_is_replaced_goes_to_the_history(book):
    put(book, "ada", gini=1)
    put(book, "ada", gini=3)
    stored = book.summary("splits", "ada").submission
    book.update_submission(stored)
    book.update_submission(replace(stored, written={"why": "Second thoughts."}))
    kept = "json_extract(summary, '$.scores.gini'), "
    kept += "json_extract(summary, '$.submission.written.why')"
    assert book.run(f"SELECT {kept} FROM replaced_entries") == [(1, "Because."), (3, "Because.")]
    assert book.run(f"SELECT {kept} FROM entries") == [(3, "Second thoughts.")]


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
    book.run("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.
    with pytest.raises(UserError, match="disk is full"):
        put(book, "ada", gini=4, why="long " * 10_000)
    assert grades(book)["ada"].total == 6
    assert book.run("SELECT * FROM replaced_entries") == []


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
