"""Exercises of assignment 05: measuring how well a model does on rows it has not seen."""

from collections.abc import Callable
from typing import Any

import numpy as np


def rmse(y: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the root mean squared error: √(Σ (y − y_pred)² / n).

    y and y_pred have shape (n,) with n ≥ 1, and may hold integers. Do not use `sklearn.metrics`.
    """
    return float(np.sqrt(np.mean((y - y_pred) ** 2)))


def stratified_split(
    y: np.ndarray, test_size: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Hold out a random test set with the same mix of classes as y.

    y holds n labels, which are any integers, and 0 < test_size < 1. A class of m rows gives
    test_size · m of them to the test set, rounded to the nearest whole number (an exact half may
    go either way). Every choice of that many rows from the class is equally likely, and all
    randomness comes from the Generator rng. Do not use `sklearn.model_selection`.

    Return (train, test): two integer arrays of row indices, in any order, that between them hold
    each of 0, …, n − 1 exactly once.
    """
    in_test = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        in_test[rng.choice(rows, round(test_size * len(rows)), replace=False)] = True
    return np.flatnonzero(~in_test), np.flatnonzero(in_test)


def k_folds(n: int, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Cut the rows 0, …, n − 1 into k consecutive folds, without shuffling. 2 ≤ k ≤ n.

    Each fold has n // k rows, and the first n % k folds have one more. Do not use
    `sklearn.model_selection`.

    Return a list of k pairs (train, test) of integer arrays, each in increasing order. In pair i,
    test is fold i and train is every other row.
    """
    rows = np.arange(n)
    return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]


def k_fold_scores(
    make_model: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    k: int,
    score: Callable[[np.ndarray, np.ndarray], float],
) -> np.ndarray:
    """Cross-validate a model on the folds of `k_folds`.

    X has shape (n, d) and y has shape (n,). For each fold, get a new model from make_model(), fit
    it on the other rows with model.fit(X, y), which returns the model, and judge its
    model.predict(X) on the fold with score(y, y_pred), true values first. Write the loop
    yourself, without scikit-learn's `cross_val_score`, `cross_validate` or `cross_val_predict`.

    Return the k scores in the order of the folds, of shape (k,).
    """
    scores = []
    for train, test in k_folds(len(y), k):
        model = make_model().fit(X[train], y[train])
        scores.append(score(y[test], model.predict(X[test])))
    return np.array(scores)


def bias_variance(predictions: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Divide the mean squared distance from the truth into squared bias and variance.

    predictions has shape (m, n): m models, each fitted on a different training set, predict the
    same n points. truth has shape (n,) and holds the noise-free values. At one point, the bias is
    the mean of the m predictions minus the truth, and the variance is their mean squared distance
    from that mean (divide by m, not m − 1). Both arrays may hold integers.

    Return (squared bias, variance), each averaged over the n points.
    """
    bias = predictions.mean(axis=0) - truth
    return float(np.mean(bias**2)), float(predictions.var(axis=0).mean())


def diagnose(train_error: float, cv_error: float, goal: float, tolerance: float) -> str:
    """Say what is wrong with a model, from its training and cross-validation errors.

    goal is the error that we hope to reach. The model underfits if its training error is more
    than tolerance above the goal. It overfits if its cross-validation error is more than tolerance
    above its training error. A difference of exactly tolerance is fine, and so is any negative
    difference. tolerance ≥ 0.

    Return "underfit", "overfit", "both" or "good".
    """
    underfits = train_error - goal > tolerance
    overfits = cv_error - train_error > tolerance
    if underfits:
        return "both" if overfits else "underfit"
    return "overfit" if overfits else "good"
