import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season
from coffeeshop.split_checks import is_as_good, is_split

OK_FORMAT = False
name = "best_regression_split"
points = 10
call = Caller(name, forbidden=["sklearn.tree", "sklearn.ensemble", "coffeeshop.models"])


@test_case(name="the four tips of the lesson, in the order they came")
def four_tips(best_regression_split):
    X, y = np.array([[12.0], [4.0], [20.0], [7.0]]), np.array([6.0, 1.0, 7.0, 2.0])
    is_split(call(best_regression_split, X, y), feature=0, between=(7, 12), gain=6.25)


@test_case(name="two features with repeated values")
def two_features(best_regression_split):
    X = np.array([[1.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 7.0]])
    y = np.array([2.0, 1.0, 6.0, 7.0])
    is_split(call(best_regression_split, X, y), feature=1, between=(7, 9), gain=3.0)


@test_case(name="at least 2 rows on each side, and then at least 3")
def leaf_sizes(best_regression_split):
    X, y = np.array([[1.0], [2.0], [3.0], [4.0], [5.0]]), np.array([1.0, 1.0, 1.0, 1.0, 11.0])
    is_split(call(best_regression_split, X, y, 2), feature=0, between=(3, 4), gain=6.0)
    call(best_regression_split, X, y, 3).equals(None)


def judge(search, X, y, *leaf_size):
    X, y = np.asarray(X), np.asarray(y)
    is_as_good(
        call(search, X, y, *leaf_size),
        call.expected(reference.best_regression_split, X, y, *leaf_size),
        X,
        max(leaf_size, default=1),
        lambda left: reference.information_gain(y, left, reference.mse_impurity),
    )


def judge_in_line(search, targets, *leaf_size, start=0.0, step=1.0):
    """One feature, along which the targets come in this order. The rows are shuffled."""
    order = call.rng(len(targets)).permutation(len(targets))
    judge(search, start + step * order[:, None], np.asarray(targets)[order], *leaf_size)


@test_case(name="the busy season, and the best feature in any column", hidden=True)
def season(best_regression_split):
    shop, rng = busy_season(), call.rng()
    rows = rng.choice(300, 60, replace=False)
    judge(best_regression_split, shop.X[rows], shop.tip[rows], 5)
    X = rng.normal(size=(25, 3))
    judge(best_regression_split, X, -X[:, 1])
    judge(best_regression_split, np.eye(4, 40, 36), [1.0, 2.0, 1.5, 8.0])


@test_case(name="repeated values, constant features and integer arrays", hidden=True)
def repeats(best_regression_split):
    x = np.repeat([-4, -3, -2, -1], [3, 6, 2, 4])
    y = np.repeat([9, 2], [7, 8])
    judge(best_regression_split, np.column_stack([np.full(15, 5), x]), y)
    judge(best_regression_split, np.column_stack([-x, np.full(15, 5)]), y, 6)
    judge(best_regression_split, [[-1], [1], [1], [-1], [2]], [3, 5, 5, 3, 5])
    judge(best_regression_split, [[-2], [-1], [0]], [3, 5, 5])
    rng = call.rng()
    judge(best_regression_split, rng.integers(-2, 3, (30, 3)), rng.integers(-9, 9, 30), 4)


@test_case(name="the smallest allowed side, on the left and on the right", hidden=True)
def smallest_side(best_regression_split):
    for tips in ([9.5] + [1.0] * 7, [1.0] * 7 + [9.5]):
        judge_in_line(best_regression_split, tips)
        judge_in_line(best_regression_split, tips, 3)
    judge_in_line(best_regression_split, [7.0, 6.0, 1.0, 2.0, 1.0, 2.0], 3)
    judge_in_line(best_regression_split, [6.0, 2.5])
    judge(best_regression_split, [[0, 0], [1, 0], [1, 0], [1, 1], [1, 1]], [8, 1, 1, 1, 1], 2)


@test_case(name="no split is allowed", hidden=True)
def not_allowed(best_regression_split):
    judge(best_regression_split, [[2.0, 5.0]], [1.5])
    judge(best_regression_split, np.full((4, 2), 3.0), np.arange(4.0))
    judge(best_regression_split, [[1.0], [2.0], [2.0], [2.0], [2.0], [3.0]], np.arange(6.0), 2)
    judge_in_line(best_regression_split, np.arange(7.0), 4)
    judge_in_line(best_regression_split, np.arange(3.0), 10)


@test_case(name="ties, and gains that are tiny or zero", hidden=True)
def small_gains(best_regression_split):
    judge(best_regression_split, [[0, 0], [1, 1], [2, 2], [3, 3]], [1.0, 4.0, 4.0, 1.0])
    judge(best_regression_split, [[0, 0], [0, 1], [1, 0], [1, 1]], [1.0, 4.0, 4.0, 1.0])
    judge_in_line(best_regression_split, [2.5] * 5, 2)
    judge_in_line(best_regression_split, [0.0, 3e-5, 0.0, 4e-4, 5e-4])


@test_case(name="huge values, and values very close together", hidden=True)
def scales(best_regression_split):
    tips = np.array([1.0, 2.0, 1.5, 6.0, 7.0, 4.0, 6.5])
    judge_in_line(best_regression_split, tips * 1e6, start=1.7e9 + 1)
    judge_in_line(best_regression_split, tips / 1000 - 1000, step=3e-9)


@test_case(name="fifty thousand rows, in time", hidden=True)
def many_rows(best_regression_split):
    rng = call.rng()
    rank = rng.permutation(50_000)
    # The step comes after a prime number of rows, so a search in strides passes over it.
    tips = 5 * (rank >= 31_847) + rng.uniform(size=len(rank))
    judge(best_regression_split, np.sqrt(rank)[:, None], tips)
