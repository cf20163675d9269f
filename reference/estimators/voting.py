"""A vote among classifiers of different kinds."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.utils.metaestimators import _BaseComposition, available_if

from reference.bagging import hard_vote
from reference.estimators.base import Classifier
from reference.estimators.members import Unchecked, check_model
from reference.estimators.validation import Constraints, one_of


class VotingClassifier(Classifier, _BaseComposition):
    """Fits a clone of each (name, model). "hard" counts labels; "soft" averages probabilities.

    A member's settings are reachable as `name__setting`, so that a search can tune them.
    """

    _parameter_constraints: ClassVar[Constraints] = {
        "estimators": [list, tuple],
        "voting": [one_of("hard", "soft")],
    }

    def __init__(self, estimators: list[tuple[str, Any]], *, voting: str = "hard") -> None:
        self.estimators = estimators
        self.voting = voting

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return self._get_params("estimators", deep=deep)

    def set_params(self, **params: Any) -> Self:
        return self._set_params("estimators", **params)

    def _members(self) -> dict[str, Any]:
        pairs = [pair for pair in self.estimators if isinstance(pair, tuple | list)]
        if not pairs or len(dict(pairs)) != len(self.estimators):
            raise ValueError("estimators must be pairs of a unique name and a model.")
        for _, model in pairs:
            check_model(model, "classifier")
        return dict(pairs)

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.named_estimators_ = {
            name: Unchecked(clone(model)).fit(X, y).model for name, model in self._members().items()
        }
        self.estimators_ = list(self.named_estimators_.values())

    def _predict(self, X: np.ndarray) -> np.ndarray:
        if self.voting == "soft":
            return super()._predict(X)
        votes = [Unchecked(model).predict(X) for model in self.estimators_]
        return self.classes_[hard_vote(np.array(votes))]

    @available_if(lambda self: self.voting == "soft")
    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The mean of the members' probabilities. A hard vote has none."""
        return super().predict_proba(X)

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        # A member that has no probabilities must fail here, as it would if asked directly.
        return np.mean([model.predict_proba(X) for model in self.estimators_], axis=0)
