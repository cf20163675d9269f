"""Exercises of assignment 03: impurity, and the search for one good split."""

from collections.abc import Callable

import numpy as np


def gini(y: np.ndarray) -> float:
    """Return the Gini impurity of the labels y: 1 − Σ p², where p is each class's share.

    y has shape (n,). Labels are any integers, of any number of classes. An empty y gives 0.
    """
    if len(y) == 0:
        return 0.0
    _, counts = np.unique(y, return_counts=True)
    shares = counts / len(y)
    return float(1 - np.sum(shares**2))


def entropy(y: np.ndarray) -> float:
    """Return the entropy of the labels y in bits: −Σ p·log₂(p), where p is each class's share.

    y has shape (n,). Labels are any integers, of any number of classes. An empty y gives 0.
    Do not call `scipy.stats.entropy`.
    """
    _, counts = np.unique(y, return_counts=True)
    shares = counts / len(y)
    return float(np.sum(shares * np.log2(1 / shares)))


def mse_impurity(y: np.ndarray) -> float:
    """Return the mean squared error of predicting the mean of y: Σ (y − mean)² / n.

    y has shape (n,) and holds any numbers, however large or small. They may be near a billion and
    differ by only 1. An empty y gives 0.
    """
    if len(y) == 0:
        return 0.0
    return float(np.mean((y - np.mean(y)) ** 2))


def information_gain(
    y: np.ndarray, goes_left: np.ndarray, impurity: Callable[[np.ndarray], float]
) -> float:
    """Return how far a split lowers the impurity, with each side weighted by its size.

        impurity(y) − n_left/n · impurity(left) − n_right/n · impurity(right)

    y has shape (n,) with n ≥ 1. goes_left is a boolean array of the same shape, True for the rows
    on the left. impurity is any function, such as `gini` or `mse_impurity`, that turns an array of
    labels or numbers into one number, and an empty array into 0. If one side is empty, the gain
    is 0. With an unusual impurity the gain can be negative: return it as it is.
    """
    left, right = y[goes_left], y[~goes_left]
    return impurity(y) - (len(left) * impurity(left) + len(right) * impurity(right)) / len(y)


def best_split(
    X: np.ndarray, y: np.ndarray, min_samples_leaf: int = 1
) -> tuple[int, float, float] | None:
    """Find the split with the greatest Gini gain, with each side weighted by its size.

    X has shape (n, d) with n ≥ 1. Its numbers may be of any size, and may repeat or differ only in
    the ninth decimal. y holds n labels: any integers, of any number of classes. A split sends the
    rows with X[:, feature] <= threshold left and the others right. It is allowed if it leaves at
    least min_samples_leaf rows (1 or more) on each side.

    Return (feature, threshold, gain), where feature is a column index. If several splits are
    best, any of them will do, and so will any threshold that divides the rows in the same way.
    Return None if no split is allowed. If the best gain is 0, return either that split or None.
    """
    splits = []
    for feature in range(X.shape[1]):
        values = np.unique(X[:, feature])
        midpoints = (values[:-1] + values[1:]) / 2
        # The midpoint of two neighbouring floats can round up to the higher one.
        for threshold in np.where(midpoints < values[1:], midpoints, values[:-1]):
            goes_left = X[:, feature] <= threshold
            if min(goes_left.sum(), (~goes_left).sum()) >= min_samples_leaf:
                splits.append((feature, float(threshold), information_gain(y, goes_left, gini)))
    return max(splits, key=lambda split: split[2], default=None)


def best_regression_split(
    X: np.ndarray, y: np.ndarray, min_samples_leaf: int = 1
) -> tuple[int, float, float] | None:
    """Find the split that lowers the MSE impurity most, fast enough for 50,000 rows.

    X has shape (n, d), and y holds n numbers. Sort each feature once and keep a running sum. If S
    is the sum of y − mean(y) over the left side, the gain of a split is S² / (n_left · n_right).
    One feature of 50,000 rows must take under two seconds.

    The rest is as in `best_split`. Left is X[:, feature] <= threshold, so rows with equal values
    stay together, and each side needs at least min_samples_leaf rows (1 or more).

    Return (feature, threshold, gain) for any best split, with any threshold that gives it, or None
    if no split is allowed. If the best gain is 0, return either that split or None.
    """
    n_left = np.arange(1, len(y))
    n_right = len(y) - n_left
    splits = []
    for feature in range(X.shape[1]):
        order = np.argsort(X[:, feature])
        x = X[order, feature]
        gains = np.cumsum(y[order] - np.mean(y))[:-1] ** 2 / (n_left * n_right)
        allowed = (x[:-1] < x[1:]) & (np.minimum(n_left, n_right) >= min_samples_leaf)
        if allowed.any():
            cut = np.argmax(np.where(allowed, gains, -np.inf))
            midpoint = (x[cut] + x[cut + 1]) / 2
            threshold = midpoint if midpoint < x[cut + 1] else x[cut]
            splits.append((feature, float(threshold), float(gains[cut])))
    return max(splits, key=lambda split: split[2], default=None)
