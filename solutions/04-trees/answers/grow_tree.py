import numpy as np
import pandas as pd

from reference import majority_class


def grow(X, y, find_split, leaf_value, depth, size, **slips):
    pure = np.all(y == y[0]) and not slips.get("splits_pure")
    split = None if depth == 0 or pure else find_split(X, y, size)
    if split is None or split[2] <= slips.get("least_gain", -1):
        return {"value": leaf_value(y), "n_samples": len(y)}
    node = dict(zip(("feature", "threshold", "gain"), split, strict=True), n_samples=len(y))
    left = slips.get("is_left", np.less_equal)(X[:, split[0]], split[1])
    limits = depth and depth - 1, slips.get("size_below", size)
    for side, rows in (("left", left), ("right", ~left)):
        node[side] = grow(X[rows], y[rows], find_split, leaf_value, *limits, **slips)
    return node


def mistake_depth_never_falls(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """The tree grows past its depth limit.

    A child lies one split below its parent, so it has one split fewer to spend. Follow max_depth=1
    through your code on paper: both children must be leaves.
    """
    return grow(X, y, find_split, leaf_value, 0 if max_depth == 0 else None, min_samples_leaf)


def mistake_leaf_size_forgotten(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """The leaf size is lost on the way down.

    Nodes below the root are split as if min_samples_leaf were 1. Check what you pass to the
    children, and to find_split.
    """
    return grow(X, y, find_split, leaf_value, max_depth, min_samples_leaf, size_below=1)


def mistake_zero_is_no_limit(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """A depth of 0 is taken for no limit.

    To Python's `if`, both 0 and None are false. Here they mean opposite things.
    """
    return grow(X, y, find_split, leaf_value, max_depth or None, min_samples_leaf)


def mistake_splits_pure_nodes(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """Pure nodes are split.

    find_split may offer a split even when every y is the same. The docstring has three reasons to
    stop.
    """
    return grow(X, y, find_split, leaf_value, max_depth, min_samples_leaf, splits_pure=True)


def mistake_one_level_short(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """The tree stops one level early.

    Depth counts splits, not levels of nodes. The root is at depth 0, so max_depth=1 allows one
    split.
    """
    return grow(X, y, find_split, leaf_value, max_depth and max_depth - 1, min_samples_leaf)


def mistake_strictly_less(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """A row on the threshold goes right.

    The threshold may equal a row's value, and that row belongs on the left. Otherwise a side can
    even end up empty.
    """
    return grow(X, y, find_split, leaf_value, max_depth, min_samples_leaf, is_left=np.less)


def mistake_always_the_mean(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """Every leaf predicts its mean.

    The caller decides what a leaf predicts. Use the function that arrives as an argument.
    """
    return grow(X, y, find_split, np.mean, max_depth, min_samples_leaf)


def mistake_stops_at_zero_gain(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """A split that gains nothing is refused.

    Such a split can open the way to good ones below it. Take whatever split you are given.
    """
    return grow(X, y, find_split, leaf_value, max_depth, min_samples_leaf, least_gain=0)


def mistake_merges_leaves(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """Two leaves that agree are merged.

    The predictions stay the same, but the split and its gain are lost. The docstring has only three
    reasons for a leaf.
    """
    tree = grow(X, y, find_split, leaf_value, max_depth, min_samples_leaf)
    left, right = (tree.get(side, {}).get("value") for side in ("left", "right"))
    return {"value": left, "n_samples": len(y)} if left is not None and left == right else tree


def mistake_always_votes(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """Every leaf takes a vote.

    Your leaves hold their commonest value, whatever `leaf_value` is. Call the function that you
    were given.
    """
    return grow(X, y, find_split, majority_class, max_depth, min_samples_leaf)


def mistake_stops_at_zero(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    """A split that gains nothing is refused."""

    def unless_zero(X, y, size):
        split = find_split(X, y, size)
        return split if split and split[2] else None

    return grow(X, y, unless_zero, leaf_value, max_depth, min_samples_leaf)


def right_queue(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    root = {}
    waiting = [(root, np.arange(len(y)), 0)]
    for node, rows, depth in waiting:
        node["n_samples"] = len(rows)
        split = find_split(X=X[rows], y=y[rows], min_samples_leaf=min_samples_leaf)
        if not split or depth == max_depth or np.ptp(y[rows]) == 0:
            node["value"] = leaf_value(y[rows])
            continue
        node["feature"], node["threshold"], node["gain"] = split
        node["left"], node["right"] = {}, {}
        left = X[rows, split[0]] <= split[1]
        waiting += [(node["left"], rows[left], depth + 1), (node["right"], rows[~left], depth + 1)]
    return root


def right_pandas_sorted(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    node, split = {"n_samples": len(y)}, None
    if max_depth != 0 and pd.Series(y).nunique() > 1 and len(y) >= 2 * min_samples_leaf:
        split = find_split(X, y, min_samples_leaf)
    if split is None:
        return node | {"value": float(leaf_value(y))}
    node["feature"], node["threshold"], node["gain"] = split
    x = pd.Series(X[:, split[0]]).sort_values(ascending=False)
    settings = find_split, leaf_value, max_depth and max_depth - 1, min_samples_leaf
    for side, rows in (("right", x.index[x > split[1]]), ("left", x.index[x <= split[1]])):
        node[side] = right_pandas_sorted(X[rows], y[rows], *settings)
    return node


def right_infinite_depth(X, y, find_split, leaf_value, max_depth=None, min_samples_leaf=1):
    depth = np.inf if max_depth is None else max_depth
    return grow(X, y, find_split, leaf_value, depth, min_samples_leaf)
