"""Random forests: bagged trees that draw their features afresh at every node."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np
from sklearn.utils.validation import check_is_fitted

from reference.estimators.bagging import BaggedClassifier, BaggedRegressor, Bagging
from reference.estimators.trees import (
    TREE_LIMITS,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    MaxFeatures,
)
from reference.estimators.validation import Constraints, Seed
from reference.forests import forest_importances


# The dataclass only writes __init__, so that the two forests need not each repeat it.
@dataclass(repr=False, eq=False)
class Forest(Bagging):
    _parameter_constraints: ClassVar[Constraints] = Bagging._parameter_constraints | TREE_LIMITS
    TREE: ClassVar[type[DecisionTreeClassifier | DecisionTreeRegressor]]

    n_estimators: int = 100
    _: KW_ONLY
    criterion: str
    max_depth: int | None = None
    min_samples_leaf: int | float = 1
    max_features: MaxFeatures
    oob_score: bool = False
    random_state: Seed = None

    def _base_model(self) -> Any:
        return self.TREE(
            criterion=self.criterion,
            max_depth=self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            max_features=self.max_features,
        )

    @property
    def feature_importances_(self) -> np.ndarray:
        check_is_fitted(self)
        by_tree = [tree.feature_importances_ for tree in self.estimators_]
        return forest_importances(np.array(by_tree))


@dataclass(repr=False, eq=False, kw_only=True)
class RandomForestClassifier(BaggedClassifier, Forest):
    """By default, each node draws the square root of the number of features."""

    TREE = DecisionTreeClassifier
    criterion: str = "gini"
    max_features: MaxFeatures = "sqrt"


@dataclass(repr=False, eq=False, kw_only=True)
class RandomForestRegressor(BaggedRegressor, Forest):
    """By default, as in scikit-learn, each node sees every feature."""

    TREE = DecisionTreeRegressor
    criterion: str = "squared_error"
    max_features: MaxFeatures = 1.0
