"""Penalized logistic regression for any number of classes, by Newton's method."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from reference.estimators.base import Classifier, softmax
from reference.estimators.validation import (
    COUNT,
    POSITIVE,
    Constraints,
)
from reference.linear import design_matrix


def class_scores(scores: np.ndarray) -> np.ndarray:
    """Two classes share one column of scores: that of the second, against 0 for the first."""
    return np.column_stack([np.zeros(len(scores)), scores]) if scores.shape[1] == 1 else scores


@dataclass(frozen=True)
class LogLoss:
    """Summed log-loss + ‖slopes‖² / 2C, as a function of B.

    X has ones first and y holds class codes. B has a row of coefficients for each class, or a
    single row for two classes, where the gradient is `logistic_gradient`.
    """

    X: np.ndarray
    y: np.ndarray
    C: float

    def value(self, B: np.ndarray) -> float:
        scores = class_scores(self.X @ B.T)
        surprise = np.logaddexp.reduce(scores, axis=1) - scores[np.arange(len(self.y)), self.y]
        return float(surprise.sum() + np.sum(self._penalty(B) * B**2) / 2)

    def gradient(self, B: np.ndarray) -> np.ndarray:
        errors = softmax(class_scores(self.X @ B.T))
        errors[np.arange(len(self.y)), self.y] -= 1
        return errors[:, -len(B) :].T @ self.X + self._penalty(B) * B

    def hessian(self, B: np.ndarray) -> np.ndarray:
        p = softmax(class_scores(self.X @ B.T)).T[-len(B) :]
        blocks = [
            [(self.X.T * p[j] * ((j == k) - p[k])) @ self.X for k in range(len(B))]
            for j in range(len(B))
        ]
        return np.block(blocks) + np.diag(self._penalty(B).ravel())

    def _penalty(self, B: np.ndarray) -> np.ndarray:
        penalty = np.full(B.shape, 1 / self.C)
        penalty[:, 0] = 0
        return penalty


def minimize(loss: LogLoss, B: np.ndarray, max_iter: int) -> tuple[np.ndarray, int]:
    """The best coefficients, and the number of steps that it took to reach them from B."""
    for n_steps in range(1, max_iter + 1):
        value, gradient, hessian = loss.value(B), loss.gradient(B).ravel(), loss.hessian(B)
        # Scaling evens out the features' units. Least squares copes with the one flat direction
        # that three or more classes have: adding the same number to every intercept.
        scale = 1 / np.sqrt(np.diag(hessian))
        step = scale * np.linalg.lstsq(hessian * np.outer(scale, scale), scale * gradient)[0]
        rounding = 1e-12 * max(value, 1)
        converged = gradient @ step < rounding
        while loss.value(B - step.reshape(B.shape)) > value + rounding:
            step /= 2
        B = B - step.reshape(B.shape)
        if converged:
            return B, n_steps
    raise ValueError(f"No convergence in max_iter={max_iter} steps. Raise it, or lower C.")


class LogisticRegression(Classifier):
    """Minimizes summed log-loss + ‖coef_‖² / 2C. The intercept is not penalized."""

    _parameter_constraints: ClassVar[Constraints] = {"C": [POSITIVE], "max_iter": [COUNT]}

    def __init__(self, *, C: float = 1.0, max_iter: int = 100) -> None:
        self.C = C
        self.max_iter = max_iter

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self._require_two_classes()
        n_rows = 1 if len(self.classes_) == 2 else len(self.classes_)
        # Centring only moves the intercept, and keeps a feature such as a date well conditioned.
        mean = X.mean(axis=0)
        loss = LogLoss(design_matrix(X - mean), y, self.C)
        B, self.n_iter_ = minimize(loss, np.zeros((n_rows, X.shape[1] + 1)), self.max_iter)
        self.coef_ = B[:, 1:]
        self.intercept_ = B[:, 0] - self.coef_ @ mean
        if n_rows > 1:
            self.intercept_ -= self.intercept_.mean()

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(class_scores(X @ self.coef_.T + self.intercept_))
