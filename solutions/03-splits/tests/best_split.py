import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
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


def judge(result, best, X, y, min_samples_leaf=1):
    def gain_of(left):
        return reference.information_gain(y, left, reference.gini)

    is_as_good(result, best, X, min_samples_leaf, gain_of)


def in_line(rng, y, *leaf_size, start=1.0, step=1.0):
    """One feature, along which y comes in this order. The rows are shuffled."""
    order = rng.permutation(len(y))
    return start + step * order[:, None], np.asarray(y)[order], *leaf_size


def arrays(X, y, *leaf_size):
    return np.array(X), np.array(y), *leaf_size


inputs = Inputs(call, reference.best_split, judge=judge)


@inputs.ordinary("a few customers, with and without a leaf size")
def few_customers(rng):
    for labels in ([0, 1], [1, 0, 0], [0, 0, 1], [0, 1, 0, 0, 1]):
        yield in_line(rng, labels)
    for labels in ([1, 1, 0, 0], [1, 0, 0, 0, 0], [0, 0, 0, 0, 1], [0, 1, 1, 0, 1, 1]):
        yield in_line(rng, labels, 2)
    for n, d, leaf_size in [(4, 2, 1), (5, 2, 2), (7, 2, 3)]:
        yield small.features(rng, n, d), small.labels(rng, n, classes=2 + n % 2), leaf_size
    for best_column in range(3):
        X = np.array([[1.0, 2.0, 6.0], [2.0, 1.0, 7.0], [4.0, 3.0, 5.0]])
        yield np.roll(X, best_column, axis=1), np.array([1, 0, 0])
    yield in_line(rng, [0, 0, 1, 1], start=0.1, step=0.25)
    yield in_line(rng, [0, 1, 1], start=-5.0)
    yield arrays([[0.5], [9.0], [0.55], [0.45]], [0, 1, 1, 0])
    # Counting errors, and then entropy, would choose another cut than Gini does.
    yield in_line(rng, [0, 0, 0, 1, 0, 1, 2])
    yield in_line(rng, [0, 0, 0, 0, 1, 0, 0, 1, 0, 1])


@inputs.edge("repeated values, constant features and integer arrays")
def repeats(rng):
    yield arrays([[1.0], [2.0], [2.0]], [0, 0, 1])
    yield arrays([[1.0], [1.0], [2.0]], [1, 0, 0])
    yield arrays([[5, -2], [5, -1], [5, 0]], [0, 1, 1])
    yield arrays([[-1], [1], [1], [-1], [2]], [0, 1, 1, 0, 1])
    yield arrays([[0, 0], [1, 0], [1, 0], [1, 1], [1, 1]], [1, 0, 0, 0, 0], 2)
    yield np.repeat([[4], [3], [2], [1]], [2, 3, 1, 2], axis=0), np.repeat([1, 0], 4), 3
    yield rng.integers(-2, 2, (10, 2)), small.labels(rng, 10, classes=3), 2


@inputs.edge("no split is allowed")
def not_allowed(rng):
    yield arrays([[2.0, 5.0]], [1])
    yield np.full((2, 2), 3.0), np.array([0, 1])
    yield in_line(rng, [0, 1, 1], 2)
    yield in_line(rng, [0, 1, 1], 10)
    yield arrays([[1.0], [2.0], [2.0], [3.0]], [0, 0, 1, 1], 2)


@inputs.edge("any labels")
def any_labels(rng):
    for labels in ([6, 2], [-1, 1, 1], [-4, -4, 300, -1, 4], [-(10**9), 1 - 10**9, 1 - 10**9]):
        yield in_line(rng, labels)


@inputs.edge("ties, near ties, and gains that are tiny or zero")
def small_gains(rng):
    yield in_line(rng, [1, 1, 1])
    yield arrays([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [3.0, 3.0]], [0, 1, 1, 0])
    yield arrays([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], [0, 1, 1, 0])
    # The only split gains 3e-6: 9 of 19 come back on one side, and 10 of 21 on the other.
    yield np.repeat([[0.0], [1.0]], [19, 21], axis=0), np.repeat([1, 0, 1, 0], [9, 10, 10, 11])
    # The best feature wins narrowly: among useless ones, and then after an almost perfect one.
    rows = np.arange(101)
    yield (rows[:, None] < [2, 6, 4]).astype(float), rows % 2
    yield (rows[:, None] < [49, 50]).astype(float), (rows < 50).astype(int)


@inputs.edge("huge values, values very close together, and many columns")
def scales(rng):
    yield in_line(rng, [0, 0, 1, 1], start=1.7e9 + 1)
    yield in_line(rng, [0, 0, 1, 1], start=0.0, step=3e-9)
    yield arrays([[-50.0], [0.01], [0.02], [900.0]], [0, 0, 1, 1])
    yield np.eye(2, 24, 23), np.array([0, 1])


@inputs.secret("more customers")
def more_customers(rng):
    yield rng.normal(size=(14, 2)), small.labels(rng, 14, classes=3), 3
    # A search that tries only a grid of thresholds, or of quantiles, misses the very last gap.
    yield in_line(rng, np.repeat([0, 1], [rng.integers(104, 110), 1]), start=-9.0, step=0.37)
