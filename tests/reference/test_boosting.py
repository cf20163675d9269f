import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import reference
from reference import AdaBoostClassifier, DecisionTreeClassifier
from reference.estimators.boosting import samme_step
from tests.reference.datasets import classification, fit_both, load, regression


@classification
@pytest.mark.parametrize("learning_rate", [1.0, 0.3])
def test_adaboost_equals_sklearn(name, learning_rate):
    X, y, X_test, _ = load(name)
    ours, theirs = fit_both(
        lambda lib: lib.AdaBoostClassifier(
            n_estimators=100, learning_rate=learning_rate, random_state=0
        ),
        X,
        y,
    )
    assert_allclose(ours.estimator_errors_, theirs.estimator_errors_)
    assert_allclose(ours.estimator_weights_, theirs.estimator_weights_)
    assert_allclose(ours.decision_function(X_test), theirs.decision_function(X_test))
    assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test))
    assert_array_equal(ours.predict(X_test), theirs.predict(X_test))


@pytest.mark.parametrize("n_wrong", [0, 1, 3, 4, 8])
def test_the_step_for_two_classes_is_adaboost_step(n_wrong):
    wrong, w = np.arange(8) < n_wrong, np.array([1, 3, 2, 2, 4, 1, 1, 2]) / 16
    expected = reference.adaboost_step(np.zeros(8), wrong.astype(int), w, 0.7)
    assert_allclose(np.hstack(samme_step(wrong, w, 2, 0.7)), np.hstack(expected))


def test_adaboost_for_two_classes_equals_the_exercises():
    X, y, X_test, _ = load("comes_back")
    ensemble = reference.adaboost_fit(lambda: DecisionTreeClassifier(max_depth=1), X, y, 20, 0.5)
    model = AdaBoostClassifier(n_estimators=20, learning_rate=0.5).fit(X, y)
    assert_allclose(model.estimator_weights_, [alpha for _, alpha in ensemble])
    assert_allclose(
        model.decision_function(X_test), 2 * reference.adaboost_scores(ensemble, X_test)
    )


def test_adaboost_keeps_a_perfect_learner_and_stops():
    assert AdaBoostClassifier().fit([[0], [1]], [0, 1]).estimator_weights_.tolist() == [1]


def test_adaboost_refuses_a_first_learner_that_only_guesses():
    with pytest.raises(ValueError, match="no better than chance"):
        AdaBoostClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])


@pytest.mark.filterwarnings("error")
def test_adaboost_survives_weights_that_collapse():
    X, y, X_test, _ = load("comes_back")
    model = AdaBoostClassifier(learning_rate=5, random_state=0).fit(X, y)
    assert_allclose(model.predict_proba(X_test).sum(axis=1), 1)


@regression
@pytest.mark.parametrize(
    "settings",
    [
        {"n_estimators": 300, "max_depth": 1},
        {"n_estimators": 30, "learning_rate": 0.4, "min_samples_leaf": 0.1},
    ],
)
def test_gradient_boosting_equals_sklearn(name, settings):
    X, y, X_test, _ = load(name)
    ours, theirs = fit_both(
        lambda lib: lib.GradientBoostingRegressor(random_state=0, **settings), X, y
    )
    assert_allclose(ours.predict(X_test), theirs.predict(X_test))
    assert_allclose(list(ours.staged_predict(X_test)), list(theirs.staged_predict(X_test)))


def test_a_subsample_and_its_leaves_are_sized_as_in_sklearn():
    X, y, _, _ = load("tip")
    ours, theirs = fit_both(
        lambda lib: lib.GradientBoostingRegressor(
            n_estimators=20, subsample=0.505, min_samples_leaf=0.1, random_state=0
        ),
        X,
        y,
    )
    our_sizes = np.hstack([tree.tree_.n_samples for tree in ours.estimators_])
    their_sizes = np.hstack([tree.tree_.n_node_samples for [tree] in theirs.estimators_])
    assert (our_sizes.min(), our_sizes.max()) == (their_sizes.min(), their_sizes.max())
