import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season
from coffeeshop.split_checks import is_as_good, is_split

OK_FORMAT = False
name = "best_split"
points = 10
call = Caller(name, forbidden=["sklearn.tree", "sklearn.ensemble", "coffeeshop.models"])


@test_case(name="the six customers of the lesson, in the order they came")
def six_customers(best_split):
    X, y = np.array([[6.0], [1.0], [9.0], [4.0], [8.0], [3.0]]), np.array([0, 1, 0, 1, 1, 1])
    is_split(call(best_split, X, y), feature=0, between=(4, 6), gain=2 / 9)


@test_case(name="two features with repeated values, and three classes")
def two_features(best_split):
    X = np.array([[1.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 7.0]])
    y = np.array([0, 0, 0, 1, 1, 2])
    is_split(call(best_split, X, y), feature=1, between=(7, 9), gain=19 / 90)


@test_case(name="at least 2 rows on each side, and then at least 4")
def leaf_sizes(best_split):
    X, y = np.array([[1.0], [3.0], [4.0], [6.0], [8.0], [9.0]]), np.array([1, 1, 1, 1, 1, 0])
    is_split(call(best_split, X, y, 2), feature=0, between=(6, 8), gain=1 / 9)
    call(best_split, X, y, 4).equals(None)


def judge(best_split, X, y, *leaf_size):
    X, y = np.asarray(X), np.asarray(y)
    is_as_good(
        call(best_split, X, y, *leaf_size),
        call.expected(reference.best_split, X, y, *leaf_size),
        X,
        max(leaf_size, default=1),
        lambda left: reference.information_gain(y, left, reference.gini),
    )


def judge_in_line(best_split, labels, *leaf_size, start=0.0, step=1.0):
    """One feature, along which the labels come in this order. The rows are shuffled."""
    order = call.rng(len(labels)).permutation(len(labels))
    judge(best_split, start + step * order[:, None], np.asarray(labels)[order], *leaf_size)


@test_case(name="customers of the busy season", hidden=True)
def season(best_split):
    shop = busy_season()
    rows = call.rng().choice(300, 24, replace=False)
    judge(best_split, shop.X[rows], shop.comes_back[rows])


@test_case(name="many classes with any labels, and the best feature in any column", hidden=True)
def any_column(best_split):
    rng = call.rng()
    for column in (0, 1):
        X = rng.integers(0, 2, (13, 3)).astype(float)
        X[:, column] = rng.normal(size=13)
        rank = X[:, column].argsort().argsort()
        judge(best_split, X, np.array([-4, 300, -1, 4])[rank * 4 // 13])
    judge(best_split, np.eye(4, 40, 36), np.array([0, 0, 0, 1]) - 10**9)
    # Counting errors, and then entropy, would choose another cut than Gini does.
    judge_in_line(best_split, [0, 0, 0, 0, 1, 0, 0, 1, 0, 1])
    judge_in_line(best_split, [0, 0, 0, 1, 0, 1, 2])


@test_case(name="repeated values, constant features and integer arrays", hidden=True)
def repeats(best_split):
    x = np.repeat([-4, -3, -2, -1], [3, 6, 2, 4])
    y = np.repeat([1, 0], [7, 8])
    judge(best_split, np.column_stack([np.full(15, 5), x]), y)
    judge(best_split, np.column_stack([-x, np.full(15, 5)]), y, 6)
    judge(best_split, [[-1], [1], [1], [-1], [2]], [3, 5, 5, 3, 5])
    judge(best_split, [[-2], [-1], [0]], [3, 5, 5])
    rng = call.rng()
    judge(best_split, rng.integers(-2, 3, (30, 3)), rng.integers(0, 3, 30), 4)


@test_case(name="the smallest allowed side, on the left and on the right", hidden=True)
def smallest_side(best_split):
    for labels in ([1] + [0] * 7, [0] * 7 + [1]):
        judge_in_line(best_split, labels)
        judge_in_line(best_split, labels, 3)
    judge_in_line(best_split, [1, 1, 0, 0, 0, 0, 0, 0], 4)
    judge_in_line(best_split, [6, 2])
    judge(best_split, [[0, 0], [1, 0], [1, 0], [1, 1], [1, 1]], [1, 0, 0, 0, 0], 2)


@test_case(name="no split is allowed", hidden=True)
def not_allowed(best_split):
    judge(best_split, [[2.0, 5.0]], [1])
    judge(best_split, np.full((4, 2), 3.0), [0, 0, 1, 1])
    judge(best_split, [[1.0], [2.0], [2.0], [2.0], [2.0], [3.0]], [0, 0, 0, 1, 1, 1], 2)
    judge_in_line(best_split, [0, 0, 0, 1, 1], 3)
    judge_in_line(best_split, [0, 1, 1], 10)


@test_case(name="ties, near ties, and gains that are tiny or zero", hidden=True)
def small_gains(best_split):
    judge(best_split, [[0, 0], [1, 1], [2, 2], [3, 3]], [0, 1, 1, 0])
    judge(best_split, [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    judge_in_line(best_split, [2] * 5, 2)
    # The only split gains 3e-6: 9 of 19 come back on one side, and 10 of 21 on the other.
    X = np.repeat([[0.0], [1.0]], [19, 21], axis=0)
    judge(best_split, X, np.repeat([1, 0, 1, 0], [9, 10, 10, 11]))
    # The best feature wins narrowly: among useless ones, and then after an almost perfect one.
    rows = np.arange(101)
    judge(best_split, (rows[:, None] < [2, 6, 4]).astype(float), rows % 2)
    judge(best_split, (rows[:, None] < [49, 50]).astype(float), (rows < 50).astype(int))


@test_case(name="many values, huge values and values very close together", hidden=True)
def scales(best_split):
    # A search that tries only a grid of thresholds, or of quantiles, misses the very last gap.
    judge_in_line(best_split, np.repeat([0, 1], [270, 1]), start=-50.0, step=0.37)
    judge_in_line(best_split, [0, 0, 0, 1, 1, 0, 1], start=1.7e9 + 1)
    judge_in_line(best_split, [0, 0, 0, 1, 1, 0, 1], step=3e-9)
