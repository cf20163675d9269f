"""Exercises of assignment 06: voting among different models, and bagging one model."""

from collections.abc import Callable
from typing import Any

import numpy as np


def hard_vote(predictions: np.ndarray) -> np.ndarray:
    """Let m voters choose a label for each of n customers.

    predictions has shape (m, n), a row for each voter. Labels are any integers, of any number of
    classes. The label with the most votes wins, and a tie goes to the smallest of the tied labels.

    Return the winning labels, of shape (n,).
    """
    labels = np.unique(predictions)
    votes = [np.sum(predictions == label, axis=0) for label in labels]
    return labels[np.argmax(votes, axis=0)]


def knn_predict(X_train: np.ndarray, y_train: np.ndarray, X: np.ndarray, k: int) -> np.ndarray:
    """Classify each row of X by a vote of its k nearest training rows.

    X_train has shape (m, d), y_train holds m labels, which are any integers, and X has shape
    (n, d). 1 ≤ k ≤ m. Distance is Euclidean, on the features as they are. Among equally distant
    rows, choose any, so that exactly k vote. A tied vote goes to the smallest of the tied labels.
    Do not use sklearn.neighbors.

    Return the predicted labels, of shape (n,).
    """
    nearest = [np.argsort(np.linalg.norm(X_train - row, axis=1))[:k] for row in X]
    return hard_vote(y_train[np.array(nearest)].T)


def logistic_gradient(X: np.ndarray, y: np.ndarray, b: np.ndarray, C: float = 1.0) -> np.ndarray:
    """Compute the gradient of logistic regression's summed log-loss plus its penalty.

    X has shape (n, d) and its first column is all ones. y holds n labels, each 0 or 1. b has shape
    (d,), intercept first, and may hold integers. With the probabilities p = 1 / (1 + exp(−Xb)),
    the gradient is

        Xᵀ(p − y) + (0, b_1, …, b_{d−1}) / C

    There is no 1/n, and the intercept is not penalized. The result must be finite even where Xb
    is as large as ±1000. C is any positive number. Do not use sklearn.linear_model.

    Return an array of shape (d,).
    """
    # The same as 1 / (1 + exp(−Xb)), but tanh cannot overflow.
    p = (1 + np.tanh(X @ b / 2)) / 2
    penalty = b / C
    penalty[0] = 0
    return X.T @ (p - y) + penalty


def bagging_fit(
    make_model: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    n_estimators: int,
    rng: np.random.Generator,
) -> list[tuple[Any, np.ndarray]]:
    """Fit n_estimators models, each on a bootstrap sample of its own.

    X has shape (n, d) and y has shape (n,). A bootstrap sample is n row indices drawn uniformly
    with replacement. Each model is a new make_model(), fitted once on those rows with
    model.fit(X, y), which returns the model. All randomness comes from the Generator rng. Do not
    use sklearn.ensemble.

    Return a list of n_estimators pairs (model, indices), where indices has shape (n,) and holds
    the rows that the model was fitted on, repeats included.
    """
    ensemble = []
    for _ in range(n_estimators):
        indices = rng.integers(len(y), size=len(y))
        ensemble.append((make_model().fit(X[indices], y[indices]), indices))
    return ensemble


def bagging_predict(ensemble: list[tuple[Any, np.ndarray]], X: np.ndarray, task: str) -> np.ndarray:
    """Combine every member's model.predict(X) into one prediction for each row.

    ensemble is a list of (model, indices) as `bagging_fit` returns it, and X has shape (n, d).
    If task is "classification", labels are any integers: take a hard vote, with ties to the
    smallest of the tied labels. If it is "regression", take the mean. The members are already
    fitted, and predict takes a 2-D array of rows.

    Return the predictions, of shape (n,).
    """
    predictions = np.array([model.predict(X) for model, _ in ensemble])
    return hard_vote(predictions) if task == "classification" else predictions.mean(axis=0)


def oob_score(
    ensemble: list[tuple[Any, np.ndarray]], X: np.ndarray, y: np.ndarray, task: str
) -> float:
    """Score an ensemble on its training data, each row by the members that never saw it.

    ensemble is a list of (model, indices) that `bagging_fit` made from X and y. A row is out of
    bag for a member if it is not among that member's indices. Combine those members' predictions
    for the row as `bagging_predict` does. Rows that are out of bag for no member take no part in
    the score, not even in the mean below. At least two rows remain, and their y are not all equal.
    A member may have seen every row, and as in scikit-learn, predict refuses an X of no rows.

    If task is "classification", return the accuracy. If it is "regression", return
    R² = 1 − Σ (y − prediction)² / Σ (y − mean(y))², which may be negative.
    """
    predictions = np.array([model.predict(X) for model, _ in ensemble])
    unseen = np.array([~np.isin(np.arange(len(y)), indices) for _, indices in ensemble])
    rows = np.flatnonzero(unseen.any(axis=0))
    opinions = [predictions[unseen[:, row], row] for row in rows]
    if task == "classification":
        y_pred = np.array([hard_vote(votes[:, np.newaxis])[0] for votes in opinions])
        return float(np.mean(y_pred == y[rows]))
    y_pred = np.array([values.mean() for values in opinions])
    return float(1 - np.mean((y[rows] - y_pred) ** 2) / np.var(y[rows]))
