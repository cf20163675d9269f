"""Answers that were written from the handouts alone get a fair score and useful feedback."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from brewgrade.checking.expected_results import answer_job
from brewgrade.formats.native import read_assignment
from brewgrade.grading import Grader
from brewgrade.grading.pool import grade_all, prepared_sandbox
from brewgrade.model import Origin, QuestionResult
from brewgrade.sandbox import confinement
from tests.kit import COURSE, DESCENT

FOLDER = Path(__file__).parent
ASSIGNMENTS = sorted(path.stem for path in FOLDER.glob("*.toml"))
FULL_MARKS, MOST_IF_WRONG = 10, 6


class Graded(NamedTuple):
    label: str
    reason: str
    result: QuestionResult

    def __repr__(self):
        return f"{self.result.name} earns {self.result.score}: {self.reason}"


def answers_to(assignment):
    return tomllib.loads((FOLDER / f"{assignment}.toml").read_text(encoding="utf-8"))["answer"]


def grade(assignment, answers):
    """Each answer in a notebook that is otherwise solved, under a course's default settings."""
    origin = Origin("native", str(COURSE.root))
    grader = Grader([read_assignment(COURSE, assignment, origin)], not confinement.missing())
    jobs = [answer_job(COURSE, assignment, each["question"], each["code"]) for each in answers]
    with prepared_sandbox(grader, [assignment]) as sandbox:
        results = dict(grade_all(grader, sandbox, jobs, 1))
    return [Graded(a["label"], a["reason"], *results[i].questions) for i, a in enumerate(answers)]


@cache
def all_graded(assignment):
    return grade(assignment, answers_to(assignment))


def labelled(*labels):
    return [each for name in ASSIGNMENTS for each in all_graded(name) if each.label in labels]


def test_a_few_answers_are_scored_in_proportion_and_explained():
    answers = [each for each in answers_to(DESCENT) if each["question"] == "sse_gradient"]
    allowed = {"right": [10], "ordinary": range(7), "edge": range(6, 10)}
    for each in grade(DESCENT, answers):
        assert int(each.result.score) in allowed[each.label], each
        assert bool(each.result.example) == (each.label != "right"), each


@pytest.mark.slow
@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_right_answers_earn_full_marks_and_no_others_do(assignment):
    for each in all_graded(assignment):
        assert each.result.score is not None and not each.result.hold, each
        assert (each.result.score == pytest.approx(FULL_MARKS)) == (each.label == "right"), each


@pytest.mark.slow
def test_nine_in_ten_wrong_answers_get_an_example_or_a_hint():
    wrong = labelled("ordinary", "edge")
    unexplained = [each for each in wrong if not (each.result.example or each.result.hint)]
    assert len(unexplained) <= len(wrong) / 10, unexplained


@pytest.mark.slow
def test_nine_in_ten_errors_on_ordinary_input_earn_six_or_less():
    wrong = labelled("ordinary")
    too_high = [each for each in wrong if each.result.score > MOST_IF_WRONG]
    assert len(too_high) <= len(wrong) / 10, too_high


@pytest.mark.slow
def test_most_slips_at_an_edge_keep_six_or_more():
    slips = labelled("edge")
    too_low = [each for each in slips if each.result.score < MOST_IF_WRONG]
    assert len(too_low) < len(slips) / 2, too_low
