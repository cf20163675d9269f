"""Draws inputs that are small and round enough to be worked on paper."""

import numpy as np


def numbers(
    rng: np.random.Generator,
    shape: int | tuple[int, ...],
    low: float = -3,
    high: float = 3,
    step: float = 0.5,
) -> np.ndarray:
    """Floats from low to high that are multiples of step. None is 0, which hides mistakes."""
    steps = np.arange(round(low / step), round(high / step) + 1)
    return np.round(rng.choice(steps[steps != 0], shape) * float(step), 9)


def labels(rng: np.random.Generator, n: int, classes: int = 2) -> np.ndarray:
    """n labels from range(classes), in no order, of which each occurs."""
    return rng.permutation(np.append(np.arange(classes), rng.integers(classes, size=n - classes)))


def features(rng: np.random.Generator, n: int, d: int) -> np.ndarray:
    """An X of whole floats, in which no column repeats a value."""
    values = np.arange(1.0, max(10, 2 * n))
    return np.column_stack([rng.choice(values, n, replace=False) for _ in range(d)])


def linear_fit(
    rng: np.random.Generator, n: int, d: int, step: float = 1
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X, y and coefficients b that miss every y."""
    while True:
        X, y, b = (numbers(rng, shape, step=step) for shape in ((n, d), n, d))
        if not np.isclose(X @ b, y).any():
            return X, y, b


def independent_columns(rng: np.random.Generator, n: int, d: int, step: float = 1) -> np.ndarray:
    """An X whose columns are far from dependent, and are not perpendicular."""
    while True:
        X = numbers(rng, (n, d), step=step)
        if np.linalg.cond(X) < 20 and np.all(np.abs(X.T @ X) > 0.1):
            return X


def with_singular_values(rng: np.random.Generator, n: int, values: list[float]) -> np.ndarray:
    """An X of n rows whose conditioning is left to no luck."""
    d = len(values)
    left, right = (np.linalg.qr(rng.normal(size=(rows, d)))[0] for rows in (n, d))
    return left * values * rng.uniform(1, 1.2, d) @ right


def model_and_units(rng: np.random.Generator, d: int, step: float = 1) -> tuple:
    """Coefficients with an intercept, the means and stds of d features, and those of y."""
    b, x_mean = numbers(rng, d + 1, step=step), numbers(rng, d, -9, 9, step)
    y_mean, y_std = float(numbers(rng, 1, -9, 9, step)[0]), float(rng.choice([2, 5]))
    return b, x_mean, rng.choice([0.5, 4, 8, 10], d), y_mean, y_std
