import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "information_gain"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


def spread(y):
    """An impurity that is easy on paper: the largest value minus the smallest."""
    return float(np.max(y) - np.min(y)) if len(y) else 0.0


@test_case(name="three left and one right, with largest minus smallest as the impurity")
def three_and_one(information_gain):
    y, goes_left = np.array([1, 2, 3, 9]), np.array([True, True, True, False])
    call(information_gain, y, goes_left, spread).equals(6.5)


@test_case(name="two left and three right, in no order")
def two_and_three(information_gain):
    y, goes_left = np.array([7, 1, 11, 3, 6]), np.array([False, True, False, True, False])
    call(information_gain, y, goes_left, spread).equals(6.2)


@test_case(name="everyone goes left")
def all_left(information_gain):
    call(information_gain, np.array([2, 5]), np.array([True, True]), spread).equals(0.0)


def variance(y):
    return float(np.var(y)) if len(y) else 0.0


def distance_from_median(y):
    return float(np.mean(np.abs(np.asarray(y) - np.median(y)))) if len(y) else 0.0


def size_of_median(y):
    """Unlike the usual impurities, it is not 0 for a single row, and a split can raise it."""
    return float(abs(np.median(y))) if len(y) else 0.0


def outvoted(y):
    """The share outside the commonest class."""
    return float(1 - np.bincount(y).max() / len(y)) if len(y) else 0.0


def sides(rng, n):
    """Each side has a row, and the two are of different sizes if they can be."""
    return rng.permutation(n) < rng.choice([k for k in range(1, n) if 2 * k != n or n == 2])


inputs = Inputs(call, reference.information_gain)


@inputs.ordinary("splits of labels and of tips")
def small_splits(rng):
    for n in range(3, 10):
        y = small.labels(rng, n, classes=2)
        yield y, sides(rng, n), outvoted
        yield y, y == n % 2, outvoted  # The best of splits leaves nothing but zeros on one side.
        yield small.numbers(rng, n, low=1, high=9), sides(rng, n), variance
    yield small.labels(rng, 9, classes=3), sides(rng, 9), outvoted
    yield np.array([1.0, 2.0, 6.0, 9.0]), np.arange(4) < 2, variance


@inputs.edge("negative numbers, and labels with gaps")
def any_labels(rng):
    for n in (3, 5, 6):
        yield small.numbers(rng, n, low=-9, high=2), sides(rng, n), distance_from_median
        yield 7 * small.labels(rng, n, classes=3) + 3, sides(rng, n), outvoted


@inputs.edge("an impurity that a split can raise, and that is not 0 for one row")
def unusual_impurity(rng):
    yield np.array([-5, 0, 2]), np.array([True, False, False]), size_of_median
    yield np.array([-5, -5, 1, 4, 4]), np.arange(5) < 2, size_of_median
    yield np.array([3, 8]), np.array([False, True]), size_of_median


@inputs.edge("an empty side")
def empty_side(rng):
    for n in (1, 2, 4):
        for side in (False, True):
            yield np.arange(1.0, n + 1), np.full(n, side), variance


@inputs.edge("splits that gain little or nothing")
def little_gain(rng):
    yield np.array([5, 5, 5]), np.array([True, False, True]), outvoted
    yield np.array([0, 1, 0, 1, 0, 1]), np.arange(6) < 2, outvoted
    yield np.array([1.0, 3.0, 2.01]), np.array([True, True, False]), variance


@inputs.secret("larger splits")
def larger_splits(rng):
    y = rng.uniform(0, 9, rng.integers(105, 300))
    yield y, y + rng.normal(size=len(y)) < 3, variance
    yield (y // 3).astype(int), y + rng.normal(size=len(y)) < 3, outvoted
