"""The metrics under scikit-learn's names, with their input checked."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_consistent_length

from reference.boosting import roc_auc
from reference.estimators.validation import as_labels, as_numbers
from reference.evaluation import rmse
from reference.splits import mse_impurity
from reference.trees import accuracy


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    y_true, y_pred = as_labels(y_true), as_labels(y_pred)
    check_consistent_length(y_true, y_pred)
    if len(y_true) == 0:
        raise ValueError("y_true is empty.")
    if (y_true.dtype.kind == "U") != (y_pred.dtype.kind == "U"):
        raise ValueError("One set of labels is text and the other is numbers, so none can match.")
    return accuracy(y_true, y_pred)


def paired_numbers(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    pair = as_numbers("y_true", y_true), as_numbers("y_pred", y_pred)
    check_consistent_length(*pair)
    return pair


def root_mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return rmse(*paired_numbers(y_true, y_pred))


def mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return root_mean_squared_error(y_true, y_pred) ** 2


def r2_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """1 − MSE / variance. A constant y_true scores 1 if it is predicted exactly, and else 0."""
    return r_squared(*paired_numbers(y_true, y_pred))


def r_squared(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    error = rmse(y_true, y_pred) ** 2
    if len(y_true) < 2:
        raise ValueError("R² needs at least two rows.")
    if np.ptp(y_true) == 0:
        return float(error == 0)
    return 1 - error / mse_impurity(y_true)


def roc_auc_score(y_true: ArrayLike, y_score: ArrayLike) -> float:
    """The area under the ROC curve. A high y_score points to the greater of the two labels."""
    classes, codes = np.unique(as_labels(y_true), return_inverse=True)
    if len(classes) != 2:
        raise ValueError(f"ROC AUC needs exactly two classes, but y_true has {len(classes)}.")
    y_score = as_numbers("y_score", y_score)
    check_consistent_length(codes, y_score)
    return roc_auc(codes, y_score)
