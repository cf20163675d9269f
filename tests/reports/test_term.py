"""Who is struggling, and who has stopped handing in."""

from dataclasses import replace

from brewgrade.model import Status
from brewgrade.reports.term import Term
from brewgrade.scoring.grades import ClassGrades
from tests.gradebook.synthetic import SPLITS, put, run


def progress(book, scores):
    """Each student has a score out of 4 for each week, a status, or None for no row at all."""
    term = Term()
    for week in range(len(next(iter(scores.values())))):
        assignment = replace(SPLITS, name=f"week{week}")
        book.put_assignment(assignment)
        for key, weeks in scores.items():
            if isinstance(score := weeks[week], Status):
                put(book, key, status=score, why=None, assignment=assignment.name)
            elif score is not None:
                put(book, key, score, score, assignment=assignment.name)
        term.add(ClassGrades(book, assignment), [])
    return {each.student.key: each for each in term.students()}


def test_struggling_is_judged_on_code_while_marking_is_pending(book):
    scores = {"weak": [1, 1, 1, 4], "fading": [4, 4, 1, 1], "one slip": [4, 4, 4, 0]}
    assert {key: each.struggle for key, each in progress(book, scores).items()} == {
        "weak": "43% on code so far",
        "fading": "25% and 25% on code in their last two",
        "one slip": "",
    }


def test_stopping_is_not_an_earlier_gap_or_being_behind_an_early_bird(book):
    scores = {
        "early": [4, 4, 4, 4],
        "gap": [4, None, 4, None],
        "gone": [4, Status.UNTOUCHED, None, None],
        "damaged": [4, 4, Status.UNREADABLE, None],
    }
    missed = {key: each.missed for key, each in progress(book, scores).items()}
    assert missed == {"early": 0, "gap": 0, "gone": 2, "damaged": 0}


def test_due_dates_set_the_order_and_an_excuse_is_no_absence(book, out, tmp_path):
    scores = {"steady": [4, 4], "late starter": [4, None], "gone": [None, 4], "ill": [None, 4]}
    progress(book, scores)
    policy = tmp_path / "policy.toml"
    policy.write_text(
        'timezone = "UTC"\n[assignments.week1]\ndue = 2027-01-01\n'
        '[assignments.week0]\ndue = 2027-02-01\nexcused = ["ill"]',
        encoding="utf-8",
    )
    run("report", "--out", out, "--policy", policy)
    assert [key for key, each in progress(book, scores).items() if each.missed] == ["gone"]
