"""A vote among classifiers of different kinds."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from reference.bagging import hard_vote
from reference.estimators import checks
from reference.estimators.base import Classifier, check_model, clone


class VotingClassifier(Classifier):
    """Fits a clone of each (name, model). "hard" counts labels; "soft" averages probabilities.

    A member's settings are reachable as `name__setting`, so that a search can tune them.
    """

    def __init__(self, estimators: list[tuple[str, Any]], *, voting: str = "hard") -> None:
        self.estimators = estimators
        self.voting = voting

    def _members(self) -> dict[str, Any]:
        try:
            members = dict(self.estimators)
        except (TypeError, ValueError):
            members = {}
        holds = bool(members) and len(members) == len(self.estimators)
        checks.require(holds, "estimators", self.estimators, "pairs of a unique name and a model")
        for model in members.values():
            check_model(model, "classifier")
        return members

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = super().get_params(deep=False)
        if deep:
            for name, model in self._members().items():
                params[name] = model
                params |= {f"{name}__{key}": value for key, value in model.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        self.estimators = params.pop("estimators", self.estimators)
        self.estimators = [(name, params.pop(name, old)) for name, old in self._members().items()]
        return super().set_params(**params)

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        checks.check_choice("voting", self.voting, ("hard", "soft"))
        members = self._members()
        self.named_estimators_ = {name: clone(model).fit(X, y) for name, model in members.items()}
        self.estimators_ = list(self.named_estimators_.values())

    def predict(self, X: ArrayLike) -> np.ndarray:
        if self.voting == "soft":
            return super().predict(X)
        X = self._check_features(X)
        return self.classes_[hard_vote(np.array([model.predict(X) for model in self.estimators_]))]

    @property
    def predict_proba(self) -> Callable[[ArrayLike], np.ndarray]:
        """A property, so that `hasattr` is False for a hard vote."""
        if self.voting == "hard":
            raise AttributeError('A hard vote has no probabilities. Use voting="soft".')
        return self._mean_probabilities

    def _mean_probabilities(self, X: ArrayLike) -> np.ndarray:
        X = self._check_features(X)
        return np.mean([model.predict_proba(X) for model in self.estimators_], axis=0)
