"""Hyperparameter searches. They differ only in which combinations they try."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference.estimators import checks
from reference.estimators.base import Model, check_model, clone
from reference.estimators.metrics import Scorer, get_scorer
from reference.estimators.model_selection import cross_val_score, make_folds
from reference.estimators.strategies import History, Point, bayesian_search, genetic_search
from reference.tuning import parameter_grid, random_search

Grid = Mapping[str, Any]
Positions = dict[str, list[int]]
Evaluate = Callable[[Point], float]

# Every search lists the whole grid in memory.
MAX_COMBINATIONS = 1_000_000


def check_grid(grid: Grid, estimator: Any) -> None:
    checks.require(isinstance(grid, Mapping), "The grid", grid, "a dict from settings to lists")
    for name, values in grid.items():
        # Only the first part of "member__setting" can be judged: the grid may swap the member.
        first_part = str(name).partition("__")[0]
        checks.check_choice("A name in the grid", first_part, tuple(estimator.get_params()))
        listed = isinstance(values, Sequence | np.ndarray) and not isinstance(values, str)
        checks.require(listed and len(values) > 0, f"The grid's {name}", values, "a list of values")
    size = prod(len(values) for values in grid.values())
    if size > MAX_COMBINATIONS:
        raise ValueError(f"The grid has {size:,} combinations. The limit is {MAX_COMBINATIONS:,}.")


# The dataclasses only write __init__, so that each search need not repeat the shared settings.
@dataclass(repr=False, eq=False)
class Search(Model):
    """Scores combinations on the same folds, and refits the best on all rows.

    On a tie the first one tried wins. `cv_results_` lists the combinations in the order tried.
    """

    estimator: Any
    _: KW_ONLY
    scoring: str | Scorer | None = None
    cv: Any = 5
    refit: bool = True

    def _grid(self) -> Grid:
        raise NotImplementedError

    def _explore(self, positions: Positions, evaluate: Evaluate) -> History:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        # A search for a classifier is itself one, so that nested folds are stratified.
        return self.estimator.__sklearn_tags__()

    def _encode(self, y: ArrayLike, length: int) -> np.ndarray:
        return checks.as_vector("y", y, length)

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        grid = self._grid()
        check_model(self.estimator)
        check_grid(grid, self.estimator)
        checks.check_choice("refit", self.refit, (True, False))
        folds = make_folds(self.cv, self.estimator, X, y)

        def settings(point: Point) -> dict[str, Any]:
            return {name: grid[name][position] for name, position in point.items()}

        def model(point: Point) -> Any:
            return clone(self.estimator).set_params(**clone(settings(point)))

        def evaluate(point: Point) -> float:
            score = cross_val_score(model(point), X, y, scoring=self.scoring, cv=folds).mean()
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
            self.best_estimator_ = model(best).fit(X, y)

    def _best(self) -> Any:
        self._check_fitted()
        if not hasattr(self, "best_estimator_"):
            raise checks.NotFittedError("This search has no model, because refit was False.")
        return self.best_estimator_

    @property
    def classes_(self) -> np.ndarray:
        return self._best().classes_

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._best().predict(self._check_features(X))

    @property
    def predict_proba(self) -> Callable[[ArrayLike], np.ndarray]:
        """A property, so that `hasattr` is False where the tuned model has no probabilities."""
        if not hasattr(getattr(self, "best_estimator_", self.estimator), "predict_proba"):
            raise AttributeError(f"{self.estimator!r} gives no probabilities.")
        return lambda X: self._best().predict_proba(self._check_features(X))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The best model's score, by the search's own `scoring`."""
        return get_scorer(self.scoring)(self._best(), self._check_features(X), np.asarray(y))


@dataclass(repr=False, eq=False)
class GridSearchCV(Search):
    """Tries every combination."""

    param_grid: Grid

    def _grid(self) -> Grid:
        return self.param_grid

    def _explore(self, positions: Positions, evaluate: Evaluate) -> History:
        return [(point, evaluate(point)) for point in parameter_grid(positions)]


@dataclass(repr=False, eq=False)
class RandomizedSearchCV(Search):
    """Tries `n_iter` different combinations at random, from a dict of lists."""

    param_distributions: Grid
    _: KW_ONLY
    n_iter: int = 10
    random_state: checks.Seed = None

    def _grid(self) -> Grid:
        return self.param_distributions

    def _explore(self, positions: Positions, evaluate: Evaluate) -> History:
        checks.check_count("n_iter", self.n_iter)
        return self._sample(positions, evaluate, checks.as_generator(self.random_state))

    def _sample(self, grid: Positions, evaluate: Evaluate, rng: np.random.Generator) -> History:
        return random_search(grid, evaluate, self.n_iter, rng)


class BayesianSearchCV(RandomizedSearchCV):
    """Lets a Gaussian process choose. It takes neighbours in a list to be alike, so sort them."""

    def _sample(self, grid: Positions, evaluate: Evaluate, rng: np.random.Generator) -> History:
        return bayesian_search(grid, evaluate, self.n_iter, rng)


@dataclass(repr=False, eq=False, kw_only=True)
class GeneticSearchCV(RandomizedSearchCV):
    """Breeds combinations until `n_iter` different ones have been tried."""

    n_iter: int = 30
    population_size: int = 6
    mutation_rate: float = 0.2

    def _sample(self, grid: Positions, evaluate: Evaluate, rng: np.random.Generator) -> History:
        checks.check_count("population_size", self.population_size, low=2)
        if self.mutation_rate != 0:
            checks.check_positive("mutation_rate", self.mutation_rate, high=1)
        return genetic_search(
            grid, evaluate, self.n_iter, rng, self.population_size, self.mutation_rate
        )
