"""Checks that turn what a user passes into clean arrays, or say what is wrong with it."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Seed = int | np.random.Generator | None


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`."""


def as_numbers(name: str, values: ArrayLike) -> np.ndarray:
    try:
        if hasattr(values, "toarray"):
            raise ValueError("it is sparse, so call toarray() first")
        if np.iscomplexobj(np.asarray(values)):
            raise ValueError("it holds complex numbers")
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None
    if not np.isfinite(array).all():
        index = np.argwhere(~np.isfinite(array))[0].tolist()
        raise ValueError(f"{name} holds NaN or infinity, first at {index}. Drop or fill it.")
    return array


def as_features(X: ArrayLike) -> np.ndarray:
    X = as_numbers("X", X)
    if X.ndim != 2:
        raise ValueError(
            f"X must have shape (rows, features), not {X.shape}. "
            "For a single feature, use X.reshape(-1, 1)."
        )
    if X.size == 0:
        raise ValueError(f"X is empty: its shape is {X.shape}.")
    return X


def as_vector(name: str, values: ArrayLike, length: int | None = None) -> np.ndarray:
    array = np.asarray(values)
    if array.ndim != 1:
        raise ValueError(f"{name} must have shape (rows,), not {array.shape}.")
    if length is not None and len(array) != length:
        raise ValueError(f"{name} has {len(array)} rows, but {length} were expected.")
    if len(array) == 0:
        raise ValueError(f"{name} is empty.")
    return array


def as_targets(name: str, values: ArrayLike, length: int | None = None) -> np.ndarray:
    return as_numbers(name, as_vector(name, values, length))


def as_labels(name: str, values: ArrayLike, length: int | None = None) -> np.ndarray:
    labels = as_vector(name, values, length)
    if labels.dtype == object:
        if all(isinstance(label, str) for label in labels):
            return labels.astype(str)
        if not all(isinstance(label, Real) for label in labels):
            raise ValueError(f"{name} has missing labels, or mixes text and numbers.")
        labels = np.array(labels.tolist())
    if labels.dtype.kind == "f" and np.any(as_numbers(name, labels) % 1):
        raise ValueError(f"{name} holds fractions, so it is not a set of class labels.")
    return labels


def as_weights(sample_weight: ArrayLike | None, length: int) -> np.ndarray:
    if sample_weight is None:
        return np.ones(length)
    weights = as_targets("sample_weight", sample_weight, length)
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("sample_weight must be 0 or more in every row, and above 0 in some.")
    return weights


def as_generator(random_state: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise ValueError(
            f"random_state must be None, a whole number from 0 up or a Generator, "
            f"not {random_state!r}."
        ) from None


def is_count(value: Any, low: int = 1, high: float = np.inf) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high


def is_share(value: Any) -> bool:
    return isinstance(value, float | np.floating) and 0 < float(value) <= 1


def require(holds: bool, name: str, value: Any, expected: str) -> None:
    if not holds:
        raise ValueError(f"{name} must be {expected}, not {value!r}.")


def check_count(name: str, value: Any, low: int = 1, high: float = np.inf) -> None:
    limit = "up" if high == np.inf else f"to {high}"
    require(is_count(value, low, high), name, value, f"a whole number from {low} {limit}")


def check_positive(name: str, value: Any, high: float = np.inf) -> None:
    holds = isinstance(value, Real) and 0 < float(value) <= high and value != np.inf
    limit = "" if high == np.inf else f" and at most {high}"
    require(holds, name, value, f"a number above 0{limit}")


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    require(value in choices, name, value, " or ".join(map(repr, choices)))
