"""Ready-made parts that several assignments hand to your functions, built on scikit-learn."""

from typing import Any

import numpy as np

Split = tuple[int, float, float]


def find_split(X: np.ndarray, y: np.ndarray, min_samples_leaf: int = 1) -> Split | None:
    """The (feature, threshold, gain) of a split of the labels y with the greatest Gini gain.

    Rows with X[:, feature] <= threshold go left. The result is None if y is all one label, or if
    no split leaves min_samples_leaf rows on each side.
    """
    # Imported here because scikit-learn is slow to load.
    from sklearn.tree import DecisionTreeClassifier

    return _stump_split(DecisionTreeClassifier, X, y, min_samples_leaf)


def find_regression_split(X: np.ndarray, y: np.ndarray, min_samples_leaf: int = 1) -> Split | None:
    """As `find_split`, for a y of numbers: the gain is the fall in mean squared error."""
    from sklearn.tree import DecisionTreeRegressor

    return _stump_split(DecisionTreeRegressor, X, y, min_samples_leaf)


def _stump_split(kind: Any, X: np.ndarray, y: np.ndarray, min_samples_leaf: int) -> Split | None:
    stump = kind(max_depth=1, min_samples_leaf=min_samples_leaf, random_state=0).fit(X, y).tree_
    if stump.node_count == 1:
        return None
    feature = int(stump.feature[0])
    # With a single split, the unscaled importance of its feature is its gain.
    gain = stump.compute_feature_importances(normalize=False)[feature]
    return feature, float(stump.threshold[0]), max(0.0, float(gain))
