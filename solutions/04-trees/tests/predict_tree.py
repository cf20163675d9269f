import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season
from coffeeshop.tree_checks import leaf, split

OK_FORMAT = False
name = "predict_tree"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


def lesson_tree():
    return split(0, 7.0, 0.1, split(1, 10.0, 0.2, leaf(1), leaf(2)), leaf(0))


@test_case(name="three customers, in the tree of the lesson")
def three_customers(predict_tree):
    X = np.array([[9.0, 8.0], [3.0, 8.0], [3.0, 13.0]])
    call(predict_tree, lesson_tree(), X).equals([0, 1, 2])


@test_case(name="a row on the threshold, and leaves of 4 and 6.5")
def on_threshold(predict_tree):
    X = np.array([[10], [11], [9]])
    call(predict_tree, split(0, 10.0, 1.0, leaf(4), leaf(6.5)), X).equals([4, 6.5, 4])


@test_case(name="a tree that is a single leaf")
def single_leaf(predict_tree):
    call(predict_tree, leaf(3), np.array([[1.0, 2.0], [5.0, 6.0]])).equals([3, 3])


def agrees(predict_tree, tree, X):
    X = np.asarray(X)
    call(predict_tree, tree, X).equals(reference.predict_tree(tree, X))


def random_tree(rng, X, depth):
    """Its thresholds are values of X, and each leaf has a value of its own."""
    if depth == 0 or len(X) < 2:
        return leaf(float(rng.normal(0, 5)), len(X))
    feature = int(rng.integers(X.shape[1]))
    x = X[:, feature]
    threshold = float(np.sort(x)[(len(x) - 1) // 2])
    sides = (random_tree(rng, X[rows], depth - 1) for rows in (x <= threshold, x > threshold))
    return split(feature, threshold, 0.1, *sides)


@test_case(name="customers of the busy season", hidden=True)
def season(predict_tree):
    X = busy_season().X
    agrees(predict_tree, random_tree(call.rng(), X, 4), X)


@test_case(name="integer rows, many of them repeated or on a threshold", hidden=True)
def integers(predict_tree):
    rng = call.rng()
    X = rng.integers(-3, 4, (40, 2))
    agrees(predict_tree, random_tree(rng, X, 3), X)
    agrees(predict_tree, split(0, -1.5, 0.1, leaf(0.25), leaf(0.75)), [[-1], [-2]])


@test_case(name="a single row, and leaves that no row reaches", hidden=True)
def single_row(predict_tree):
    agrees(predict_tree, lesson_tree(), [[2.0, 12.0, 5.0]])
    agrees(predict_tree, lesson_tree(), [[8.0, 1.0], [9.0, 20.0]])


@test_case(name="a single leaf, whatever its value", hidden=True)
def only_a_leaf(predict_tree):
    agrees(predict_tree, leaf(0, 9), np.ones((4, 3)))
    agrees(predict_tree, leaf(-2.75, 9), np.ones((1, 2), dtype=int))


@test_case(name="zeros as the feature, the threshold, the gain and the value", hidden=True)
def zeros(predict_tree):
    tree = split(0, 0.0, 0.0, leaf(0), split(1, 0.0, 0.0, leaf(-1), leaf(70_001.5)))
    agrees(predict_tree, tree, [[0.0, 5.0], [1.0, 0.0], [-1.0, -1.0], [2.0, 2.0]])


@test_case(name="values just either side of a threshold", hidden=True)
def close(predict_tree):
    for threshold, step in ((7e-9, 3e-9), (1.7e9, 1.0)):
        X = threshold + step * np.array([[1], [0], [-1]])
        agrees(predict_tree, split(0, threshold, 0.1, leaf(5), leaf(8)), X)


@test_case(name="a very deep, lopsided tree", hidden=True)
def deep(predict_tree):
    tree = leaf(-1.0)
    for level in range(110):
        tree = split(0, float(level), 0.1, tree, leaf(level / 2))
    agrees(predict_tree, tree, [[-5.0], [0.5], [60.0], [200.0]])
