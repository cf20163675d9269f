"""Decision trees for classification and regression."""

from copy import copy
from math import ceil
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from reference.estimators.base import Classifier, Model, Regressor
from reference.estimators.growth import LEAF, Rules, Tree, grow_trees
from reference.estimators.validation import (
    COUNT,
    PROPER_FRACTION,
    SEED,
    SHARE,
    Constraints,
    Seed,
    as_weights,
    one_of,
)
from reference.forests import count_features
from reference.trees import tree_importances

MaxFeatures = int | float | str | None

TREE_LIMITS: Constraints = {
    "max_depth": [COUNT, None],
    "min_samples_leaf": [COUNT, PROPER_FRACTION],
    "max_features": [COUNT, SHARE, one_of("sqrt", "log2"), None],
}


def count_leaf_rows(setting: int | float, n_rows: int) -> int:
    return ceil(setting * n_rows) if setting < 1 else int(setting)


def count_drawn_features(setting: MaxFeatures, n_features: int) -> int:
    if isinstance(setting, np.generic):
        setting = setting.item()
    if isinstance(setting, int) and setting > n_features:
        raise ValueError(f"max_features is {setting}, but X has {n_features} feature(s).")
    return count_features(setting, n_features)


class DecisionTree(Model):
    """Splits at midpoints until the leaves are pure or a limit is reached, even at a gain of 0.

    `min_samples_leaf` counts rows, not weight, and a float is a share of all rows, rounded up.
    `random_state` draws each node's `max_features` features, and breaks ties between features.
    """

    _parameter_constraints: ClassVar[Constraints] = TREE_LIMITS | {"random_state": SEED}
    tree_: Tree

    def __init__(
        self,
        criterion: str,
        max_depth: int | None,
        min_samples_leaf: int | float,
        max_features: MaxFeatures,
        random_state: Seed,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        with self._new_fit():
            X, y = self._check_data(X, y)
            return self._fit_clean(X, y, sample_weight=as_weights(sample_weight, X))

    def _fit(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> None:
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        rng = np.random.default_rng(self.random_state)
        [self.tree_] = self._grow(X, y, weights[np.newaxis], rng)

    def fit_copies(
        self, X: np.ndarray, y: np.ndarray, weights: np.ndarray, rng: np.random.Generator
    ) -> list[Self]:
        """A fitted copy for each line of sample weights. Growing them together is much faster."""
        template = copy(self)
        template._forget_fit()
        y = template._encode(y)
        template.n_features_in_ = X.shape[1]
        copies = []
        for tree in template._grow(X, y, weights, rng):
            template.tree_ = tree
            copies.append(copy(template))
        return copies

    def _grow(
        self, X: np.ndarray, y: np.ndarray, weights: np.ndarray, rng: np.random.Generator
    ) -> list[Tree]:
        leaf_size = count_leaf_rows(self.min_samples_leaf, len(X))
        n_drawn = count_drawn_features(self.max_features, X.shape[1])
        rules = Rules(self.criterion, self.max_depth, leaf_size, n_drawn)
        return grow_trees(X, self._targets(y), weights, rules, rng)

    def _targets(self, y: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _node_predictions(self) -> np.ndarray:
        raise NotImplementedError

    def as_dict(self) -> dict[str, Any]:
        """The tree in the form that `grow_tree` returns, with n_samples counted by weight."""
        check_is_fitted(self)
        return self.tree_.as_dict(self._node_predictions())

    @property
    def feature_importances_(self) -> np.ndarray:
        return tree_importances(self.as_dict(), self.n_features_in_)

    def get_depth(self) -> int:
        check_is_fitted(self)
        return int(self.tree_.depth.max())

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return int(np.sum(self.tree_.feature == LEAF))


class DecisionTreeClassifier(Classifier, DecisionTree):
    """A tree whose leaves hold each class's share of the weight."""

    _parameter_constraints: ClassVar[Constraints] = DecisionTree._parameter_constraints | {
        "criterion": [one_of("gini", "entropy")]
    }

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_leaf: int | float = 1,
        max_features: MaxFeatures = None,
        random_state: Seed = None,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, max_features, random_state)

    def _targets(self, y: np.ndarray) -> np.ndarray:
        return np.equal.outer(np.arange(len(self.classes_)), y).astype(float)

    def _node_predictions(self) -> np.ndarray:
        return self.classes_[self.tree_.value.argmax(axis=1)]

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.tree_.leaf_values(X)


class DecisionTreeRegressor(Regressor, DecisionTree):
    """A tree whose leaves hold the weighted mean."""

    _parameter_constraints: ClassVar[Constraints] = DecisionTree._parameter_constraints | {
        "criterion": [one_of("squared_error")]
    }

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_leaf: int | float = 1,
        max_features: MaxFeatures = None,
        random_state: Seed = None,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, max_features, random_state)

    def _targets(self, y: np.ndarray) -> np.ndarray:
        return y[np.newaxis]

    def _node_predictions(self) -> np.ndarray:
        return self.tree_.value[:, 0]

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return self.tree_.leaf_values(X)[:, 0]
