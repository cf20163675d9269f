"""Decision trees for classification and regression."""

from copy import copy
from math import ceil
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from reference.estimators import checks
from reference.estimators.base import Classifier, Model, Regressor
from reference.estimators.growth import LEAF, Rules, Tree, grow_trees
from reference.forests import count_features
from reference.trees import tree_importances

MaxFeatures = int | float | str | None


def count_leaf_rows(setting: int | float, n_rows: int) -> int:
    if checks.is_share(setting) and setting < 1:
        return ceil(setting * n_rows)
    expected = "a whole number from 1 up, or a float between 0 and 1"
    checks.require(checks.is_count(setting), "min_samples_leaf", setting, expected)
    return int(setting)


def count_drawn_features(setting: Any, n_features: int) -> int:
    if checks.is_share(setting):
        return count_features(float(setting), n_features)
    holds = setting in (None, "sqrt", "log2") or checks.is_count(setting, high=n_features)
    expected = f"None, 'sqrt', 'log2', a count from 1 to {n_features}, or a float up to 1.0"
    checks.require(holds, "max_features", setting, expected)
    return count_features(setting, n_features)


class DecisionTree(Model):
    """Splits at midpoints until the leaves are pure or a limit is reached, even at a gain of 0.

    `min_samples_leaf` counts rows, not weight, and a float is a share of all rows, rounded up.
    `random_state` draws each node's `max_features` features, and breaks ties between features.
    """

    CRITERIA: ClassVar[tuple[str, ...]]
    tree_: Tree

    def __init__(
        self,
        criterion: str,
        max_depth: int | None,
        min_samples_leaf: int | float,
        max_features: MaxFeatures,
        random_state: checks.Seed,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = self._begin_fit(X, y)
        weights = checks.as_weights(sample_weight, len(y))[np.newaxis]
        [self.tree_] = self._grow(X, y, weights, checks.as_generator(self.random_state))
        self.n_features_in_ = X.shape[1]
        return self

    def fit_copies(
        self, X: ArrayLike, y: ArrayLike, weights: np.ndarray, rng: np.random.Generator
    ) -> list[Self]:
        """A fitted copy for each line of sample weights. Growing them together is much faster."""
        template = copy(self)
        X, y = template._begin_fit(X, y)
        template.n_features_in_ = X.shape[1]
        copies = []
        for tree in template._grow(X, y, weights, rng):
            template.tree_ = tree
            copies.append(copy(template))
        return copies

    def _grow(
        self, X: np.ndarray, y: np.ndarray, weights: np.ndarray, rng: np.random.Generator
    ) -> list[Tree]:
        checks.check_choice("criterion", self.criterion, self.CRITERIA)
        if self.max_depth is not None:
            checks.check_count("max_depth", self.max_depth)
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
        self._check_fitted()
        return self.tree_.as_dict(self._node_predictions())

    @property
    def feature_importances_(self) -> np.ndarray:
        return tree_importances(self.as_dict(), self.n_features_in_)

    def get_depth(self) -> int:
        self._check_fitted()
        return int(self.tree_.depth.max())

    def get_n_leaves(self) -> int:
        self._check_fitted()
        return int(np.sum(self.tree_.feature == LEAF))


class DecisionTreeClassifier(Classifier, DecisionTree):
    """A tree whose leaves hold each class's share of the weight."""

    CRITERIA = ("gini", "entropy")

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_leaf: int | float = 1,
        max_features: MaxFeatures = None,
        random_state: checks.Seed = None,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, max_features, random_state)

    def _targets(self, y: np.ndarray) -> np.ndarray:
        return np.equal.outer(np.arange(len(self.classes_)), y).astype(float)

    def _node_predictions(self) -> np.ndarray:
        return self.classes_[self.tree_.value.argmax(axis=1)]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        X = self._check_features(X)
        return self.tree_.leaf_values(X)


class DecisionTreeRegressor(Regressor, DecisionTree):
    """A tree whose leaves hold the weighted mean."""

    CRITERIA = ("squared_error",)

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_leaf: int | float = 1,
        max_features: MaxFeatures = None,
        random_state: checks.Seed = None,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, max_features, random_state)

    def _targets(self, y: np.ndarray) -> np.ndarray:
        return y[np.newaxis]

    def _node_predictions(self) -> np.ndarray:
        return self.tree_.value[:, 0]

    def predict(self, X: ArrayLike) -> np.ndarray:
        X = self._check_features(X)
        return self.tree_.leaf_values(X)[:, 0]
