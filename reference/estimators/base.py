"""What all estimators share.

scikit-learn supplies the handling of settings, tags and validation. Nothing is fitted with it.
A public method checks its input once, and hands clean arrays to its twin with an underscore.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from reference.estimators.metrics import accuracy_score, r2_score
from reference.estimators.validation import Constraints, as_labels, as_numbers


class Estimator(BaseEstimator):
    _parameter_constraints: ClassVar[Constraints] = {}
    n_features_in_: int

    @contextmanager
    def _new_fit(self) -> Iterator[None]:
        """Check the settings. A fit that fails leaves the estimator unfitted, not half fitted."""
        try:
            self._forget_fit()
            self._validate_params()
            yield
        except BaseException:
            self._forget_fit()
            raise

    def _forget_fit(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _validate(self, X: Any, **options: Any) -> Any:
        if hasattr(X, "iloc") and X.ndim == 2:
            # scikit-learn notices reordered columns only if their names are text.
            X = X.rename(columns=str)
        return validate_data(self, X, dtype=float, **options)

    def _check_features(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._validate(X, reset=False)


class Model(Estimator):
    """A subclass writes `_fit` and `_predict`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        with self._new_fit():
            return self._fit_clean(*self._check_data(X, y))

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._predict(self._check_features(X))

    def _check_data(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        if hasattr(y, "isna") and np.any(y.isna()):
            # scikit-learn raises an obscure TypeError for pandas' own kind of missing text.
            raise ValueError("Input y contains NaN.")
        X, y = self._validate(X, y=y)
        return X, self._check_targets(y)

    def _fit_clean(self, X: np.ndarray, y: np.ndarray, **options: np.ndarray) -> Self:
        self.n_features_in_ = X.shape[1]
        self._fit(X, self._encode(y), **options)
        return self

    def _check_targets(self, y: ArrayLike) -> np.ndarray:
        raise NotImplementedError

    def _encode(self, y: np.ndarray) -> np.ndarray:
        return y

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        raise NotImplementedError

    def _predict(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class Classifier(ClassifierMixin, Model):
    """A subclass writes `_predict_proba`. Its `_fit` sees each label's position in `classes_`."""

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each row's probability of each class, in the order of `classes_`."""
        return self._predict_proba(self._check_features(X))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy."""
        return accuracy_score(y, self.predict(X))

    def _check_targets(self, y: ArrayLike) -> np.ndarray:
        return as_labels(y)

    def _encode(self, y: np.ndarray) -> np.ndarray:
        self.classes_, codes = np.unique(y, return_inverse=True)
        return codes

    def _require_two_classes(self) -> None:
        if len(self.classes_) < 2:
            name = type(self).__name__
            raise ValueError(f"{name} needs at least two classes, but y has one class.")

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _predict(self, X: np.ndarray) -> np.ndarray:
        """The likeliest label. A tie goes to the smallest."""
        return self.classes_[self._predict_proba(X).argmax(axis=1)]


class Regressor(RegressorMixin, Model):
    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R²."""
        return r2_score(y, self.predict(X))

    def _check_targets(self, y: ArrayLike) -> np.ndarray:
        return as_numbers("y", y)


def softmax(scores: np.ndarray) -> np.ndarray:
    """Turn each row of scores into probabilities in proportion to exp(score)."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
