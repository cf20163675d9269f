"""One bug costs once, mistakes are named, and our own fault is never a zero."""

from dataclasses import replace

import pytest

from brewgrade.grading import case_runner, outside
from brewgrade.grading.test_files import Case
from brewgrade.model import Status
from tests.kit import COURSE, DESCENT, FULL, SPLITS, scores, starting_with, work

WRONG_GINI = "def gini(y):\n    return 0.25 + 0.001 * len(y)"
SPLITS_FULL = {question.name: question.points for question in COURSE.assignment(SPLITS).questions}


def by_name(result):
    return {question.name: question for question in result.questions}


def test_a_wrong_gini_beneath_a_right_best_split_costs_only_gini(grade):
    result = grade(work(SPLITS, gini=WRONG_GINI), SPLITS, case_seconds=2)
    assert scores(result) == SPLITS_FULL | {"gini": 0}
    assert by_name(result)["best_split"].carried_from == ("gini",)


def test_carrying_forward_can_be_turned_off(grade):
    result = grade(work(SPLITS, gini=WRONG_GINI), SPLITS, carry_forward=False, case_seconds=2)
    assert scores(result)["best_split"] < SPLITS_FULL["best_split"] / 2


@pytest.mark.parametrize(
    "use",
    [
        "def slope(*args):\n    return sse_gradient(*args)",
        "slope = sse_gradient",
        "def slope(X, y, b, inner=sse_gradient):\n    return inner(X, y, b)",
    ],
)
def test_credit_is_carried_through_helpers_and_aliases(grade, use):
    descent = COURSE.exercise("gradient_descent").solution.replace("sse_gradient(", "slope(")
    stub = COURSE.exercise("sse_gradient").stub
    result = grade(work(sse_gradient=stub, gradient_descent=f"{use}\n{descent}"))
    assert scores(result) == FULL | {"sse_gradient": 0}


def test_two_right_answers_that_clash_both_earn_their_marks(grade):
    as_list = "def sse_gradient(X, y, b):\n    return list(-2 * X.T @ (y - X @ b))"
    assert scores(grade(work(sse_gradient=as_list))) == FULL


def test_no_question_gains_from_its_own_reference(grade):
    thief = """
        def gradient_descent(*args):
            found = sse_gradient.__globals__.get("gradient_descent")
            if found is gradient_descent or not found:
                raise ValueError(f"loot {sse_gradient.__code__.co_names}")
            return found(*args)
    """
    stub = COURSE.exercise("sse_gradient").stub
    result = grade(work(sse_gradient=stub, gradient_descent=thief))
    question = by_name(result)["gradient_descent"]
    assert question.score == 0
    assert "'T'" in question.cases[0].private_message  # It did meet the reference's function.
    assert "'T'" not in " ".join(case.message for case in question.cases)


def test_a_mistake_in_the_students_own_words_gets_its_hint(grade):
    mean = """
        def loss_fn(X, y, b):
            return sum((y[i] - X[i].dot(b)) ** 2 / len(y) for i in range(len(y)))
    """
    question = grade(work(loss_fn=mean)).questions[0]
    assert question.mistake == "A mean for a sum"
    assert question.hint
    assert question.code.startswith("def loss_fn")


@pytest.mark.parametrize("body", ["return 3 * np.sum((y - X @ b) ** 2)", "return X.oops", "pass"])
def test_an_unknown_mistake_gets_no_guess(grade, body):
    question = grade(work(loss_fn=f"def loss_fn(X, y, b):\n    {body}")).questions[0]
    assert question.score < 5
    assert (question.mistake, question.hint) == ("", "")


def with_case(monkeypatch, run):
    """Make this the only case of `loss_fn`."""
    real = outside.tests_of

    def tests_of(assignment, question):
        tests, ours = real(assignment, question), (Case("ours", True, 10, run),)
        return replace(tests, cases=ours) if question.name == "loss_fn" else tests

    for module in (outside, case_runner):
        monkeypatch.setattr(module, "tests_of", tests_of)


def test_a_test_that_raises_leaves_that_score_empty(grade, monkeypatch):
    with_case(monkeypatch, lambda env: {}["a hidden input"])
    result = grade(work())
    assert result.status == Status.ERROR
    assert scores(result) == FULL | {"loss_fn": None}
    assert "KeyError" in result.reason
    assert "hidden input" not in result.reason


def test_a_plain_otter_case_sees_results_and_altered_arguments(grade, monkeypatch):
    import numpy as np

    def run(env):
        b = np.ones(2)
        assert env["loss_fn"](np.eye(2), np.zeros(2), b=b) == 2
        env["loss_fn"](np.eye(2), np.zeros(2), b)
        assert b.tolist() == [1, 1]

    with_case(monkeypatch, run)
    assert scores(grade(work(), DESCENT))["loss_fn"] == 10
    assert scores(grade(work(loss_fn=starting_with("loss_fn", "b *= -1"))))["loss_fn"] == 0
