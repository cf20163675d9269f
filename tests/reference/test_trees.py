import math
import pickle
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import reference
from reference import DecisionTreeClassifier, DecisionTreeRegressor
from tests.reference.datasets import classification, fit_both, load, regression

LIMITS = [
    {"max_depth": 2},
    {"max_depth": 4, "min_samples_leaf": 0.1},
    {"min_samples_leaf": 7},
    {},
]


def uneven_weights(n):
    rng = np.random.default_rng(0)
    # Sums of these are exact. With others, rounding makes scikit-learn split some pure nodes.
    return rng.integers(1, 256, n) / 64 * (rng.random(n) > 0.1)


def count_agreeing_nodes(ours, theirs, rows, grow, a=0, b=0, depth=0):
    """Walk both trees together. Where equally good splits differ, regrow theirs below ours."""
    assert ours.n_samples[a] == theirs.n_node_samples[b] == len(rows)
    assert_allclose(ours.value[a][ours.value[a] != 0], theirs.value[b, 0][theirs.value[b, 0] != 0])
    left, right = theirs.children_left[b], theirs.children_right[b]
    assert (ours.left[a] < 0) == (left < 0)
    if left < 0:
        return 1
    cost = theirs.impurity * theirs.weighted_n_node_samples
    assert ours.gain[a] * ours.weight[a] == pytest.approx(
        cost[b] - cost[left] - cost[right], abs=1e-7
    )
    X = grow.X[rows]
    goes_left = X[:, ours.feature[a]] <= ours.threshold[a]
    is_same = np.all(goes_left == (X[:, theirs.feature[b]] <= theirs.threshold[b]))
    count = 1
    for side, mine, other in (goes_left, ours.left[a], left), (~goes_left, ours.right[a], right):
        tree, node = (theirs, other) if is_same else (grow(rows[side], depth + 1), 0)
        count += count_agreeing_nodes(ours, tree, rows[side], grow, mine, node, depth + 1)
    return count


def assert_same_tree(kind, name, weighted, **params):
    X, y, _, _ = load(name)
    weights = uneven_weights(len(y)) if weighted else np.ones(len(y))
    ours, theirs = fit_both(
        lambda lib: getattr(lib, kind)(random_state=0, **params), X, y, sample_weight=weights
    )
    leaf, deepest = params.get("min_samples_leaf", 1), params.get("max_depth", 10**6)
    leaf = leaf if leaf >= 1 else math.ceil(leaf * len(y))

    def grow(rows, depth):
        below = clone(theirs).set_params(min_samples_leaf=leaf, max_depth=max(deepest - depth, 1))
        below.set_params(min_samples_split=2 if depth < deepest else len(y) + 1)
        return below.fit(X[rows], y[rows], sample_weight=weights[rows]).tree_

    grow.X = X
    agreeing = count_agreeing_nodes(ours.tree_, theirs.tree_, np.flatnonzero(weights), grow)
    assert agreeing == len(ours.tree_.left)


@classification
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("limits", LIMITS)
def test_classifier_equals_sklearn_node_by_node(name, criterion, weighted, limits):
    assert_same_tree("DecisionTreeClassifier", name, weighted, criterion=criterion, **limits)


@regression
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("limits", LIMITS)
def test_regressor_equals_sklearn_node_by_node(name, weighted, limits):
    assert_same_tree("DecisionTreeRegressor", name, weighted, **limits)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_without_ties_a_classifier_equals_sklearn_on_unseen_rows(criterion):
    X, y, X_test, _ = load("comes_back")
    ours, theirs = fit_both(
        lambda lib: lib.DecisionTreeClassifier(criterion=criterion, max_depth=2), X, y
    )
    assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test))
    assert_array_equal(ours.predict(X_test), theirs.predict(X_test))
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@regression
def test_without_ties_a_regressor_equals_sklearn_on_unseen_rows(name):
    X, y, X_test, _ = load(name)
    ours, theirs = fit_both(
        lambda lib: lib.DecisionTreeRegressor(max_depth=4, min_samples_leaf=0.1),
        X,
        y,
        sample_weight=uneven_weights(len(y)),
    )
    assert_allclose(ours.predict(X_test), theirs.predict(X_test))
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())


def best_entropy_split(X, y, min_samples_leaf):
    sides = [column <= value for column in X.T for value in column]
    allowed = [left for left in sides if min(left.sum(), (~left).sum()) >= min_samples_leaf]
    gains = [reference.information_gain(y, left, reference.entropy) for left in allowed]
    return (None, None, max(gains)) if gains else None


@pytest.mark.parametrize(
    ("kind", "criterion", "find_split"),
    [
        (DecisionTreeClassifier, "gini", reference.best_split),
        (DecisionTreeClassifier, "entropy", best_entropy_split),
        (DecisionTreeRegressor, "squared_error", reference.best_regression_split),
    ],
)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(seed=st.integers(0, 10**6), n=st.integers(1, 25), leaf=st.integers(1, 4))
def test_every_node_is_as_good_as_the_exercise_split(kind, criterion, find_split, seed, n, leaf):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(n, 3)), rng.integers(3, size=n)
    tree = kind(criterion=criterion, min_samples_leaf=leaf, random_state=seed).fit(X, y)
    waiting = [(tree.as_dict(), X, y)]
    for node, X, y in waiting:
        expected = find_split(X, y, leaf) if len(set(y)) > 1 else None
        assert node["n_samples"] == len(y) >= min(leaf, n)
        assert ("feature" in node) == (expected is not None)
        if expected:
            assert node["gain"] == pytest.approx(expected[2], abs=1e-9)
            left = X[:, node["feature"]] <= node["threshold"]
            waiting += [(node["left"], X[left], y[left]), (node["right"], X[~left], y[~left])]


@pytest.mark.parametrize(
    ("name", "kind", "find_split", "leaf_value"),
    [
        ("comes_back", DecisionTreeClassifier, reference.best_split, reference.majority_class),
        ("tip", DecisionTreeRegressor, reference.best_regression_split, np.mean),
    ],
)
def test_the_exercises_grow_the_same_tree(name, kind, find_split, leaf_value):
    X, y, X_test, _ = load(name)
    grown = reference.grow_tree(X, y, find_split, leaf_value, 2, 10)
    tree = kind(max_depth=2, min_samples_leaf=10).fit(X, y)
    assert_allclose(reference.predict_tree(grown, X_test), tree.predict(X_test))
    assert_allclose(reference.predict_tree(tree.as_dict(), X_test), tree.predict(X_test))
    assert_allclose(reference.tree_importances(grown, 7), tree.feature_importances_)


def test_trees_grown_together_equal_trees_grown_alone():
    X, y, _, _ = load("tip")
    rng = np.random.default_rng(0)
    weights = rng.poisson(size=(30, len(y))).astype(float)
    tree = DecisionTreeRegressor(min_samples_leaf=10)
    for together, w in zip(tree.fit_copies(X, y, weights, rng), weights, strict=True):
        assert_allclose(together.predict(X[w > 0]), tree.fit(X, y, w).predict(X[w > 0]))


def test_features_are_drawn_as_random_feature_split_draws_them():
    X, y, _, _ = load("tip")
    rng = np.random.default_rng(0)
    stump = DecisionTreeRegressor(max_depth=1, max_features=3)
    ours = [tree.tree_.feature[0] for tree in stump.fit_copies(X, y, np.ones((1000, len(y))), rng)]
    exercise = [
        reference.random_feature_split(X, y, 3, reference.best_regression_split, rng)[0]
        for _ in range(1000)
    ]
    assert_allclose(np.bincount(ours, minlength=7), np.bincount(exercise, minlength=7), atol=80)


def test_a_node_that_draws_only_constant_features_draws_again():
    X = np.column_stack([np.zeros((40, 9)), np.arange(40)])
    y = np.arange(40) // 5 % 2
    assert DecisionTreeClassifier(max_features=1, random_state=0).fit(X, y).score(X, y) == 1


def test_a_tree_may_be_deeper_than_the_recursion_limit():
    n = sys.getrecursionlimit() + 200
    X, y = np.arange(n).reshape(-1, 1), np.arange(n) % 2
    tree = pickle.loads(pickle.dumps(DecisionTreeClassifier().fit(X, y)))
    assert tree.get_depth() > sys.getrecursionlimit()
    assert tree.score(X, y) == 1
    assert tree.feature_importances_ == [1]


@pytest.mark.parametrize(
    "values", [[1 + 2**-52, 1 + 2**-51], [1e308, 1.7e308], [-1.7e308, 1.7e308], [0, 5e-324]]
)
def test_any_two_different_values_can_be_separated(values):
    X = np.reshape(values, (2, 1))
    assert_array_equal(DecisionTreeClassifier().fit(X, [0, 1]).predict(X), [0, 1])


def test_a_large_offset_in_the_target_does_not_move_the_splits():
    X, y, X_test, _ = load("tip")
    tree = DecisionTreeRegressor(max_depth=4, min_samples_leaf=10)
    shifted = tree.fit(X, y + 1e9).predict(X_test) - 1e9
    assert_allclose(shifted, tree.fit(X, y).predict(X_test), atol=1e-5)
