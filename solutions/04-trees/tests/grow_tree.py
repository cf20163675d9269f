import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season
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


def just_below_zero(X, y, min_samples_leaf=1):
    """A gain of 0, as the rounding of floats often leaves it."""
    return (0, float(np.min(X)), -1e-17) if len(y) > 1 else None


def largest_label(y):
    return int(max(y))


def commonest_label(y):
    """Like many a `majority_class`, it needs the labels to be integers still."""
    return int(np.bincount(y).argmax())


def agrees(grow_tree, X, y, *settings):
    arguments = np.asarray(X), np.asarray(y), *settings
    is_tree(call(grow_tree, *arguments), call.expected(reference.grow_tree, *arguments))


def random_rows(n, d):
    rng = call.rng((n, d))
    return rng.normal(size=(n, d)), rng.normal(size=n)


@test_case(name="the busy season, with the lesson's find_split", hidden=True)
def season(grow_tree):
    shop = busy_season()
    agrees(grow_tree, shop.X, shop.comes_back, find_split, np.mean, 2, 50)


@test_case(name="every depth limit, on both sides of the tree", hidden=True)
def depths(grow_tree):
    for max_depth in (0, 1, 2, 3, 50):
        agrees(grow_tree, *random_rows(20, 3), widest_feature, np.mean, max_depth)
    # The limit leaves a split whose two leaves agree.
    agrees(grow_tree, np.arange(6.0)[:, None], [1, 1, 1, 1, 0, 1], in_half, commonest_label, 1)


@test_case(name="the leaf size holds at every depth", hidden=True)
def leaf_sizes(grow_tree):
    agrees(grow_tree, *random_rows(40, 4), widest_feature, np.median, None, 4)
    agrees(grow_tree, *random_rows(40, 4), widest_feature, np.mean, 3, 6)
    agrees(grow_tree, *random_rows(6, 2), widest_feature, np.mean, 5, 3)


@test_case(name="pure nodes, and nodes that are almost pure", hidden=True)
def purity(grow_tree):
    X = np.arange(6.0)[:, None]
    agrees(grow_tree, X, [0.1] * 6, in_half, np.mean)
    agrees(grow_tree, X, [-2, -2, -2, 5, 0, 5], in_half, largest_label)
    agrees(grow_tree, X, 1000 + X[:, 0] / 1000, in_half, np.mean)
    agrees(grow_tree, X[:2], [0.3, 0.1 + 0.2], in_half, np.mean)
    agrees(grow_tree, X, [2, 2, 2, 5, 5, 5], in_half, np.sum)
    agrees(grow_tree, [[1.0, 2.0]], [3.5], in_half, np.mean)


@test_case(name="repeated or very close values, and nodes that cannot be split", hidden=True)
def repeats(grow_tree):
    rng = call.rng()
    X, y = rng.integers(-1, 2, (30, 2)), rng.choice([-3, 0, 4, 9], 30)
    agrees(grow_tree, X, y, widest_feature, np.mean)
    agrees(grow_tree, np.ones((3, 2)), [0, 1, 0], widest_feature, largest_label, 4)
    for start, step in ((1.7e9, 1.0), (0.0, 3e-9)):
        agrees(grow_tree, start + step * np.arange(4)[:, None], [1, 2, 3, 4], in_half, np.mean)


@test_case(name="splits that gain nothing", hidden=True)
def zero_gain(grow_tree):
    agrees(grow_tree, [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], widest_feature, largest_label)
    agrees(grow_tree, [[0.0], [1.0], [2.0]], [0, 1, 0], just_below_zero, np.mean)


def sizes_down_the_right(grow_tree, n):
    rows = np.arange(n, dtype=float)
    node, sizes = grow_tree(rows[:, None], rows % 2, peel_one, np.mean), []
    while node is not None and len(sizes) <= n:
        sizes.append(node["n_samples"])
        node = node.get("right")
    return sizes


@test_case(name="a very deep tree, with the default limits", hidden=True)
def deep(grow_tree):
    call.probe(sizes_down_the_right, grow_tree, 120).equals(list(range(120, 0, -1)))
