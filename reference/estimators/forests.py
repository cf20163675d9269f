"""Random forests: bagged trees that draw their features afresh at every node."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np

from reference.estimators import checks
from reference.estimators.bagging import BaggedClassifier, BaggedRegressor, Bagging
from reference.estimators.trees import DecisionTreeClassifier, DecisionTreeRegressor, MaxFeatures
from reference.forests import forest_importances


# The dataclass only writes __init__, so that the two forests need not each repeat it.
@dataclass(repr=False, eq=False)
class Forest(Bagging):
    TREE: ClassVar[type[DecisionTreeClassifier | DecisionTreeRegressor]]

    n_estimators: int = 100
    _: KW_ONLY
    criterion: str
    max_depth: int | None = None
    min_samples_leaf: int | float = 1
    max_features: MaxFeatures
    oob_score: bool = False
    random_state: checks.Seed = None

    def _base_model(self) -> Any:
        return self.TREE(
            criterion=self.criterion,
            max_depth=self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            max_features=self.max_features,
        )

    @property
    def feature_importances_(self) -> np.ndarray:
        self._check_fitted()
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
