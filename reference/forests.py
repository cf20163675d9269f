"""Exercises of assignment 07: random forests, and which features matter to them."""

from collections.abc import Callable
from typing import Any

import numpy as np


def count_features(max_features: int | float | str | None, n_features: int) -> int:
    """Work out how many of the n_features features a node may look at.

        None      all of them
        "sqrt"    √n_features
        "log2"    log₂(n_features)
        an int    that many, from 1 to n_features
        a float   that share of them, above 0 and up to 1, so 1.0 means all and 1 means one

    Return an int: round down, but never below 1.
    """
    if max_features is None:
        return n_features
    if isinstance(max_features, float):
        count = max_features * n_features
    elif isinstance(max_features, str):
        count = np.sqrt(n_features) if max_features == "sqrt" else np.log2(n_features)
    else:
        count = max_features
    return max(1, int(count))


def random_feature_split(
    X: np.ndarray,
    y: np.ndarray,
    max_features: int | float | str | None,
    find_split: Callable[[np.ndarray, np.ndarray], tuple[int, float, float] | None],
    rng: np.random.Generator,
) -> tuple[int, float, float] | None:
    """Find the best split among a random few of the features, as a forest does at every node.

    X has shape (n, d) and y has shape (n,). Draw `count_features(max_features, d)` different
    columns with the Generator rng, so that each column has the same chance of being among them.
    Call find_split(X, y) once, on all rows of just those columns, in any order. It gives None, or
    (feature, threshold, gain), where feature counts the columns that it was given.

    Return (feature, threshold, gain), where feature counts the columns of the whole X. If
    find_split gives None, return None and do not draw again. Calls that share an rng must each
    make a new draw from it.
    """
    n_features = X.shape[1]
    columns = rng.choice(n_features, count_features(max_features, n_features), replace=False)
    split = find_split(X[:, columns], y)
    if split is None:
        return None
    feature, threshold, gain = split
    return int(columns[feature]), threshold, gain


def forest_fit(
    make_tree: Callable[[int, int], Any],
    X: np.ndarray,
    y: np.ndarray,
    n_estimators: int,
    max_features: int | float | str | None,
    rng: np.random.Generator,
) -> list[Any]:
    """Fit a random forest of n_estimators trees on X, of shape (n, d), and y, of shape (n,).

    make_tree(count, seed) gives a new tree that draws count features at every node. count is
    `count_features(max_features, d)`. Draw each tree its own seed, a whole number from 0 up to
    2³¹ − 1, or all trees would draw the same features. Fit each tree once with tree.fit(X, y),
    which returns the tree, on every column of its own n rows drawn uniformly with replacement.
    All randomness comes from the Generator rng. Do not use sklearn.ensemble.

    Return the list of fitted trees.
    """
    count = count_features(max_features, X.shape[1])
    trees = []
    for _ in range(n_estimators):
        rows = rng.integers(len(y), size=len(y))
        seed = int(rng.integers(2**31))
        trees.append(make_tree(count, seed).fit(X[rows], y[rows]))
    return trees


def forest_importances(gains: np.ndarray) -> np.ndarray:
    """Combine the trees' impurity gains into one importance for each feature.

    gains has shape (n_trees, d). gains[t, j] ≥ 0 is the impurity that tree t removed by splitting
    on feature j. Divide each tree's row by its sum, so that every tree has an equal say, and
    average the rows. Leave out any tree whose row is all zeros, but not one whose gains are tiny.
    You may assume that every other row sums to at least 1e-9.

    Return an array of shape (d,) that sums to 1, or all zeros if every tree was left out.
    """
    useful = gains[gains.sum(axis=1) > 0]
    if len(useful) == 0:
        return np.zeros(gains.shape[1])
    return np.mean(useful / useful.sum(axis=1, keepdims=True), axis=0)


def permutation_importances(
    model: Any,
    X: np.ndarray,
    y: np.ndarray,
    score: Callable[[np.ndarray, np.ndarray], float],
    n_repeats: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Measure how far a fitted model's score drops when one feature is shuffled.

    X has shape (n, d) and y has shape (n,). The score is score(y, y_pred), where y_pred is
    model.predict(X), and higher is better. For each feature, n_repeats times, put that column in a
    fresh random order (all orders equally likely), leave the other columns as they are, and score
    again. Do not refit the model, and leave X as it was. All randomness comes from the Generator
    rng. Do not use sklearn.inspection.

    Return an array of shape (d,): the score on the intact X minus each feature's mean shuffled
    score. An entry may be negative.
    """
    intact = score(y, model.predict(X))
    drops = np.zeros((X.shape[1], n_repeats))
    for feature in range(X.shape[1]):
        for repeat in range(n_repeats):
            shuffled = X.copy()
            shuffled[:, feature] = rng.permutation(X[:, feature])
            drops[feature, repeat] = intact - score(y, model.predict(shuffled))
    return drops.mean(axis=1)
