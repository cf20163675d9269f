import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import reference
from tests.reference.datasets import SKLEARN, classification, fit_both, load, regression


@classification
@pytest.mark.parametrize("voting", ["hard", "soft"])
def test_voting_equals_sklearn(name, voting):
    def make(lib):
        tight = {"tol": 1e-12, "solver": "newton-cholesky"} if lib is SKLEARN else {}
        members = [
            ("logistic", lib.LogisticRegression(**tight)),
            ("knn", lib.KNeighborsClassifier(7)),
            ("tree", lib.DecisionTreeClassifier(max_depth=1, criterion="entropy")),
        ]
        return lib.VotingClassifier(members, voting=voting)

    X, y, X_test, _ = load(name)
    ours, theirs = fit_both(make, X, y)
    assert_array_equal(ours.predict(X_test), theirs.predict(X_test))
    if voting == "soft":
        assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test), atol=1e-8)


def assert_alike(make, name, output, n_seeds=8):
    """Over several seeds, the libraries agree in mean and in spread, as far as chance allows."""
    X, y, X_test, _ = load(name)
    fits = [
        [make(lib).set_params(random_state=seed).fit(X, y) for seed in range(n_seeds)]
        for lib in (reference, SKLEARN)
    ]
    ours, theirs = (np.array([getattr(m, output)(X_test) for m in models]) for models in fits)
    spreads = [np.sqrt(runs.var(axis=0, ddof=1).mean()) for runs in (ours, theirs)]
    standard_error = np.hypot(*spreads) / np.sqrt(n_seeds)
    assert reference.rmse(ours.mean(axis=0), theirs.mean(axis=0)) < 1.6 * standard_error
    assert spreads[0] == pytest.approx(spreads[1], rel=0.3)
    for attribute, tolerance in [("oob_score_", 0.03), ("feature_importances_", 0.06)]:
        if hasattr(fits[0][0], attribute):
            means = [np.mean([getattr(m, attribute) for m in models], axis=0) for models in fits]
            assert_allclose(*means, atol=tolerance)


@classification
def test_bagged_classifiers_are_like_sklearns(name):
    def make(lib):
        return lib.BaggingClassifier(lib.DecisionTreeClassifier(max_depth=4), 25, oob_score=True)

    assert_alike(make, name, "predict_proba")


@regression
def test_bagged_regressors_are_like_sklearns(name):
    assert_alike(lambda lib: lib.BaggingRegressor(None, 25, oob_score=True), name, "predict")


@classification
def test_classification_forests_are_like_sklearns(name):
    assert_alike(lambda lib: lib.RandomForestClassifier(30, oob_score=True), name, "predict_proba")


@regression
@pytest.mark.parametrize("settings", [{"min_samples_leaf": 0.12}, {"max_features": 0.3}])
def test_regression_forests_are_like_sklearns(name, settings):
    assert_alike(
        lambda lib: lib.RandomForestRegressor(30, oob_score=True, **settings), name, "predict"
    )


@regression
def test_stochastic_gradient_boosting_is_like_sklearns(name):
    def make(lib):
        return lib.GradientBoostingRegressor(max_depth=1, subsample=0.8, max_features=0.2)

    assert_alike(make, name, "predict")


def replay(monkeypatch, theirs):
    """Make our ensembles draw the bootstrap samples that scikit-learn's drew."""
    samples = iter(theirs.estimators_samples_)

    class Replay(np.random.Generator):
        def integers(self, high, size=None):
            return next(samples) if size else super().integers(high)

    monkeypatch.setattr("numpy.random.default_rng", lambda seed: Replay(np.random.PCG64(0)))


@regression
@pytest.mark.parametrize(
    "make",
    [
        lambda lib: lib.RandomForestRegressor(30, min_samples_leaf=0.12),
        lambda lib: lib.BaggingRegressor(lib.DecisionTreeRegressor(min_samples_leaf=0.12), 30),
        lambda lib: lib.BaggingRegressor(lib.LinearRegression(), 30),
    ],
)
def test_regressors_equal_sklearn_on_the_same_samples(monkeypatch, name, make):
    X, y, X_test, _ = load(name)
    theirs = make(SKLEARN).set_params(oob_score=True, random_state=0).fit(X, y)
    replay(monkeypatch, theirs)
    ours = make(reference).set_params(oob_score=True).fit(X, y)
    assert_allclose(ours.predict(X_test), theirs.predict(X_test))
    assert_allclose(ours.oob_prediction_, theirs.oob_prediction_)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_)
    if hasattr(theirs, "feature_importances_"):
        assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@classification
@pytest.mark.parametrize(
    "base",
    [SKLEARN.KNeighborsClassifier(), SKLEARN.LogisticRegression(), SKLEARN.RidgeClassifier()],
)
def test_bagged_classifiers_equal_sklearn_on_the_same_samples(monkeypatch, name, base):
    X, y, X_test, _ = load(name)
    theirs = SKLEARN.BaggingClassifier(base, 25, oob_score=True, random_state=0).fit(X, y)
    replay(monkeypatch, theirs)
    ours = reference.BaggingClassifier(base, 25, oob_score=True).fit(X, y)
    assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test), atol=1e-9)
    assert_allclose(ours.oob_decision_function_, theirs.oob_decision_function_, atol=1e-9)
    assert ours.oob_score_ == theirs.oob_score_


@pytest.mark.parametrize(
    ("name", "kind", "task"),
    [
        ("comes_back", "BaggingClassifier", "classification"),
        ("tip", "BaggingRegressor", "regression"),
    ],
)
def test_bagging_full_trees_equals_the_exercises(name, kind, task):
    X, y, X_test, _ = load(name)
    bag = getattr(reference, kind)(n_estimators=4, oob_score=True, random_state=0).fit(X, y)
    ensemble = list(zip(bag.estimators_, bag.estimators_samples_, strict=True))
    assert set.intersection(*map(set, bag.estimators_samples_)), "some rows are never out of bag"
    assert_allclose(bag.predict(X_test), reference.bagging_predict(ensemble, X_test, task))
    assert bag.oob_score_ == pytest.approx(reference.oob_score(ensemble, X, y, task))


def test_bagging_by_weights_equals_bagging_fit():
    X, y, X_test, _ = load("tip")
    bag = reference.BaggingRegressor(reference.DecisionTreeRegressor(max_depth=2), random_state=0)
    ensemble = reference.bagging_fit(
        lambda: reference.DecisionTreeRegressor(max_depth=2), X, y, 10, np.random.default_rng(0)
    )
    expected = reference.bagging_predict(ensemble, X_test, "regression")
    assert_allclose(bag.fit(X, y).predict(X_test), expected)


def test_a_forest_is_like_forest_fit():
    def make_tree(count, seed):
        return reference.DecisionTreeRegressor(max_depth=3, max_features=count, random_state=seed)

    X, y, X_test, _ = load("tip")
    trees = reference.forest_fit(make_tree, X, y, 300, "sqrt", np.random.default_rng(0))
    expected = np.mean([tree.predict(X_test) for tree in trees], axis=0)
    forest = reference.RandomForestRegressor(300, max_depth=3, max_features="sqrt", random_state=1)
    assert reference.rmse(forest.fit(X, y).predict(X_test), expected) < 0.15 * expected.std()


def test_members_that_missed_a_rare_class_still_line_up():
    X, y = np.arange(9.0).reshape(-1, 1), np.array(list("abbbbcccc"))
    bag = reference.BaggingClassifier(reference.KNeighborsClassifier(1), 40, random_state=0)
    assert_array_equal(bag.fit(X, y).predict(X), y)
    assert any(len(member.classes_) < 3 for member in bag.estimators_)
