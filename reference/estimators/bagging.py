"""Bagging: the average of many models, each fitted on its own bootstrap sample."""

from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from reference.bagging import bagging_fit
from reference.estimators.base import Classifier, Model, Regressor
from reference.estimators.members import Unchecked, check_model, member_maker
from reference.estimators.metrics import accuracy_score, r2_score
from reference.estimators.trees import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from reference.estimators.validation import (
    COUNT,
    SEED,
    Constraints,
    Seed,
)


def fit_members(
    model: Any, X: np.ndarray, y: np.ndarray, count: int, rng: np.random.Generator
) -> tuple[list[Any], list[np.ndarray]]:
    """`bagging_fit`, but a model that takes weights gets each row once, weighted by its draws.

    As in scikit-learn, the size of a tree's leaf then counts different rows.
    """
    make_member = member_maker(model, rng)
    if not has_fit_parameter(model, "sample_weight"):
        ensemble = bagging_fit(make_member, X, y, count, rng)
        return [member.model for member, _ in ensemble], [rows for _, rows in ensemble]
    samples = [rng.integers(len(y), size=len(y)) for _ in range(count)]
    weights = np.array([np.bincount(rows, minlength=len(y)) for rows in samples], dtype=float)
    if isinstance(model, DecisionTree):
        return model.fit_copies(X, y, weights, rng), samples
    return [make_member().fit(X, y, sample_weight=w).model for w in weights], samples


class Bagging(Model):
    """A member's *opinion* of a row is its class probabilities, or its predicted number.

    Rows that every member saw are left out of `oob_score_`, and their out-of-bag opinion is NaN.
    """

    _parameter_constraints: ClassVar[Constraints] = {
        "n_estimators": [COUNT],
        "oob_score": ["boolean"],
        "random_state": SEED,
    }
    n_estimators: int
    oob_score: bool
    random_state: Seed

    def _base_model(self) -> Any:
        raise NotImplementedError

    def _opinion(self, member: Any, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _record_oob(self, opinions: np.ndarray, y: np.ndarray, scored: np.ndarray) -> None:
        raise NotImplementedError

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        model, rng = self._base_model(), np.random.default_rng(self.random_state)
        check_model(model, get_tags(self).estimator_type)
        self.estimators_, self.estimators_samples_ = fit_members(
            model, X, y, self.n_estimators, rng
        )
        if self.oob_score:
            self._score_out_of_bag(X, y)

    def _score_out_of_bag(self, X: np.ndarray, y: np.ndarray) -> None:
        totals = np.zeros((len(X), self._opinion(self.estimators_[0], X[:1]).shape[1]))
        voters = np.zeros(len(X))
        for member, rows in zip(self.estimators_, self.estimators_samples_, strict=True):
            unseen = np.bincount(rows, minlength=len(X)) == 0
            if unseen.any():
                totals[unseen] += self._opinion(member, X[unseen])
                voters += unseen
        if np.count_nonzero(voters) < 2:
            raise ValueError("Fewer than two rows were ever out of bag. Add rows or estimators.")
        opinions = totals / np.where(voters > 0, voters, np.nan)[:, np.newaxis]
        self._record_oob(opinions, y, voters > 0)

    def _mean_opinion(self, X: np.ndarray) -> np.ndarray:
        total: Any = sum(self._opinion(member, X) for member in self.estimators_)
        return total / len(self.estimators_)


class BaggedClassifier(Classifier, Bagging):
    """Votes softly, by the mean of the members' probabilities."""

    def _opinion(self, member: Any, X: np.ndarray) -> np.ndarray:
        opinion = np.zeros((len(X), len(self.classes_)))
        if hasattr(member, "predict_proba"):
            # A rare class may be missing from the member's sample.
            opinion[:, member.classes_] = Unchecked(member).predict_proba(X)
        else:
            opinion[np.arange(len(X)), Unchecked(member).predict(X)] = 1
        return opinion

    def _record_oob(self, opinions: np.ndarray, y: np.ndarray, scored: np.ndarray) -> None:
        self.oob_decision_function_ = opinions
        self.oob_score_ = accuracy_score(y[scored], opinions[scored].argmax(axis=1))

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self._mean_opinion(X)


class BaggedRegressor(Regressor, Bagging):
    def _opinion(self, member: Any, X: np.ndarray) -> np.ndarray:
        return Unchecked(member).predict(X)[:, np.newaxis]

    def _record_oob(self, opinions: np.ndarray, y: np.ndarray, scored: np.ndarray) -> None:
        self.oob_prediction_ = opinions[:, 0]
        self.oob_score_ = r2_score(y[scored], self.oob_prediction_[scored])

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return self._mean_opinion(X)[:, 0]


class BaggingOfAnyModel(Bagging):
    _parameter_constraints: ClassVar[Constraints] = Bagging._parameter_constraints | {
        "estimator": [BaseEstimator, None]
    }
    DEFAULT_MODEL: type[DecisionTreeClassifier | DecisionTreeRegressor]

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        oob_score: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.oob_score = oob_score
        self.random_state = random_state

    def _base_model(self) -> Any:
        return self.DEFAULT_MODEL() if self.estimator is None else self.estimator


class BaggingClassifier(BaggedClassifier, BaggingOfAnyModel):
    """Bags any classifier: by default, a fully grown tree."""

    DEFAULT_MODEL = DecisionTreeClassifier


class BaggingRegressor(BaggedRegressor, BaggingOfAnyModel):
    """Bags any regressor: by default, a fully grown tree."""

    DEFAULT_MODEL = DecisionTreeRegressor
