"""Standardizing, and least squares by the normal equations or by gradient descent."""

from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from reference.descent import gradient_descent
from reference.estimators.base import Estimator, Regressor
from reference.estimators.validation import (
    COUNT,
    POSITIVE,
    Constraints,
    as_features,
    one_of,
)
from reference.linear import (
    condition_number,
    design_matrix,
    normal_equations,
    standardize,
    to_raw_units,
)

# The normal equations square the condition number, which here leaves about four good digits.
MAX_CONDITION_NUMBER = 1e6


class StandardScaler(OneToOneFeatureMixin, TransformerMixin, Estimator):
    """Learns each column's `mean_` and `scale_`, to standardize other rows in the same way."""

    _parameter_constraints: ClassVar[Constraints] = {"with_mean": ["boolean"]}

    def __init__(self, *, with_mean: bool = True) -> None:
        self.with_mean = with_mean

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        with self._new_fit():
            _, self.mean_, self.scale_ = standardize(self._validate(X))
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        return (self._check_features(X) - self._center()) / self.scale_

    def inverse_transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        # Not `_check_features`: what `transform` returns has lost its columns' names.
        Z = as_features(X)
        if Z.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {Z.shape[1]} features, not {self.n_features_in_} as in fit.")
        return Z * self.scale_ + self._center()

    def _center(self) -> np.ndarray | float:
        return self.mean_ if self.with_mean else 0.0


class LeastSquares(Regressor):
    """Solves in standard units, and reports `intercept_` and `coef_` in the data's own."""

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        Z, x_mean, x_std = standardize(X)
        z, y_mean, y_std = standardize(y)
        b = self._solve(design_matrix(Z), z)
        raw = to_raw_units(b, x_mean, x_std, float(y_mean), float(y_std))
        self.intercept_, self.coef_ = float(raw[0]), raw[1:]

    def _solve(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef_ + self.intercept_


class LinearRegression(LeastSquares):
    """Ordinary least squares with an intercept. A singular design is refused."""

    def _solve(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        n, d = X.shape
        if n < d:
            raise ValueError(f"The design is singular: {n} sample(s) cannot fix {d} coefficients.")
        with np.errstate(divide="ignore"):
            self.condition_number_ = condition_number(X)
        if self.condition_number_ > MAX_CONDITION_NUMBER:
            raise ValueError(
                f"The design is singular (condition number {self.condition_number_:.3g}): "
                "a feature is constant, or a combination of others. Drop it."
            )
        return normal_equations(X, y)


class GradientDescentRegressor(LeastSquares):
    """Least squares by `max_iter` steps of descent from zero.

    `learning_rate` and `loss_history_`, the SSE after each step, are in standard units. "auto" is
    half the rate at which descent starts to diverge.
    """

    _parameter_constraints: ClassVar[Constraints] = {
        "learning_rate": [POSITIVE, one_of("auto")],
        "max_iter": [COUNT],
    }

    def __init__(self, *, learning_rate: float | str = "auto", max_iter: int = 1000) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter

    def _solve(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        limit = float(1 / np.linalg.norm(X, ord=2) ** 2)
        rate = limit / 2 if self.learning_rate == "auto" else self.learning_rate
        if float(rate) >= limit:
            raise ValueError(f"Descent diverges at learning_rate={rate}. Stay under {limit:.6g}.")
        start = np.zeros(X.shape[1])
        b, self.loss_history_ = gradient_descent(X, y, start, float(rate), self.max_iter)
        self.n_iter_ = self.max_iter
        return b
