"""scikit-learn's checks of settings and vectors, under short names."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array, column_or_1d
from sklearn.utils._param_validation import Interval, RealNotInt, StrOptions, validate_params
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight

Seed = int | np.random.Generator | None

# For each setting, the kinds of value that it may have.
Constraints = dict[str, list[Any]]

COUNT = Interval(Integral, 1, None, closed="left")
TWO_OR_MORE = Interval(Integral, 2, None, closed="left")
POSITIVE = Interval(Real, 0, None, closed="neither")
PROBABILITY = Interval(Real, 0, 1, closed="both")
SHARE = Interval(Real, 0, 1, closed="right")
PROPER_FRACTION = Interval(RealNotInt, 0, 1, closed="neither")
SEED = [Interval(Integral, 0, None, closed="left"), np.random.Generator, "random_state"]


def one_of(*choices: str) -> StrOptions:
    return StrOptions(set(choices))


def constrained(**constraints: list[Any]) -> Any:
    """A decorator that checks a function's settings as `fit` checks an estimator's."""
    return validate_params(constraints, prefer_skip_nested_validation=False)


def as_features(X: ArrayLike) -> np.ndarray:
    return check_array(X, dtype=float, input_name="X")


def as_numbers(name: str, values: ArrayLike) -> np.ndarray:
    return column_or_1d(check_array(values, dtype=float, ensure_2d=False, input_name=name))


def as_labels(values: ArrayLike) -> np.ndarray:
    labels = np.asarray(values)
    if labels.dtype == object:
        # pandas keeps text as objects, and sometimes numbers too.
        if len({isinstance(label, str) for label in labels.flat}) > 1:
            raise ValueError("Some labels are missing, or they mix text and numbers.")
        labels = np.array(labels.tolist())
    labels = column_or_1d(labels)
    if labels.dtype.kind not in "biuSU":
        check_classification_targets(labels)
    return labels


def as_weights(sample_weight: ArrayLike | None, X: np.ndarray) -> np.ndarray:
    weights = _check_sample_weight(sample_weight, X, dtype=float, ensure_non_negative=True)
    if not weights.any():
        raise ValueError("sample_weight is zero in every row.")
    return weights
