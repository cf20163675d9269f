"""Judges a (feature, threshold, gain) by what it does, since many thresholds make one split."""

from collections.abc import Callable

import numpy as np

from brewgrade.checks.values import TOLERANCE, Value

PARTS = ("feature", "threshold", "gain")


def _parts(result: Value) -> list[Value]:
    result.require(
        result.data is not None,
        "is None, but there is an allowed split with a gain above 0.",
        "Is that split skipped or refused, or is a `return` missing?",
    )
    return result.parts(*PARTS)


def is_split(result: Value, feature: int, between: tuple[float, float], gain: float) -> None:
    """Compare with the only best split, whose threshold may lie anywhere in [low, high)."""
    its_feature, its_threshold, its_gain = _parts(result)
    column, threshold, claimed = its_feature.number(), its_threshold.number(), its_gain.number()
    low, high = between
    result.require(
        column == feature and low <= threshold < high,
        "is not the best allowed split.",
        f"expected: feature {feature}, {low} <= threshold < {high}, gain {gain:.6g}\n"
        f"actual:   feature {column:g}, threshold {threshold:g}, gain {claimed:.6g}",
        seen=(column, claimed),
    )
    its_gain.equals(gain)


def is_as_good(
    result: Value,
    best: tuple[int, float, float] | None,
    X: np.ndarray,
    min_samples_leaf: int,
    gain_of: Callable[[np.ndarray], float],
) -> None:
    """Accept any allowed split that gains as much as `best`. `gain_of` scores a left side."""
    if best is None:
        result.require(result.data is None, "should be None, since no split is allowed.")
        return
    best_gain = best[-1]
    if result.data is None and best_gain < TOLERANCE:
        return
    feature, threshold, gain = _parts(result)
    column, claimed = feature.index(X.shape[1]), gain.number()
    left = X[:, column] <= threshold.number()
    big_enough = min_samples_leaf <= left.sum() <= len(X) - min_samples_leaf
    result.require(big_enough, "leaves too few rows on one side.", seen=claimed)
    true_gain = gain_of(left)
    result.require(
        true_gain >= best_gain - TOLERANCE * (1 + best_gain),
        "is not the best allowed split.",
        f"It gains {true_gain:.6g}, and the best gains {best_gain:.6g}.",
        seen=claimed,
    )
    gain.equals(true_gain)
