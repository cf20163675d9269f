import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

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


def unlike_pairs(y):
    return float(np.mean(np.not_equal.outer(np.asarray(y), np.asarray(y)))) if len(y) else 0.0


def variance(y):
    return float(np.var(y)) if len(y) else 0.0


def distance_from_median(y):
    return float(np.mean(np.abs(np.asarray(y) - np.median(y)))) if len(y) else 0.0


def size_of_median(y):
    """Unlike the usual impurities, it is not 0 for a single row, and a split can raise it."""
    return float(abs(np.median(y))) if len(y) else 0.0


def outvoted(y):
    """The share outside the commonest class. Like many a `gini`, it needs labels to be integers."""
    return float(1 - np.bincount(y).max() / len(y)) if len(y) else 0.0


def agrees(information_gain, y, goes_left, impurity):
    arguments = np.asarray(y), np.asarray(goes_left), impurity
    call(information_gain, *arguments).equals(reference.information_gain(*arguments))


@test_case(name="who came back, split by the wait", hidden=True)
def returns(information_gain):
    shop = busy_season()
    quick = shop.X[:, 4] <= call.rng().uniform(7, 9)
    agrees(information_gain, shop.comes_back, quick, unlike_pairs)


@test_case(name="the tips, split by the order", hidden=True)
def tips(information_gain):
    shop = busy_season()
    agrees(information_gain, shop.tip, shop.X[:, 0] <= call.rng().uniform(7, 11), variance)


@test_case(name="many classes, with any labels", hidden=True)
def many_classes(information_gain):
    y = call.rng().permutation(np.repeat([-7, -1, 0, 3, 40], [3, 8, 5, 2, 9]))
    agrees(information_gain, y, (y < 0) | (np.arange(27) % 5 == 0), unlike_pairs)
    agrees(information_gain, y + 7, y < 0, outvoted)


@test_case(name="impurities that you have not met", hidden=True)
def other_impurity(information_gain):
    y = call.rng().normal(0, 1000, 19)
    agrees(information_gain, y, y > np.sort(y)[5], distance_from_median)
    agrees(information_gain, [-5, -5, 1, 4, 4], np.arange(5) < 2, size_of_median)


@test_case(name="a side with a single row", hidden=True)
def lone_row(information_gain):
    y = call.rng().normal(size=9)
    agrees(information_gain, y, y == y.max(), variance)
    agrees(information_gain, y, y > y.min(), variance)
    agrees(information_gain, [3, 8], [False, True], unlike_pairs)
    agrees(information_gain, [-5, 0, 2], [True, False, False], size_of_median)


@test_case(name="an empty side", hidden=True)
def empty_side(information_gain):
    y = call.rng().normal(size=7)
    agrees(information_gain, y, [False] * 7, variance)
    agrees(information_gain, y, [True] * 7, variance)
    agrees(information_gain, [4], [False], unlike_pairs)


@test_case(name="splits that gain little or nothing", hidden=True)
def little_gain(information_gain):
    agrees(information_gain, [0, 1, 0, 1, 0, 1], np.arange(6) < 2, unlike_pairs)
    agrees(information_gain, [5, 5, 5], [True, False, True], unlike_pairs)
    agrees(information_gain, np.arange(101) % 2, np.arange(101) < 40, unlike_pairs)
