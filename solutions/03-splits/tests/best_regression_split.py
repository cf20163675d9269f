import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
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


def judge(result, best, X, y, min_samples_leaf=1):
    def gain_of(left):
        return reference.information_gain(y, left, reference.mse_impurity)

    is_as_good(result, best, X, min_samples_leaf, gain_of)


def in_line(rng, y, *leaf_size, start=1.0, step=1.0):
    """One feature, along which y comes in this order. The rows are shuffled."""
    order = rng.permutation(len(y))
    return start + step * order[:, None], np.asarray(y)[order], *leaf_size


def arrays(X, y, *leaf_size):
    return np.array(X), np.array(y), *leaf_size


inputs = Inputs(call, reference.best_regression_split, judge=judge)


@inputs.ordinary("a few tips, with and without a leaf size")
def few_tips(rng):
    for tips in ([6.0, 2.5], [9.0, 1.0, 2.0], [1.0, 2.0, 9.0]):
        yield in_line(rng, tips)
    for tips in ([7.0, 6.0, 1.0, 2.0], [9.0, 1.0, 2.0, 1.5, 3.0], [3.0, 1.5, 2.0, 1.0, 9.0]):
        yield in_line(rng, tips, 2)
    yield in_line(rng, [1.0, 2.0, 6.0, 7.5], start=0.1, step=0.25)
    yield in_line(rng, [1.0, 6.0, 7.5], start=-5.0)
    for n, d, leaf_size in [(3, 2, 1), (4, 2, 1), (5, 3, 1), (6, 2, 2), (7, 3, 2), (8, 3, 3)]:
        yield small.features(rng, n, d), small.numbers(rng, n, low=1, high=9), leaf_size


@inputs.edge("repeated values, constant features and integer arrays")
def repeats(rng):
    yield arrays([[1.0], [2.0], [2.0]], [1.0, 1.0, 7.0])
    yield arrays([[1.0], [1.0], [2.0]], [7.0, 1.0, 1.0])
    yield arrays([[5, -2], [5, -1], [5, 0]], [3, 5, 5])
    yield arrays([[-1], [1], [1], [-1], [2]], [3, 5, 5, 3, 5])
    yield arrays([[0, 0], [1, 0], [1, 0], [1, 1], [1, 1]], [8, 1, 1, 1, 1], 2)
    yield np.repeat([[4], [3], [2], [1]], [2, 3, 1, 2], axis=0), np.repeat([9, 2], 4), 3
    yield rng.integers(-2, 2, (10, 2)), rng.integers(-9, 9, 10), 2


@inputs.edge("no split is allowed")
def not_allowed(rng):
    yield arrays([[2.0, 5.0]], [1.5])
    yield np.full((2, 2), 3.0), np.array([1.0, 2.0])
    yield in_line(rng, [1.0, 2.0, 4.0], 2)
    yield in_line(rng, [1.0, 2.0, 4.0], 10)
    yield arrays([[1.0], [2.0], [2.0], [3.0]], [1.0, 2.0, 4.0, 5.0], 2)


@inputs.edge("ties, and gains that are tiny or zero")
def small_gains(rng):
    yield in_line(rng, [2.5] * 3)
    yield arrays([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [3.0, 3.0]], [1.0, 4.0, 4.0, 1.0])
    yield arrays([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], [1.0, 4.0, 4.0, 1.0])
    yield in_line(rng, [0.0, 0.0003, 0.004, 0.005])


@inputs.edge("huge values, values very close together, and many columns")
def scales(rng):
    yield in_line(rng, [1e6, 2e6, 6e6, 7e6], start=1.7e9 + 1)
    yield in_line(rng, [-999.999, -999.998, -999.994, -999.993], start=0.0, step=3e-9)
    yield np.eye(2, 24, 23), np.array([1.0, 8.0])


@inputs.large("fifty thousand rows, in time", points=2)
def many_rows(rng):
    rank = rng.permutation(50_000)
    # The step comes after a prime number of rows, so a search in strides passes over it.
    yield np.sqrt(rank)[:, None], 5 * (rank >= 31_847) + rng.uniform(size=len(rank))


@inputs.secret("more customers", points=1)
def more_customers(rng):
    yield rng.normal(size=(25, 3)), rng.uniform(0, 9, 25)
    yield rng.normal(size=(105, 4)), rng.uniform(0, 9, 105), 5
