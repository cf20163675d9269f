"""Hold-out, cross-validation and the bias-variance decomposition, for any estimator."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.utils import check_consistent_length, check_X_y

from reference.bagging import bagging_fit
from reference.estimators.members import Unchecked, check_model, is_ours, member_maker
from reference.estimators.scoring import SCORING, Scorer, score_model
from reference.estimators.validation import (
    PROPER_FRACTION,
    SEED,
    TWO_OR_MORE,
    Seed,
    as_features,
    as_labels,
    as_numbers,
    constrained,
)
from reference.evaluation import bias_variance, k_folds, stratified_split

Folds = list[tuple[np.ndarray, np.ndarray]]


class Decomposition(NamedTuple):
    mse: float
    squared_bias: float
    variance: float


@constrained(test_size=[PROPER_FRACTION], random_state=SEED)
def train_test_split(
    *arrays: ArrayLike,
    test_size: float = 0.25,
    stratify: ArrayLike | None = None,
    random_state: Seed = None,
) -> list[np.ndarray]:
    """The training rows and the test rows of each array in turn, shuffled alike.

    The test set's size is rounded up. With `stratify`, each class's part is rounded instead.
    """
    tables = [np.atleast_1d(array) for array in arrays]
    if not tables:
        raise ValueError("Pass at least one array to split.")
    check_consistent_length(*tables, stratify)
    n, rng = len(tables[0]), np.random.default_rng(random_state)
    if stratify is None:
        test, train = np.split(rng.permutation(n), [ceil(test_size * n)])
    else:
        labels = as_labels(stratify)
        train, test = map(rng.permutation, stratified_split(labels, test_size, rng))
    if len(train) == 0 or len(test) == 0:
        raise ValueError(f"test_size={test_size} leaves one side empty: there are too few rows.")
    return [table[rows] for table in tables for rows in (train, test)]


def stratified_folds(y: np.ndarray, k: int) -> Folds:
    """Unshuffled folds that each have about the same mix of classes."""
    _, first_rows, codes = np.unique(y, return_index=True, return_inverse=True)
    fold_of = np.empty(len(y), dtype=int)
    dealt = 0
    # Deal the classes out like cards, in order of appearance, to find each fold's quota.
    for code in np.argsort(first_rows):
        rows = np.flatnonzero(codes == code)
        fold_of[rows] = np.sort((dealt + np.arange(len(rows))) % k)
        dealt += len(rows)
    return [(np.flatnonzero(fold_of != i), np.flatnonzero(fold_of == i)) for i in range(k)]


def make_folds(cv: Any, estimator: Any, X: np.ndarray, y: np.ndarray) -> Folds:
    """`cv` is a number of folds, a splitter from scikit-learn, or pairs of (train, test) rows."""
    cv = 5 if cv is None else cv
    if isinstance(cv, int | np.integer):
        if cv > len(y):
            raise ValueError(f"cv asks for {cv} folds, but X has {len(y)} sample(s).")
        if is_classifier(estimator):
            return stratified_folds(as_labels(y), int(cv))
        return k_folds(len(y), int(cv))
    folds = list(cv.split(X, y) if hasattr(cv, "split") else cv)
    if not folds:
        raise ValueError("cv must give at least one pair of (train, test) rows.")
    return folds


@constrained(scoring=SCORING, cv=["cv_object"])
def cross_val_score(
    estimator: Any, X: ArrayLike, y: ArrayLike, *, scoring: str | Scorer | None = None, cv: Any = 5
) -> np.ndarray:
    """`k_fold_scores` on any folds. A number of folds is stratified for a classifier."""
    check_model(estimator)
    features, targets = check_X_y(X, y, dtype=float)
    if is_ours(estimator):
        targets = estimator._check_targets(targets)
    folds = make_folds(cv, estimator, features, targets)
    return fold_scores(estimator, features, targets, scoring, folds)


def fold_scores(
    estimator: Any, X: np.ndarray, y: np.ndarray, scoring: str | Scorer | None, folds: Folds
) -> np.ndarray:
    scores = []
    for train, test in folds:
        fitted = Unchecked(clone(estimator)).fit(X[train], y[train]).model
        scores.append(score_model(fitted, X[test], y[test], scoring))
    return np.array(scores)


@constrained(n_rounds=[TWO_OR_MORE], random_state=SEED)
def bias_variance_decomposition(
    estimator: Any,
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    y_test: ArrayLike,
    *,
    n_rounds: int = 100,
    random_state: Seed = None,
) -> Decomposition:
    """Refit a regressor on bootstrap samples, and divide up its mean test MSE.

    Any noise in `y_test` counts as bias, so pass the noise-free values where they are known.
    """
    check_model(estimator, "regressor")
    X_train, y_train = as_features(X_train), as_numbers("y_train", y_train)
    X_test, y_test = as_features(X_test), as_numbers("y_test", y_test)
    check_consistent_length(X_train, y_train)
    check_consistent_length(X_test, y_test)
    rng = np.random.default_rng(random_state)
    refits = bagging_fit(member_maker(estimator, rng), X_train, y_train, n_rounds, rng)
    predictions = np.array([refit.model.predict(X_test) for refit, _ in refits])
    mse = float(np.mean((predictions - y_test) ** 2))
    return Decomposition(mse, *bias_variance(predictions, y_test))
