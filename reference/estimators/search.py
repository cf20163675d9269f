"""Hyperparameter searches. They differ only in which combinations they try."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import prod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import (
    BaseEstimator,
    clone,
    is_classifier,
    is_regressor,
)
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, check_consistent_length, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from reference.estimators.base import Model
from reference.estimators.members import Unchecked, check_model
from reference.estimators.model_selection import fold_scores, make_folds
from reference.estimators.scoring import SCORING, Scorer, score_model
from reference.estimators.strategies import History, Point, bayesian_search, genetic_search
from reference.estimators.validation import (
    COUNT,
    PROBABILITY,
    SEED,
    TWO_OR_MORE,
    Constraints,
    Seed,
    as_labels,
    as_numbers,
)
from reference.tuning import parameter_grid, random_search

Grid = Mapping[str, Any]
Positions = dict[str, list[int]]
Evaluate = Callable[[Point], float]

# Every search lists the whole grid in memory.
MAX_COMBINATIONS = 1_000_000


def check_grid(grid: Grid, estimator: Any) -> None:
    for name, values in grid.items():
        # Only the first part of "member__setting" can be judged: the grid may swap the member.
        first_part = str(name).partition("__")[0]
        if first_part not in (known := list(estimator.get_params())):
            raise ValueError(f"A name in the grid must be one of {known}, not {first_part!r}.")
        listed = isinstance(values, Sequence | np.ndarray) and not isinstance(values, str)
        if not listed or len(values) == 0:
            raise ValueError(f"The grid's {name} must be a list of values, not {values!r}.")
    size = prod(len(values) for values in grid.values())
    if size > MAX_COMBINATIONS:
        raise ValueError(f"The grid has {size:,} combinations. The limit is {MAX_COMBINATIONS:,}.")


# The dataclasses only write __init__, so that each search need not repeat the shared settings.
@dataclass(repr=False, eq=False)
class Search(Model):
    """Scores combinations on the same folds, and refits the best on all rows.

    On a tie the first one tried wins. `cv_results_` lists the combinations in the order tried.
    """

    _parameter_constraints: ClassVar[Constraints] = {
        "estimator": [BaseEstimator],
        "scoring": SCORING,
        "cv": ["cv_object"],
        "refit": ["boolean"],
    }
    estimator: Any
    _: KW_ONLY
    scoring: str | Scorer | None = None
    cv: Any = 5
    refit: bool = True

    def _grid(self) -> Grid:
        raise NotImplementedError

    def _explore(self, positions: Positions, evaluate: Evaluate) -> History:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Tags:
        # A search for a classifier is itself one, so that nested folds are stratified.
        tags, tuned = super().__sklearn_tags__(), get_tags(self.estimator)
        tags.estimator_type = tuned.estimator_type
        tags.classifier_tags, tags.regressor_tags = tuned.classifier_tags, tuned.regressor_tags
        if tags.classifier_tags:
            tags.classifier_tags.multi_label = False
        tags.target_tags.required = True
        return tags

    def _check_targets(self, y: ArrayLike) -> np.ndarray:
        if is_classifier(self):
            return as_labels(y)
        return as_numbers("y", y) if is_regressor(self) else np.asarray(y)

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        grid = self._grid()
        check_grid(grid, self.estimator)
        folds = make_folds(self.cv, self.estimator, X, y)

        def settings(point: Point) -> dict[str, Any]:
            return {name: grid[name][position] for name, position in point.items()}

        def model(point: Point) -> Any:
            candidate = clone(self.estimator).set_params(**clone(settings(point), safe=False))
            check_model(candidate)
            return candidate

        def evaluate(point: Point) -> float:
            score = fold_scores(model(point), X, y, self.scoring, folds).mean()
            if not np.isfinite(score):
                raise ValueError(f"The score of {settings(point)} is {score}.")
            return float(score)

        positions = {name: list(range(len(values))) for name, values in grid.items()}
        points, scores = zip(*self._explore(positions, evaluate), strict=True)
        self.cv_results_ = {
            "params": [settings(point) for point in points],
            "mean_test_score": np.array(scores),
        }
        self.best_index_ = int(np.argmax(scores))
        best = points[self.best_index_]
        self.best_params_, self.best_score_ = settings(best), scores[self.best_index_]
        if self.refit:
            self.best_estimator_ = Unchecked(model(best)).fit(X, y).model

    def _best(self) -> Any:
        check_is_fitted(self)
        if not hasattr(self, "best_estimator_"):
            raise NotFittedError("This search has no model, because refit was False.")
        return self.best_estimator_

    @property
    def classes_(self) -> np.ndarray:
        return self._best().classes_

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return Unchecked(self._best()).predict(X)

    def _has_probabilities(self) -> bool:
        return hasattr(getattr(self, "best_estimator_", self.estimator), "predict_proba")

    @available_if(_has_probabilities)
    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return self._predict_proba(self._check_features(X))

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        return Unchecked(self._best()).predict_proba(X)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The best model's score, by the search's own `scoring`."""
        best = self._best()
        check_consistent_length(X, y)
        features, targets = self._check_features(X), self._check_targets(y)
        if self.scoring is None:
            return best.score(features, targets)
        return score_model(best, features, targets, self.scoring)


@dataclass(repr=False, eq=False)
class GridSearchCV(Search):
    """Tries every combination."""

    _parameter_constraints: ClassVar[Constraints] = Search._parameter_constraints | {
        "param_grid": [Mapping]
    }
    param_grid: Grid

    def _grid(self) -> Grid:
        return self.param_grid

    def _explore(self, positions: Positions, evaluate: Evaluate) -> History:
        return [(point, evaluate(point)) for point in parameter_grid(positions)]


@dataclass(repr=False, eq=False)
class RandomizedSearchCV(Search):
    """Tries `n_iter` different combinations at random, from a dict of lists."""

    _parameter_constraints: ClassVar[Constraints] = Search._parameter_constraints | {
        "param_distributions": [Mapping],
        "n_iter": [COUNT],
        "random_state": SEED,
    }
    param_distributions: Grid
    _: KW_ONLY
    n_iter: int = 10
    random_state: Seed = None

    def _grid(self) -> Grid:
        return self.param_distributions

    def _explore(self, positions: Positions, evaluate: Evaluate) -> History:
        return self._sample(positions, evaluate, np.random.default_rng(self.random_state))

    def _sample(self, grid: Positions, evaluate: Evaluate, rng: np.random.Generator) -> History:
        return random_search(grid, evaluate, self.n_iter, rng)


class BayesianSearchCV(RandomizedSearchCV):
    """Lets a Gaussian process choose. It takes neighbours in a list to be alike, so sort them."""

    def _sample(self, grid: Positions, evaluate: Evaluate, rng: np.random.Generator) -> History:
        return bayesian_search(grid, evaluate, self.n_iter, rng)


@dataclass(repr=False, eq=False, kw_only=True)
class GeneticSearchCV(RandomizedSearchCV):
    """Breeds combinations until `n_iter` different ones have been tried."""

    _parameter_constraints: ClassVar[Constraints] = RandomizedSearchCV._parameter_constraints | {
        "population_size": [TWO_OR_MORE],
        "mutation_rate": [PROBABILITY],
    }
    n_iter: int = 30
    population_size: int = 6
    mutation_rate: float = 0.2

    def _sample(self, grid: Positions, evaluate: Evaluate, rng: np.random.Generator) -> History:
        return genetic_search(
            grid, evaluate, self.n_iter, rng, self.population_size, self.mutation_rate
        )
