import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.models import find_split
from coffeeshop.tree_checks import is_tree, leaf, split

OK_FORMAT = False
name = "grow_tree"
points = 10
call = Caller(name, forbidden=["sklearn.tree", "sklearn.ensemble"])


def in_half(X, y, min_samples_leaf=1):
    """A find_split for paper: it halves the rows along feature 0, and always claims to gain 0.5."""
    half = len(y) // 2
    if half < min_samples_leaf:
        return None
    return 0, float(np.sort(np.asarray(X)[:, 0])[half - 1]), 0.5


@test_case(name="four tips, halved until the leaves are pure")
def until_pure(grow_tree):
    X, y = np.array([[3.0], [1.0], [4.0], [2.0]]), np.array([4.0, 1.0, 6.0, 1.0])
    right = split(0, 3.0, 0.5, leaf(4.0, 1), leaf(6.0, 1))
    is_tree(call(grow_tree, X, y, in_half, np.mean), split(0, 2.0, 0.5, leaf(1.0, 2), right))


@test_case(name="a depth of at most 1, and then of 0")
def depth_limit(grow_tree):
    X, y = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([1.0, 2.0, 4.0, 6.0])
    stump = split(0, 2.0, 0.5, leaf(1.5, 2), leaf(5.0, 2))
    is_tree(call(grow_tree, X, y, in_half, np.mean, 1), stump)
    is_tree(call(grow_tree, X, y, in_half, np.mean, 0), leaf(3.25, 4))


@test_case(name="leaves of at least 2 rows, which predict their largest y")
def leaf_size(grow_tree):
    X, y = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([2, 1, 4, 7])
    stump = split(0, 2.0, 0.5, leaf(2, 2), leaf(7, 2))
    is_tree(call(grow_tree, X, y, in_half, np.max, None, 2), stump)


def at_the_middle(X, y, min_samples_leaf=1):
    """Halves the rows along the last feature, and claims the left side's mean as its gain."""
    x, half = np.asarray(X)[:, -1], len(y) // 2
    if half < min_samples_leaf:
        return None
    threshold = float(np.sort(x)[half - 1 : half + 1].mean())
    return np.shape(X)[1] - 1, threshold, float(np.asarray(y)[x <= threshold].mean())


def widest_feature(X, y, min_samples_leaf=1):
    """Quick, and sensitive to which rows it gets and to their pairing, but not to their order."""
    X, y = np.asarray(X), np.asarray(y)
    if len(y) < 2 * min_samples_leaf:
        return None
    feature = int(np.ptp(X, axis=0).argmax())
    x = X[:, feature]
    threshold = np.sort(x)[max(min_samples_leaf, len(y) // 3) - 1]
    if (x > threshold).sum() < min_samples_leaf:
        return None
    return feature, float(threshold), float(abs(y[x <= threshold].mean() - y.mean()))


def peel_one(X, y, min_samples_leaf=1):
    return (0, float(np.min(X)), 1e-10) if len(y) > 1 else None


def cut_off_first(X, y, min_samples_leaf=1):
    return 0, float(np.min(X)) + 0.5, 0.25


def just_below_zero(X, y, min_samples_leaf=1):
    """A gain of 0, as the rounding of floats often leaves it."""
    return (0, float(np.min(X)), -1e-17) if len(y) > 1 else None


def largest_label(y):
    return int(max(y))


def commonest_label(y):
    """Like many a `majority_class`, it needs the labels to be integers still."""
    return int(np.bincount(y).argmax())


def judge(result, expected, *arguments):
    is_tree(result, expected)


def line(n, start=1.0, step=1.0):
    return start + step * np.arange(n)[:, None]


inputs = Inputs(call, reference.grow_tree, judge=judge)


@inputs.ordinary("small trees, with and without limits")
def small_trees(rng):
    for n, *limits in [(2,), (3,), (4, 1), (4, None, 2), (5, 2), (6, None, 2), (8, 2), (9, 3, 2)]:
        X, tips = small.features(rng, n, 1 + n // 4), rng.permutation(n) + 1.0
        yield X, tips, at_the_middle, np.mean, *limits
    for labels in ([1, 1, 2, 3], [2, 1, 3, 3], [1, 1, 2, 2, 2, 2, 3, 1]):
        yield line(len(labels)), np.array(labels), at_the_middle, commonest_label, 50
    yield line(4), np.array([1, 2, 4, 3]), at_the_middle, largest_label, 1
    yield line(6), np.array([0, 0, 0, 1, 1, 2]), find_split, commonest_label


@inputs.edge("a depth of 0, and a single row")
def only_a_root(rng):
    yield line(2), np.array([1.0, 2.0]), at_the_middle, np.mean, 0
    yield np.array([[1.0, 2.0]]), np.array([3.5]), at_the_middle, np.mean


@inputs.edge("rows on the threshold, and repeated or very close values")
def repeats(rng):
    yield line(2), np.array([1.0, 2.0]), in_half, np.mean, 1
    yield np.ones((3, 2)), np.array([0, 1, 0]), widest_feature, largest_label, 4
    for start, step in ((1.7e9, 1.0), (0.0, 3e-9)):
        yield line(3, start, step), np.array([1, 2, 3]), in_half, np.mean, 2
    yield rng.integers(-1, 2, (9, 2)), rng.choice([-3, 0, 4], 9), widest_feature, np.mean, 3


@inputs.edge("nodes that are only just pure, or only just not")
def purity(rng):
    yield line(2), np.array([0.3, 0.1 + 0.2]), at_the_middle, np.mean
    yield line(2), np.array([1000.0, 1000.001]), at_the_middle, np.mean
    yield line(3), np.array([0.1] * 3), at_the_middle, np.mean
    yield line(4), np.array([2, 2, 5, 5]), at_the_middle, np.sum


@inputs.edge("splits that gain nothing, and leaves that agree")
def zero_gain(rng):
    yield line(2), np.array([0, 1]), at_the_middle, largest_label
    yield line(3), np.array([0, 1, 0]), just_below_zero, np.mean, 2
    yield line(6), np.array([1, 1, 1, 1, 0, 1]), at_the_middle, commonest_label, 1


def sizes_down_the_right(node, *arguments):
    sizes = []
    while node is not None and len(sizes) <= 200:
        sizes.append(node["n_samples"])
        node = node.get("right")
    return sizes


@inputs.large("a very deep tree, with the default limits", look=sizes_down_the_right, judge=None)
def deep(rng):
    yield line(110), np.arange(110.0) % 2, peel_one, np.mean


@inputs.secret("larger trees")
def larger_trees(rng):
    yield rng.normal(size=(20, 3)), rng.uniform(1, 9, 20), at_the_middle, np.median, 3
    yield rng.normal(size=(30, 4)), rng.uniform(1, 9, 30), at_the_middle, np.mean, None, 4
    # As deep as a tree of the busy season gets, with a limit and without.
    for max_depth in (21, None):
        yield line(23), rng.permutation(23), cut_off_first, largest_label, max_depth
