"""Exercises of assignment 04: growing a decision tree as nested dicts, and using it."""

from collections.abc import Callable
from typing import Any

import numpy as np


def majority_class(y: np.ndarray) -> int:
    """Return the most common label in y. If several are equally common, return the smallest.

    y has shape (n,) with n ≥ 1. Labels are any integers.
    """
    labels, counts = np.unique(y, return_counts=True)
    return int(labels[np.argmax(counts)])


def grow_tree(
    X: np.ndarray,
    y: np.ndarray,
    find_split: Callable[[np.ndarray, np.ndarray, int], tuple[int, float, float] | None],
    leaf_value: Callable[[np.ndarray], float],
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
) -> dict[str, Any]:
    """Grow a decision tree on X, of shape (n, d), and y, of shape (n,), with n ≥ 1.

    find_split(X, y, min_samples_leaf) gives (feature, threshold, gain) for a node's rows, or None.
    leaf_value(y) gives a leaf's prediction: `majority_class` to classify, np.mean to regress.

    A node is a leaf if it lies max_depth splits below the root (0 makes the root a leaf, and None
    sets no limit), if its y are all exactly equal, or if find_split gives None. Otherwise it takes
    the split it was given, even at a gain of 0, and rows with X[:, feature] <= threshold go left.

    Return the root. Each node is a dict with exactly these keys, where n_samples counts the rows
    that reached it:

        a leaf:   {"value": ..., "n_samples": ...}
        a split:  {"feature": ..., "threshold": ..., "gain": ..., "n_samples": ...,
                   "left": a node, "right": a node}
    """
    finished = max_depth == 0 or np.all(y == y[0])
    split = None if finished else find_split(X, y, min_samples_leaf)
    if split is None:
        return {"value": leaf_value(y), "n_samples": len(y)}

    feature, threshold, gain = split
    left = X[:, feature] <= threshold
    depth = None if max_depth is None else max_depth - 1
    return {
        "feature": feature,
        "threshold": threshold,
        "gain": gain,
        "n_samples": len(y),
        "left": grow_tree(X[left], y[left], find_split, leaf_value, depth, min_samples_leaf),
        "right": grow_tree(X[~left], y[~left], find_split, leaf_value, depth, min_samples_leaf),
    }


def predict_tree(tree: dict[str, Any], X: np.ndarray) -> np.ndarray:
    """Send each row of X down the tree, and predict the value of the leaf that it reaches.

    tree is a root as `grow_tree` returns it, and may be a single leaf. X has shape (n, d) with
    n ≥ 1. A row goes left when row[feature] <= threshold. Values may be labels or any numbers.

    Return the predictions, of shape (n,).
    """
    predictions = []
    for row in X:
        node = tree
        while "feature" in node:
            node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
        predictions.append(node["value"])
    return np.array(predictions)


def accuracy(y: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the share of predictions that equal their label, from 0 to 1.

    y and y_pred have shape (n,) with n ≥ 1. Labels are any integers, of any number of classes.
    Do not call scikit-learn's metrics.
    """
    return float(np.mean(y == y_pred))


def tree_importances(tree: dict[str, Any], n_features: int) -> np.ndarray:
    """Share out the credit for a tree's splits among the features.

    tree is a root as `grow_tree` returns it. Each split earns its feature n_samples · gain.

    Return each feature's earnings divided by the total, of shape (n_features,). A feature that
    is never used gets 0. If the total is 0, as for a single leaf, return all zeros. You may
    assume that any other total is at least 0.0001.
    """
    earned = np.zeros(n_features)
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if "feature" in node:
            earned[node["feature"]] += node["n_samples"] * node["gain"]
            waiting += [node["left"], node["right"]]
    return earned / earned.sum() if earned.sum() > 0 else earned
