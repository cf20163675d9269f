"""Hold-out, cross-validation and the bias-variance decomposition, for any estimator."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.bagging import bagging_fit
from reference.estimators import checks
from reference.estimators.base import check_model, clone, kind_of, new_member
from reference.estimators.metrics import Scorer, get_scorer
from reference.evaluation import bias_variance, k_folds, stratified_split

Folds = list[tuple[np.ndarray, np.ndarray]]


class Decomposition(NamedTuple):
    mse: float
    squared_bias: float
    variance: float


def train_test_split(
    *arrays: ArrayLike,
    test_size: float = 0.25,
    stratify: ArrayLike | None = None,
    random_state: checks.Seed = None,
) -> list[np.ndarray]:
    """The training rows and the test rows of each array in turn, shuffled alike.

    The test set's size is rounded up. With `stratify`, each class's part is rounded instead.
    """
    tables = [np.atleast_1d(array) for array in arrays]
    lengths = [len(table) for table in tables]
    if len(set(lengths)) != 1:
        raise ValueError(f"Pass one or more arrays of equal length, not of lengths {lengths}.")
    holds = checks.is_share(test_size) and test_size < 1
    checks.require(holds, "test_size", test_size, "a float between 0 and 1")
    n, rng = lengths[0], checks.as_generator(random_state)
    if stratify is None:
        test, train = np.split(rng.permutation(n), [ceil(test_size * n)])
    else:
        labels = checks.as_labels("stratify", stratify, n)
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
    if isinstance(cv, str) or not (hasattr(cv, "split") or np.iterable(cv)):
        checks.check_count("cv", cv, low=2, high=len(y))
        if kind_of(estimator) == "classifier":
            return stratified_folds(checks.as_labels("y", y), int(cv))
        return k_folds(len(y), int(cv))
    folds = list(cv.split(X, y) if hasattr(cv, "split") else cv)
    checks.require(len(folds) > 0, "cv", cv, "at least one pair of (train, test) rows")
    return folds


def cross_val_score(
    estimator: Any, X: ArrayLike, y: ArrayLike, *, scoring: str | Scorer | None = None, cv: Any = 5
) -> np.ndarray:
    """`k_fold_scores` on any folds. A number of folds is stratified for a classifier."""
    check_model(estimator)
    X = checks.as_features(X)
    y = checks.as_vector("y", y, len(X))
    scorer = get_scorer(scoring)
    return np.array(
        [
            scorer(clone(estimator).fit(X[train], y[train]), X[test], y[test])
            for train, test in make_folds(cv, estimator, X, y)
        ]
    )


def bias_variance_decomposition(
    estimator: Any,
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    y_test: ArrayLike,
    *,
    n_rounds: int = 100,
    random_state: checks.Seed = None,
) -> Decomposition:
    """Refit a regressor on bootstrap samples, and divide up its mean test MSE.

    Any noise in `y_test` counts as bias, so pass the noise-free values where they are known.
    """
    check_model(estimator, "regressor")
    checks.check_count("n_rounds", n_rounds, low=2)
    X_train, X_test = checks.as_features(X_train), checks.as_features(X_test)
    y_train = checks.as_targets("y_train", y_train, len(X_train))
    y_test = checks.as_targets("y_test", y_test, len(X_test))
    rng = checks.as_generator(random_state)
    refits = bagging_fit(lambda: new_member(estimator, rng), X_train, y_train, n_rounds, rng)
    predictions = np.array([model.predict(X_test) for model, _ in refits])
    mse = float(np.mean((predictions - y_test) ** 2))
    return Decomposition(mse, *bias_variance(predictions, y_test))
