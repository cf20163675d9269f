import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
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


def random_tree(rng, depth, d, values):
    """Its thresholds end in a half, and each leaf takes the next of the values."""
    if depth == 0:
        return leaf(next(values))
    sides = [random_tree(rng, depth - 1, d, values) for _ in range(2)]
    return split((depth + 1) % d, int(rng.integers(3, 7)) + 0.5, 0.1, *sides)


inputs = Inputs(call, reference.predict_tree)


@inputs.ordinary("small trees of labels and of tips")
def small_trees(rng):
    for depth, d, n in [(1, 1, 2), (1, 2, 3), (2, 2, 4), (2, 2, 6), (2, 3, 6), (3, 3, 8)]:
        for values in (rng.permutation(8), rng.permutation(8) + 0.25):
            yield random_tree(rng, depth, d, iter(values.tolist())), small.features(rng, n, d)


@inputs.edge("rows on a threshold")
def on_a_threshold(rng):
    yield split(0, 2.0, 0.1, leaf(1), leaf(0)), np.array([[2.0]])
    yield lesson_tree(), np.array([[7.0, 10.0], [7.0, 11.0], [8.0, 10.0]])


@inputs.edge("integer rows, and repeated rows")
def integers(rng):
    yield split(0, -1.5, 0.1, leaf(0.25), leaf(0.75)), np.array([[-1], [-2], [-1]])


@inputs.edge("a single row, a single leaf, and leaves that no row reaches")
def single(rng):
    yield leaf(0, 9), np.ones((2, 3))
    yield leaf(-2.75, 9), np.ones((1, 2), dtype=int)
    yield lesson_tree(), np.array([[2.0, 12.0, 5.0]])
    yield lesson_tree(), np.array([[8.0, 1.0], [9.0, 20.0]])


@inputs.edge("zeros as the feature, the threshold, the gain and the value")
def zeros(rng):
    tree = split(0, 0.0, 0.0, leaf(0), split(1, 0.0, 0.0, leaf(-1), leaf(70_001.5)))
    yield tree, np.array([[-1.0, 5.0], [1.0, -1.0], [2.0, 2.0]])


@inputs.edge("values just either side of a threshold")
def close(rng):
    for threshold, step in ((7e-9, 3e-9), (1.7e9, 1.0)):
        yield split(0, threshold, 0.1, leaf(5), leaf(8)), threshold + step * np.array([[1], [-1]])


def lopsided(depth):
    tree = leaf(-1.0)
    for level in range(depth):
        tree = split(0, level + 0.25, 0.1, tree, leaf(level / 2))
    return tree, np.array([[-5.0], [0.5], [60.0], [200.0]])


@inputs.large("a very deep, lopsided tree")
def deep(rng):
    yield lopsided(110)


@inputs.secret("a larger tree, and more customers")
def larger_tree(rng):
    yield random_tree(rng, 4, 5, iter(rng.normal(0, 5, 16).tolist())), rng.uniform(1, 9, (105, 5))
    yield lopsided(22)
