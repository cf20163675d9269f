import re
from datetime import datetime
from pathlib import Path

import pytest

from brewgrade.errors import UserError
from brewgrade.model import Status, Student
from brewgrade.scoring.policy import Policy
from brewgrade.scoring.policy_file import remember_policy
from tests.gradebook.synthetic import grades, put, read_table, run

LATE_RULES = """
timezone = "{zone}"
[late]
grace_minutes = 15
percent_per_day = 10
max_percent = 30
[assignments.splits]
due = {due}
"""


@pytest.fixture
def use(book, tmp_path):
    def use(text, course=()):
        (tmp_path / "policy.toml").write_text(text, encoding="utf-8-sig")
        remember_policy(book, tmp_path / "policy.toml", course)

    return use


@pytest.mark.parametrize(
    ("zone", "due", "submitted", "days"),
    [
        ("Europe/London", "2027-01-15 17:00:00", "2027-01-15 17:15", 0),
        ("Europe/London", "2027-01-15 17:00:00", "2027-01-15 17:15:01", 1),
        ("Europe/London", "2027-01-15 17:00:00", "2027-01-16 17:00", 1),
        ("Europe/London", "2027-01-15 17:00:00", "2027-01-16 17:01", 2),
        ("Europe/London", "2027-01-15", "2027-01-15 23:59:59", 0),
        ("Europe/London", '"2027-01-15 17:00"', "2027-02-15 09:00", 31),
        # The same instant, told from elsewhere.
        ("America/New_York", "2027-01-15 23:59:00", "2027-01-16 13:59+09:00", 0),
        ("America/New_York", "2027-01-15 23:59:00", "2027-01-15 21:30-08:00", 1),
        ("Asia/Kolkata", "2027-01-15 09:00:00", "2027-01-15 04:00Z", 1),
        ("Asia/Kolkata", "2027-01-15T09:00:00Z", "2027-01-15 14:30", 0),
        # London's clocks go forward on 28 March, so that day of lateness has 23 hours.
        ("Europe/London", "2027-03-27 17:00:00", "2027-03-28 16:00Z", 1),
        ("Europe/London", "2027-03-27 17:00:00", "2027-03-28 16:30Z", 2),
        ("Europe/London", "2027-03-29 17:00:00", "2027-03-29 16:30Z", 1),
        # Grace is real minutes, even across the missing hour.
        ("Europe/London", "2027-03-28 00:55:00", "2027-03-28 02:05", 0),
        # They go back on 31 October, so that day has 25.
        ("Europe/London", "2027-10-30 17:00:00", "2027-10-31 16:30Z", 1),
        ("Europe/London", "2027-10-30 17:00:00", "2027-10-31 17:01Z", 2),
    ],
)
def test_days_late_and_their_capped_penalty(book, use, zone, due, submitted, days):
    put(book, "ada", why="", submitted_at=datetime.fromisoformat(submitted))
    use(LATE_RULES.format(zone=zone, due=due))
    grade = grades(book)["ada"]
    assert (grade.days_late, grade.total, grade.final) == (days, 8, 8 - min(days, 3))


def test_nothing_is_deducted_unless_a_policy_says_so(book, use):
    put(book, "ada", why="", submitted_at=datetime(2030, 1, 1), late=True)
    assert grades(book)["ada"].final == 8
    use('timezone = "UTC"\n[assignments.splits]\ndue = 2029-12-30')
    assert (grades(book)["ada"].days_late, grades(book)["ada"].final) == (2, 8)


def test_extensions_excusals_and_late_marks_without_a_time(book, use):
    late = {"why": "", "submitted_at": datetime(2027, 1, 18, 12)}
    put(book, Student("1", "Ada Sample"), **late)
    put(book, Student("2", platform_id="b77"), **late)
    put(book, "weak", gini=1, best_split=0, **late)
    put(book, "flagged", why="", late=True)
    put(book, "counted", why="", late=True)
    use(
        LATE_RULES.format(zone="UTC", due="2027-01-15")
        + 'excused = ["B77"]\nextensions = { "ada sample" = 2027-01-17 }\ndays_late.counted = 2'
    )
    graded = grades(book)
    finals = {key: grade.final for key, grade in graded.items()}
    assert finals == {"1": 7, "2": None, "weak": 0, "flagged": None, "counted": 6}
    assert [key for key, grade in graded.items() if grade.flags] == ["flagged"]
    assert graded["flagged"].days_late is None


def test_only_the_named_statuses_count_as_zero(book, use):
    put(book, "bare", status=Status.UNTOUCHED, why="")
    put(book, "essayist", status=Status.UNTOUCHED)
    put(book, "broken", status=Status.UNREADABLE, why=None)
    use('zero_for = ["untouched"]')
    assert {key: (grade.total, grade.final) for key, grade in grades(book).items()} == {
        "bare": (None, 0),
        "essayist": (None, None),
        "broken": (None, None),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[late]\npercent_per_dya = 5", "'percent_per_dya'. Did you mean 'percent_per_day'?"),
        ("[assigments.splits]", "Did you mean 'assignments'?"),
        ("[assignments.split]", "Did you mean 'splits'?"),
        ('timezone = "Europe/Londn"', "Did you mean 'Europe/London'?"),
        ("[assignments.splits]\ndue = 2027-01-15", "Due dates need a first line"),
        ('[assignments.splits]\ndue = "1/2/27"', "splits.due: '1/2/27' is not a date"),
        ("[assignments.splits]\nweight = -1", "splits.weight: Input should be greater"),
        ("[assignments.splits]\nweight = nan", "splits.weight"),
        ("[late]\nmax_percent = 150", "late.max_percent"),
        ('zero_for = ["error"]', "not 'error'"),
        ("late = 3", "late: Input should be a table"),
        ("\nweight = ", "not valid TOML"),
    ],
)
def test_a_typo_is_named_and_the_old_policy_stays(book, use, text, message):
    use("[assignments.splits]\nweight = 2")
    with pytest.raises(UserError, match=re.escape(message)):
        use(text)
    assert Policy.of(book).terms("splits").weight == 2


def test_a_policy_that_was_stored_by_a_rename_is_read_whole(book):
    """A rename used to store every setting of an assignment under `late` too."""
    book.put_policy(
        '{"late": {"weight": 1.0, "due": null, "percent_per_day": 5.0, "excused": []},'
        ' "assignments": {"splits": {"due": "2027-01-15T09:00:00Z", "percent_per_day": 0}}}'
    )
    policy = Policy.of(book)
    assert [policy.terms(name).percent_per_day for name in ("splits", "other")] == [0, 5]


def test_an_assignment_still_to_come_must_be_in_the_course(book, use):
    use("[assignments.boosting]\nweight = 3", course=["splits", "boosting"])
    assert Policy.of(book).terms("boosting").weight == 3
    with pytest.raises(UserError, match="no assignment named 'essay'"):
        use("[assignments.essay]", course=["splits", "boosting"])


def test_later_commands_remember_the_policy_and_name_unknown_students(book, out, tmp_path):
    put(book, "ada-sample", why="", submitted_at=datetime(2027, 1, 16, 12))
    policy = tmp_path / "policy.toml"
    policy.write_text(LATE_RULES.format(zone="UTC", due="2027-01-15") + 'excused = ["ada-sampel"]')
    assert run("report", "--out", out, "--policy", policy).exit_code == 0
    policy.unlink()
    (out / "splits/grades.csv").unlink()
    assert "Did you mean 'ada-sample'?" in run("report", "--out", out).stderr
    row = read_table(out / "splits/grades.csv")["ada-sample"]
    assert (row["late"], row["penalty"], row["final"]) == ("yes", "1", "7")
    assert "costs 10%" in (out / "splits/feedback/ada-sample.html").read_text()


def test_the_manuals_policy_is_valid(book, use):
    manual = (Path(__file__).parents[2] / "docs/final-grades.md").read_text()
    use(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert Policy.of(book).terms("02-gradient-descent").percent_per_day == 10
