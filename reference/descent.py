"""Exercises of assignment 02: gradient descent on the sum of squared errors."""

from collections.abc import Callable

import numpy as np


def loss_fn(X: np.ndarray, y: np.ndarray, b: np.ndarray) -> float:
    """Return the sum of squared errors (SSE) of the predictions X @ b: Σ (y − Xb)².

    It is a plain sum, with no 1/n and no ½. X is any (n, d) matrix, with or without a column of
    ones. y has shape (n,) and b has shape (d,). All three may hold integers. Do not use
    `sklearn.metrics`.
    """
    residuals = y - X @ b
    return float(residuals @ residuals)


def sse_gradient(X: np.ndarray, y: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Compute the gradient of the SSE with respect to b: −2 Xᵀ(y − Xb).

    X is any (n, d) matrix, y has shape (n,) and b has shape (d,). All three may hold integers.

    Return an array of shape (d,).
    """
    return -2 * X.T @ (y - X @ b)


def numerical_gradient(
    f: Callable[[np.ndarray], float], b: np.ndarray, h: float = 1e-5
) -> np.ndarray:
    """Estimate the gradient of any function f at the point b, by central differences.

    Entry j is (f(b + h·e_j) − f(b − h·e_j)) / (2h), where e_j is 1 at position j and 0 elsewhere.
    f takes an array of shape (d,) and returns a number. b has shape (d,), may hold integers, and
    must be left as it was. Do not use `scipy.optimize` or `scipy.differentiate`.

    Return an array of shape (d,).
    """
    return np.array([(f(b + step) - f(b - step)) / (2 * h) for step in h * np.eye(len(b))])


def gradient_descent(
    X: np.ndarray, y: np.ndarray, b: np.ndarray, learning_rate: float, n_steps: int
) -> tuple[np.ndarray, np.ndarray]:
    """Start at b and take exactly n_steps steps of b ← b − learning_rate · gradient of the SSE.

    X has shape (n, d) and y has shape (n,). The start b has shape (d,), may hold integers, and
    must be left as it was. Do not stop early, even if the loss grows.

    Return (b, losses): the final coefficients, and the SSE after each step, of shape (n_steps,).
    The loss at the start is not among them. With 0 steps, return the start and no losses.
    """
    losses = []
    for _ in range(n_steps):
        b = b - learning_rate * np.asarray(sse_gradient(X, y, b))
        losses.append(loss_fn(X, y, b))
    return b, np.array(losses)
