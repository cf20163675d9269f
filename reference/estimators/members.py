"""The models inside an ensemble or a search, which may be ours or scikit-learn's."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags


def is_ours(model: BaseEstimator) -> bool:
    # A user's subclass is not: it may have a `fit` or a `predict` of its own.
    return type(model).__module__.startswith("reference.estimators.")


class Unchecked:
    """A model, for use on data that has been checked already.

    Checking takes longer than a small tree takes to predict, so our own models skip it.
    """

    def __init__(self, model: BaseEstimator) -> None:
        self.model, self.ours = model, is_ours(model)

    def fit(self, X: np.ndarray, y: np.ndarray, **options: np.ndarray) -> Self:
        (self.model._fit_clean if self.ours else self.model.fit)(X, y, **options)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model._predict(X) if self.ours else self.model.predict(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.model._predict_proba(X) if self.ours else self.model.predict_proba(X)


def check_model(model: Any, kind: str | None = None) -> None:
    """Require an estimator with valid settings: a "classifier" or a "regressor" if stated."""
    if not isinstance(model, BaseEstimator) or kind not in (None, get_tags(model).estimator_type):
        raise ValueError(f"estimator must be an instance of a {kind or 'model'}, not {model!r}.")
    if is_ours(model):
        model._validate_params()


def member_maker(model: BaseEstimator, rng: np.random.Generator) -> Callable[[], Unchecked]:
    """Makes clones with their own seeds, so that members differ yet can be reproduced."""
    seeded = [name for name in model.get_params() if name.endswith("random_state")]
    return lambda: Unchecked(
        clone(model).set_params(**{name: int(rng.integers(2**31)) for name in seeded})
    )
