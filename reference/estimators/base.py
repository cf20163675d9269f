"""What all estimators share.

scikit-learn's base classes supply the parameter and tag protocol that its tools rely on. This is
the only module of the estimators that imports it, and nothing is computed with it.
"""

from copy import deepcopy
from inspect import signature
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from reference.estimators import checks
from reference.estimators.metrics import accuracy_score, r2_score


class Estimator(BaseEstimator):
    """Counts as fitted once it has `n_features_in_`, which `fit` sets last."""

    n_features_in_: int

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_features_in_")

    def _learn_features(self, X: ArrayLike) -> np.ndarray:
        # Drop any earlier fit, so that a failed one cannot leave a mixture of the two.
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        if hasattr(X, "columns"):
            self.feature_names_in_ = np.array(X.columns, dtype=object)
        return checks.as_features(X)

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise checks.NotFittedError(f"This {type(self).__name__} is not fitted: call fit.")

    def _check_features(self, X: ArrayLike) -> np.ndarray:
        self._check_fitted()
        if hasattr(X, "columns") and hasattr(self, "feature_names_in_"):
            expected, given = list(self.feature_names_in_), list(X.columns)
            checks.require(given == expected, "X's columns", given, f"{expected}, as in fit")
        X = checks.as_features(X)
        if X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but the model was fitted on {self.n_features_in_}."
            )
        return X


class Model(Estimator):
    """Checks the data, so that a subclass's `_fit` sees only clean arrays."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._begin_fit(X, y)
        self._fit(X, y)
        self.n_features_in_ = X.shape[1]
        return self

    def _begin_fit(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        X = self._learn_features(X)
        return X, self._encode(y, len(X))

    def _encode(self, y: ArrayLike, length: int) -> np.ndarray:
        raise NotImplementedError

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        raise NotImplementedError


class Classifier(ClassifierMixin, Model):
    """`_fit` sees each label as its position in `classes_`."""

    def _encode(self, y: ArrayLike, length: int) -> np.ndarray:
        self.classes_, codes = np.unique(checks.as_labels("y", y, length), return_inverse=True)
        return codes

    def _require_two_classes(self) -> None:
        if len(self.classes_) < 2:
            raise ValueError(f"{type(self).__name__} needs at least two classes, but y has one.")

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each row's probability of each class, in the order of `classes_`."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likeliest label. A tie goes to the smallest."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy."""
        return accuracy_score(y, self.predict(X))


class Regressor(RegressorMixin, Model):
    def _encode(self, y: ArrayLike, length: int) -> np.ndarray:
        return checks.as_targets("y", y, length)

    def predict(self, X: ArrayLike) -> np.ndarray:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R²."""
        return r2_score(y, self.predict(X))


def check_model(model: Any, kind: str | None = None) -> None:
    """Require an estimator, ours or scikit-learn's: a "classifier" or a "regressor" if stated."""
    holds = isinstance(model, BaseEstimator) and kind in (None, kind_of(model))
    checks.require(holds, "estimator", model, f"an instance of a {kind or 'model'}")


def kind_of(model: Any) -> str | None:
    return model.__sklearn_tags__().estimator_type


def takes_weights(model: Any) -> bool:
    return "sample_weight" in signature(model.fit).parameters


def clone(value: Any) -> Any:
    """An unfitted copy of a model, or of a setting that may hold models."""
    if isinstance(value, BaseEstimator):
        return type(value)(**clone(value.get_params(deep=False)))
    if type(value) is dict:
        return {name: clone(item) for name, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(clone, value))
    return deepcopy(value)


def new_member(model: Any, rng: np.random.Generator) -> Any:
    """A clone with its own seeds, so that an ensemble's members differ yet can be reproduced."""
    seeded = [name for name in model.get_params() if name.endswith("random_state")]
    return clone(model).set_params(**{name: int(rng.integers(2**31)) for name in seeded})


def softmax(scores: np.ndarray) -> np.ndarray:
    """Turn each row of scores into probabilities in proportion to exp(score)."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
