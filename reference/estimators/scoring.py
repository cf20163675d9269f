"""Scoring a fitted model by one of scikit-learn's scoring names, or by a function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reference.estimators.base import Classifier, Regressor
from reference.estimators.members import Unchecked, is_ours
from reference.estimators.metrics import (
    accuracy_score,
    paired_numbers,
    r_squared,
    roc_auc_score,
)
from reference.estimators.validation import one_of
from reference.evaluation import rmse
from reference.trees import accuracy

Scorer = Callable[[Any, np.ndarray, np.ndarray], float]

ERROR_SCORES: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    "neg_mean_squared_error": lambda y, predicted: -(rmse(y, predicted) ** 2),
    "neg_root_mean_squared_error": lambda y, predicted: -rmse(y, predicted),
    "r2": r_squared,
}
SCORING = [one_of("accuracy", "roc_auc", *ERROR_SCORES), callable, None]


def score_model(model: Any, X: np.ndarray, y: np.ndarray, scoring: str | Scorer | None) -> float:
    """The score on checked data. Higher is better."""
    if callable(scoring):
        return scoring(model, X, y)
    # A search calls this for every fold. Our own models' predictions need no checks.
    our_classifier = is_ours(model) and isinstance(model, Classifier)
    our_regressor = is_ours(model) and isinstance(model, Regressor)
    if scoring is None:
        if not (our_classifier or our_regressor):
            return model.score(X, y)
        scoring = "accuracy" if our_classifier else "r2"
    if scoring == "roc_auc":
        return roc_auc_score(y, model.predict_proba(X)[:, 1])
    predicted = Unchecked(model).predict(X)
    if scoring == "accuracy":
        return accuracy(y, predicted) if our_classifier else accuracy_score(y, predicted)
    if not our_regressor:
        y, predicted = paired_numbers(y, predicted)
    return ERROR_SCORES[scoring](y, predicted)
