from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

import reference
from reference.estimators import strategies
from tests.reference.datasets import SKLEARN, classification, fit_both, load, regression

GRID = {"min_samples_leaf": [0.04, 0.12], "max_depth": [1, 3, None], "max_features": [0.4, "log2"]}
SAMPLERS = ["RandomizedSearchCV", "BayesianSearchCV", "GeneticSearchCV"]


def assert_same_search(name, model, scoring):
    X, y, X_test, y_test = load(name)
    ours, theirs = fit_both(lambda lib: lib.GridSearchCV(model, GRID, scoring=scoring, cv=3), X, y)
    assert ours.cv_results_["params"] == theirs.cv_results_["params"]
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert ours.best_params_ == theirs.best_params_
    assert ours.best_score_ == pytest.approx(theirs.best_score_)
    assert_allclose(ours.predict(X_test), theirs.predict(X_test))
    assert ours.score(X_test, y_test) == pytest.approx(theirs.score(X_test, y_test))


@classification
def test_a_grid_over_a_tree_equals_sklearn(name):
    assert_same_search(name, SKLEARN.DecisionTreeClassifier(random_state=0), "accuracy")


@regression
def test_a_grid_over_a_forest_equals_sklearn(name):
    forest = reference.RandomForestRegressor(5, random_state=0)
    assert_same_search(name, forest, "neg_mean_squared_error")


def test_grid_search_equals_the_exercise():
    X, y, X_test, _ = load("tip")
    make = partial(reference.DecisionTreeRegressor, random_state=0)
    model, params, scores = reference.grid_search(
        make, X, y, GRID, lambda params: reference.cross_val_score(make(**params), X, y).mean()
    )
    search = reference.GridSearchCV(make(), GRID).fit(X, y)
    assert search.best_params_ == params
    assert_allclose(search.cv_results_["mean_test_score"], scores)
    assert_allclose(search.predict(X_test), model.predict(X_test))


@pytest.mark.parametrize("kind", SAMPLERS)
@pytest.mark.parametrize("n_iter", [1, 8, 100])
def test_a_search_spends_its_budget_on_different_points_scored_as_by_sklearn(kind, n_iter):
    X, y, _, _ = load("wine")
    tree = reference.DecisionTreeClassifier(random_state=0)
    theirs = SKLEARN.GridSearchCV(tree, GRID, cv=2).fit(X, y).cv_results_
    search = getattr(reference, kind)(tree, GRID, cv=2, n_iter=n_iter, random_state=0).fit(X, y)
    tried = [theirs["params"].index(params) for params in search.cv_results_["params"]]
    assert len(tried) == len(set(tried)) == min(n_iter, 12)
    assert_allclose(search.cv_results_["mean_test_score"], theirs["mean_test_score"][tried])
    assert search.best_score_ == pytest.approx(theirs["mean_test_score"][tried].max())
    assert search.best_params_.items() <= search.best_estimator_.get_params().items()


@pytest.mark.parametrize(
    "strategy",
    [
        strategies.bayesian_search,
        partial(strategies.genetic_search, population_size=6, mutation_rate=0.2),
    ],
)
def test_guided_searches_beat_random_search_on_a_smooth_hill(strategy):
    grid = {name: list(range(7)) for name in "abcd"}

    def hill(point):
        return -sum(
            (point[name] - top) ** 2 for name, top in zip("abcd", [1, 5, 2, 6], strict=True)
        )

    def mean_best(search):
        runs = [search(grid, hill, 50, np.random.default_rng(seed)) for seed in range(10)]
        return np.mean([max(score for _, score in history) for history in runs])

    assert mean_best(strategy) > mean_best(reference.random_search) + 1


def test_a_genetic_search_without_mutation_still_ends():
    rng = np.random.default_rng(0)
    assert len(strategies.genetic_search({"a": list(range(9))}, lambda _: 0, 20, rng, 2, 0)) == 9


def test_the_gaussian_process_and_its_expected_improvement_equal_independent_ones():
    rng = np.random.default_rng(0)
    tried, scores, untried = rng.random((8, 2)), rng.normal(size=8), rng.random((5, 2))
    theirs = GaussianProcessRegressor(
        kernels.RBF(strategies.LENGTH_SCALE), alpha=strategies.NOISE, optimizer=None
    ).fit(tried, scores)
    mean, std = strategies.gaussian_process(tried, scores, untried)
    assert_allclose((mean, std), theirs.predict(untried, return_std=True))
    integrals = [stats.norm(m, s).expect(lambda x: x, lb=0) for m, s in zip(mean, std, strict=True)]
    assert_allclose(reference.expected_improvement(mean, std, 0), integrals, atol=1e-6)


def test_a_search_reaches_into_nested_models_and_leaves_them_unfitted():
    X, y, _, _ = load("wine")
    knn, logistic = reference.KNeighborsClassifier(), reference.LogisticRegression()
    vote = reference.VotingClassifier([("a", knn), ("b", knn)], voting="soft")
    grid = {"a__n_neighbors": [1, 60], "b": [logistic], "b__C": [1e-4, 1.0]}
    ours, theirs = fit_both(lambda lib: lib.GridSearchCV(vote, grid, cv=3), X, y)
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert len(set(ours.cv_results_["mean_test_score"])) > 2
    assert vars(knn) == {"n_neighbors": 5}
    assert not hasattr(logistic, "coef_")
