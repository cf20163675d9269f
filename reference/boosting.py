"""Exercises of assignment 08: AdaBoost, ROC AUC and gradient boosting."""

from collections.abc import Callable
from typing import Any

import numpy as np


def adaboost_step(
    y: np.ndarray, y_pred: np.ndarray, w: np.ndarray, learning_rate: float = 1.0
) -> tuple[float, float, np.ndarray]:
    """Judge one weak learner, and shift weight to the rows that it got wrong.

    y and y_pred hold n labels of two classes, in any integer coding. w holds n weights that sum
    to 1, and must be left as it was. The error is the total weight of the wrong rows, and

        alpha = learning_rate · ln((1 − error) / error)

    Multiply the weights of the wrong rows by exp(alpha), then scale all weights to sum to 1.
    Two cases are special, whatever the learning rate: an error of 0 gives alpha 1, and an error
    of 0.5 or more gives alpha 0. In both, the weights stay as they are.

    Return (error, alpha, new_w), where new_w has shape (n,).
    """
    wrong = y != y_pred
    error = float(w[wrong].sum())
    if error == 0:
        return error, 1.0, w.copy()
    if error >= 0.5:
        return error, 0.0, w.copy()
    alpha = float(learning_rate * np.log((1 - error) / error))
    new_w = w * np.exp(alpha * wrong)
    return error, alpha, new_w / new_w.sum()


def adaboost_fit(
    make_model: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    n_estimators: int,
    learning_rate: float = 1.0,
) -> list[tuple[Any, float]]:
    """Run up to n_estimators rounds of AdaBoost on X, of shape (n, d), and two-class labels y.

    The labels may be any two integers. Every row starts with weight 1/n. Each round fits a new
    make_model() on X and y as they are, with model.fit(X, y, sample_weight=w), which returns the
    model. It then hands model.predict(X) to `adaboost_step`, with the same learning rate in every
    round, for alpha and the next weights.

    A model with an error of 0.5 or more is dropped, and the loop stops. A model with an error of
    0 is kept, and the loop stops.

    Return a list of (model, alpha) in the order of the rounds. It may be empty.
    """
    w = np.full(len(y), 1 / len(y))
    ensemble = []
    for _ in range(n_estimators):
        model = make_model().fit(X, y, sample_weight=w)
        error, alpha, w = adaboost_step(y, model.predict(X), w, learning_rate)
        if error >= 0.5:
            break
        ensemble.append((model, alpha))
        if error == 0:
            break
    return ensemble


def adaboost_scores(ensemble: list[tuple[Any, float]], X: np.ndarray) -> np.ndarray:
    """Take the ensemble's weighted vote on each row of X, as a score from −1 to 1.

    ensemble is a list of one or more (model, alpha), with every alpha above 0. model.predict(X)
    gives labels 0 and 1. A model's vote is +1 where it predicts 1, and −1 where it predicts 0.
    The score is Σ alpha · vote / Σ alpha.

    Return the scores, of shape (n,) for X of shape (n, d).
    """
    votes = [np.where(model.predict(X) == 1, 1, -1) for model, _ in ensemble]
    return np.average(votes, axis=0, weights=[alpha for _, alpha in ensemble])


def roc_auc(y: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve, from 0 to 1.

    y holds n labels, each 0 or 1, and both occur. scores holds n numbers of any size. Among all
    pairs of one row labelled 1 and one labelled 0, the area is the share in which the row
    labelled 1 has the higher score. A pair with exactly equal scores counts as a half. Do not use
    scikit-learn's roc_auc_score or roc_curve.
    """
    positives, negatives = scores[y == 1], np.sort(scores[y == 0])
    beaten = np.searchsorted(negatives, positives, side="left")
    beaten_or_tied = np.searchsorted(negatives, positives, side="right")
    return float(np.mean((beaten + beaten_or_tied) / 2) / len(negatives))


def gradient_boost_fit(
    make_model: Callable[[], Any],
    X: np.ndarray,
    y: np.ndarray,
    n_estimators: int,
    learning_rate: float,
    subsample: float,
    rng: np.random.Generator,
) -> tuple[float, list[Any]]:
    """Fit n_estimators regressors, each to what the ensemble so far still gets wrong.

    X has shape (n, d), and y has shape (n,) and may hold integers. Every row's prediction starts
    at the mean of y. In each round:

    1. Draw max(1, int(subsample · n)) different rows, every such set being equally likely.
       Their order is free, and a subsample of 1.0 takes every row. All randomness comes from the
       Generator rng, and a second call with it draws afresh.
    2. Fit a new make_model() to those rows' residuals, y − prediction, with model.fit(X, y), which
       returns the model.
    3. Add learning_rate · model.predict(X) to the prediction of every row, drawn or not.

    Return (start, models): the mean of y, and the list of models in the order of the rounds.
    """
    start = float(np.mean(y))
    residuals = y - start
    models = []
    for _ in range(n_estimators):
        rows = rng.choice(len(y), max(1, int(subsample * len(y))), replace=False)
        model = make_model().fit(X[rows], residuals[rows])
        residuals = residuals - learning_rate * model.predict(X)
        models.append(model)
    return start, models


def gradient_boost_predict(
    start: float, models: list[Any], X: np.ndarray, learning_rate: float
) -> np.ndarray:
    """Predict with a boosted ensemble: start + learning_rate · Σ model.predict(X).

    start and models are as `gradient_boost_fit` returns them. X has shape (n, d), and may
    hold integers. With no models, every row is predicted as start.

    Return the predictions, of shape (n,).
    """
    corrections = np.zeros(len(X))
    for model in models:
        corrections += model.predict(X)
    return start + learning_rate * corrections
