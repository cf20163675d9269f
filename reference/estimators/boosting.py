"""AdaBoost for any number of classes, and gradient boosting on squared error."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import has_fit_parameter

from reference.boosting import gradient_boost_fit, gradient_boost_predict
from reference.estimators.base import Classifier, Regressor, softmax
from reference.estimators.members import Unchecked, check_model, member_maker
from reference.estimators.trees import (
    TREE_LIMITS,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    MaxFeatures,
    count_leaf_rows,
)
from reference.estimators.validation import (
    COUNT,
    POSITIVE,
    SEED,
    SHARE,
    Constraints,
    Seed,
)


def samme_step(
    wrong: np.ndarray, w: np.ndarray, n_classes: int, learning_rate: float
) -> tuple[float, float, np.ndarray]:
    """`adaboost_step` for K classes, where a learner need only beat an error of 1 − 1/K."""
    error = float(w[wrong].sum())
    if error == 0:
        return error, 1.0, w
    if error >= 1 - 1 / n_classes:
        return error, 0.0, w
    alpha = float(learning_rate * (np.log1p(-error) - np.log(error) + np.log(n_classes - 1)))
    # Shrinking the right rows has the same effect as growing the wrong ones, and cannot overflow.
    new_w = np.where(wrong, w, w * np.exp(-alpha))
    return error, alpha, new_w / new_w.sum()


class AdaBoostClassifier(Classifier):
    """SAMME boosting of any classifier that takes sample weights: by default, a stump.

    It stops early at a perfect learner, which it keeps, or at one no better than chance.
    """

    _parameter_constraints: ClassVar[Constraints] = {
        "estimator": [BaseEstimator, None],
        "n_estimators": [COUNT],
        "learning_rate": [POSITIVE],
        "random_state": SEED,
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self._require_two_classes()
        model = DecisionTreeClassifier(max_depth=1) if self.estimator is None else self.estimator
        check_model(model, "classifier")
        if not has_fit_parameter(model, "sample_weight"):
            raise ValueError(f"estimator must take sample_weight, and {model!r} does not.")

        make_member = member_maker(model, np.random.default_rng(self.random_state))
        w = np.full(len(y), 1 / len(y))
        rounds = []
        for _ in range(self.n_estimators):
            member = make_member().fit(X, y, sample_weight=w)
            wrong = member.predict(X) != y
            error, alpha, w = samme_step(wrong, w, len(self.classes_), self.learning_rate)
            if alpha > 0:
                rounds.append((member.model, alpha, error))
            if alpha <= 0 or error == 0:
                break
        if not rounds:
            raise ValueError(
                "The first learner is no better than chance, so boosting cannot start."
            )
        members, alphas, errors = zip(*rounds, strict=True)
        self.estimators_ = list(members)
        self.estimator_weights_, self.estimator_errors_ = np.array(alphas), np.array(errors)

    def _margins(self, X: np.ndarray) -> np.ndarray:
        """Each class's weighted vote: +1 from a member that picks it, else −1 / (K − 1)."""
        n_classes = len(self.classes_)
        votes = np.zeros((len(X), n_classes))
        for member, alpha in zip(self.estimators_, self.estimator_weights_, strict=True):
            votes[np.arange(len(X)), Unchecked(member).predict(X)] += alpha
        return (n_classes * votes / self.estimator_weights_.sum() - 1) / (n_classes - 1)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """A margin for each class. Two classes give one number: twice `adaboost_scores`."""
        margins = self._margins(self._check_features(X))
        return margins[:, 1] - margins[:, 0] if len(self.classes_) == 2 else margins

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self._margins(X) / (len(self.classes_) - 1))


class GradientBoostingRegressor(Regressor):
    """Starts at the mean, `start_`, and fits each tree to the residuals of all before it."""

    _parameter_constraints: ClassVar[Constraints] = TREE_LIMITS | {
        "n_estimators": [COUNT],
        "learning_rate": [POSITIVE],
        "subsample": [SHARE],
        "random_state": SEED,
    }

    def __init__(
        self,
        *,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        subsample: float = 1.0,
        max_depth: int | None = 3,
        min_samples_leaf: int | float = 1,
        max_features: MaxFeatures = None,
        random_state: Seed = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.subsample = subsample
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        rng = np.random.default_rng(self.random_state)
        # As in scikit-learn, a fractional leaf size is a share of all rows, not of the subsample.
        leaf_size = count_leaf_rows(self.min_samples_leaf, len(y))

        def make_tree() -> Unchecked:
            tree = DecisionTreeRegressor(
                max_depth=self.max_depth,
                min_samples_leaf=leaf_size,
                max_features=self.max_features,
                random_state=rng,
            )
            return Unchecked(tree)

        self.start_, trees = gradient_boost_fit(
            make_tree, X, y, self.n_estimators, self.learning_rate, self.subsample, rng
        )
        self.estimators_ = [tree.model for tree in trees]

    def _predict(self, X: np.ndarray) -> np.ndarray:
        trees = [Unchecked(tree) for tree in self.estimators_]
        return gradient_boost_predict(self.start_, trees, X, self.learning_rate)

    def staged_predict(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The predictions after each round."""
        X = self._check_features(X)
        prediction = np.full(len(X), self.start_)
        for tree in self.estimators_:
            prediction = prediction + self.learning_rate * Unchecked(tree).predict(X)
            yield prediction
