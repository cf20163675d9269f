"""`format_1/` holds a synthetic class's gradebook and tables, as version 0.1.0 wrote them.

It has marks (one of an answer that was not found), adjustments, a policy, a roster, aliases, and
an assignment built with stock Otter.
"""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook, book, migrations
from tests.gradebook.synthetic import read_table, run

RELEASED = Path(__file__).with_name("format_1")


@pytest.fixture
def old(out):
    out.mkdir()
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as connection:
        connection.executescript((RELEASED / "gradebook.sql").read_text(encoding="utf-8"))
    return out


def dump(out):
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


def assert_same_grades(out):
    assert run("report", "--out", out).exit_code == 0
    for table, path in {"bills": "bills/grades", "cafe": "cafe/grades", "course": "course"}.items():
        then, now = read_table(RELEASED / f"{table}.csv"), read_table(out / f"{path}.csv")
        assert then.keys() == now.keys()
        for student, row in then.items():
            assert row.items() <= now[student].items()


def test_a_released_gradebook_gives_the_same_grades(old):
    assert_same_grades(old)
    history = run("adjust", "--out", old, "--assignment", "bills", "--student", "bsa", "--history")
    assert "Office hours" in history.output and "Read." in history.output
    with Gradebook.open(old) as migrated:
        assert [each.has_template for each in migrated.assignments().values()] == [True, False]
        assert len(migrated.replaced()) == 1
        assert migrated.work("bills", "101") is None


def test_a_score_that_was_out_of_date_stays_so(old):
    with closing(sqlite3.connect(old / "gradebook.sqlite")) as connection, connection:
        connection.execute(
            "UPDATE assignments SET record = json_set(record, '$.questions[0].points', 20)"
        )
    run("report", "--out", old)
    assert read_table(old / "cafe/grades.csv")["101"]["status"] == "out_of_date"


def test_a_migration_that_is_killed_loses_nothing(old):
    before = dump(old)
    script = (
        "import os, pathlib, sys\n"
        "from brewgrade.gradebook import book\n"
        "book.MIGRATIONS += (lambda database: os._exit(9),)\n"
        "book.Gradebook.open(pathlib.Path(sys.argv[1]))\n"
    )
    assert subprocess.run([sys.executable, "-c", script, old]).returncode == 9
    assert dump(old) == before
    assert_same_grades(old)


def test_a_later_release_migrates_and_this_one_then_refuses(old, monkeypatch):
    step = lambda database: database.run("CREATE TABLE extra (x)")  # noqa: E731
    with monkeypatch.context() as later:
        later.setattr(book, "MIGRATIONS", (*migrations.MIGRATIONS, step))
        with Gradebook.open(old) as migrated:
            assert list(migrated.summaries("cafe")) == ["101", "102"]
    with pytest.raises(UserError, match=r"has format 3.*Upgrade brewgrade"):
        Gradebook.open(old)
