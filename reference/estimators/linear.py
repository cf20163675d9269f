"""Standardizing, and least squares by the normal equations or by gradient descent."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from reference.descent import gradient_descent
from reference.estimators import checks
from reference.estimators.base import Estimator, Regressor
from reference.linear import (
    condition_number,
    design_matrix,
    normal_equations,
    standardize,
    to_raw_units,
)

# The normal equations square the condition number, which here leaves about four good digits.
MAX_CONDITION_NUMBER = 1e6


class StandardScaler(Estimator):
    """Learns each column's `mean_` and `scale_`, to standardize other rows in the same way."""

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        _, self.mean_, self.scale_ = standardize(self._learn_features(X))
        self.n_features_in_ = len(self.mean_)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        return (self._check_features(X) - self.mean_) / self.scale_

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> np.ndarray:
        return self.fit(X).transform(X)

    def inverse_transform(self, X: ArrayLike) -> np.ndarray:
        return self._check_features(X) * self.scale_ + self.mean_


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

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._check_features(X) @ self.coef_ + self.intercept_


class LinearRegression(LeastSquares):
    """Ordinary least squares with an intercept. A singular design is refused."""

    def _solve(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        n, d = X.shape
        if n < d:
            raise ValueError(f"The design is singular: {n} rows cannot fix {d} coefficients.")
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

    def __init__(self, *, learning_rate: float | str = "auto", max_iter: int = 1000) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter

    def _solve(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        checks.check_count("max_iter", self.max_iter)
        limit = float(1 / np.linalg.norm(X, ord=2) ** 2)
        rate = limit / 2 if self.learning_rate == "auto" else self.learning_rate
        checks.check_positive("learning_rate", rate)
        if float(rate) >= limit:
            raise ValueError(f"Descent diverges at learning_rate={rate}. Stay under {limit:.6g}.")
        start = np.zeros(X.shape[1])
        b, self.loss_history_ = gradient_descent(X, y, start, float(rate), self.max_iter)
        return b
