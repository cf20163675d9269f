"""The shop's two data sets. Both are simulated, so we know the truth that a model should find."""

from typing import NamedTuple

import numpy as np

from coffeeshop import standard_units

# The intercept, then the tip for each dollar ordered, year of age and millimetre of rain.
TRUE_COEFFICIENTS = (0.5, 0.15, 0.05, -0.003)

# No model of the busy season can beat these on average: they are the noise itself.
BEST_MSE = 0.25
BEST_ERROR_RATE = 0.10


class Customers(NamedTuple):
    """A row of `X` and a tip for each customer."""

    X: np.ndarray
    tip: np.ndarray
    feature_names: tuple[str, ...]


class Season(NamedTuple):
    """A row of `X`, a tip, and whether they came back (1) or not (0), for each customer."""

    X: np.ndarray
    tip: np.ndarray
    comes_back: np.ndarray
    feature_names: tuple[str, ...]


class Standardized(NamedTuple):
    """A design matrix with ones first, the tips, and the true coefficients, in standard units."""

    X: np.ndarray
    tip: np.ndarray
    true_coefficients: np.ndarray
    feature_names: tuple[str, ...]


def fifty_customers() -> Customers:
    """The first fifty customers, whose tips are linear in order total, age and rain, plus noise."""
    rng = np.random.default_rng(42)
    X = np.column_stack([rng.uniform(3, 25, 50), rng.uniform(0, 70, 50), rng.uniform(0, 200, 50)])
    tip = np.maximum(0, true_linear_tip(X) + rng.normal(0, 0.3, 50))
    return Customers(X, tip, ("order", "age", "rain"))


def true_linear_tip(X: np.ndarray) -> np.ndarray:
    """The tip without its noise, for rows like those of `fifty_customers`."""
    intercept, *slopes = TRUE_COEFFICIENTS
    return intercept + np.asarray(X) @ slopes


def standardized_customers() -> Standardized:
    """The fifty customers, ready for gradient descent."""
    table = np.array(standard_units.ROWS)
    names = ("intercept", "order", "age", "rain")
    return Standardized(table[:, :-1], table[:, -1], np.array(standard_units.TRUTH), names)


def busy_season(n: int = 300, seed: int = 0) -> Season:
    """`n` customers whose habits no straight line describes. The receipt number means nothing."""
    rng = np.random.default_rng(seed)
    columns = {
        "order": rng.uniform(3, 25, n),
        "age": rng.uniform(18, 70, n),
        "rain": rng.uniform(0, 200, n),
        "hour": rng.uniform(7, 19, n),
        "wait": rng.uniform(0, 12, n),
        "loyalty": rng.uniform(size=n) < 0.4,
        "receipt": rng.uniform(0, 1000, n),
    }
    X = np.column_stack(list(columns.values()))
    tip = true_tip(X) + rng.normal(0, np.sqrt(BEST_MSE), n)
    changes_mind = rng.uniform(size=n) < BEST_ERROR_RATE
    return Season(X, tip, true_comes_back(X) ^ changes_mind, tuple(columns))


def true_tip(X: np.ndarray) -> np.ndarray:
    """The tip without its noise, for rows like those of `busy_season`."""
    order, age, rain, hour, wait, loyalty, _receipt = np.asarray(X).T
    return (
        3.5
        + 0.15 * order
        + 0.02 * age
        - 0.003 * rain
        + np.cos(np.pi * (hour - 8) / 4)
        - 1.5 * (wait > 7)
        + 0.08 * loyalty * order
    )


def true_comes_back(X: np.ndarray) -> np.ndarray:
    """Who would come back (1) if nobody changed their mind, for rows like `busy_season`'s."""
    order, _age, _rain, hour, wait, loyalty, _receipt = np.asarray(X).T
    score = (
        0.2 * (order - 14) * loyalty
        - 0.4 * (wait - 6)
        + 1.5 * (loyalty - 0.4)
        + 2.5 * ((np.abs(hour - 13) > 3) - 0.5)
    )
    return (score > 0).astype(int)
