import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics, model_selection

import reference
from coffeeshop.data import busy_season, true_tip
from tests.reference.datasets import SKLEARN, classification, load, raw, regression


@pytest.mark.parametrize(
    ("metric", "y_true", "y_pred"),
    [
        ("accuracy_score", ["tea", "tea", "mocha"], ["tea", "mocha", "mocha"]),
        ("mean_squared_error", [1, 2, 4], [1.5, 0, 3]),
        ("root_mean_squared_error", np.uint8([1, 2, 200]), np.uint8([3, 0, 255])),
        ("r2_score", [1, 2, 4], [1.5, 0, 3]),
        ("r2_score", [2, 2, 2], [2, 2, 2]),
        ("r2_score", [2, 2, 2], [2, 2, 3]),
        ("roc_auc_score", [0, 1, 1, 0, 1], [0.2, 0.2, 0.9, 0.5, 0.5]),
        ("roc_auc_score", ["no", "yes", "no", "yes"], [-3, 1, 2, 7]),
    ],
)
def test_metrics_equal_sklearn(metric, y_true, y_pred):
    expected = getattr(metrics, metric)(y_true, y_pred)
    assert getattr(reference, metric)(y_true, y_pred) == pytest.approx(expected)


def assert_same_scores(model, X, y, **settings):
    expected = model_selection.cross_val_score(model, X, y, **settings)
    assert_allclose(reference.cross_val_score(model, X, y, **settings), expected)


@classification
@pytest.mark.parametrize("cv", [3, 7, model_selection.KFold(4, shuffle=True, random_state=0)])
def test_cross_validating_a_classifier_equals_sklearn(name, cv):
    X, y, _, _ = load(name)
    model = reference.DecisionTreeClassifier(max_depth=2, random_state=0)
    assert_same_scores(model, X, y, cv=cv)
    assert_same_scores(model, X, y, cv=cv, scoring="accuracy" if name == "wine" else "roc_auc")


@regression
@pytest.mark.parametrize(
    "scoring", [None, "r2", "neg_mean_squared_error", "neg_root_mean_squared_error"]
)
def test_cross_validating_a_regressor_equals_sklearn(name, scoring):
    model = SKLEARN.DecisionTreeRegressor(max_depth=4, min_samples_leaf=0.14, random_state=0)
    assert_same_scores(model, *raw(name), cv=10, scoring=scoring)


def test_cross_validation_on_plain_folds_is_k_fold_scores():
    X, y = raw("diabetes")
    expected = reference.k_fold_scores(reference.LinearRegression, X, y, 5, reference.r2_score)
    assert_allclose(reference.cross_val_score(reference.LinearRegression(), X, y), expected)


@classification
@pytest.mark.parametrize("stratified", [False, True])
def test_a_hold_out_is_sized_like_sklearns_and_keeps_rows_paired(name, stratified):
    _, y = raw(name)
    rows = np.arange(len(y))
    settings = {"test_size": 0.2, "stratify": y if stratified else None, "random_state": 0}
    train, test, y_train, y_test = reference.train_test_split(rows, y, **settings)
    _, their_test = model_selection.train_test_split(y, **settings)
    assert_array_equal(np.sort(np.hstack([train, test])), rows)
    assert_array_equal(np.hstack([y_train, y_test]), y[np.hstack([train, test])])
    assert_array_equal(reference.train_test_split(rows, **settings)[1], test)
    if stratified:
        assert_allclose(np.bincount(y_test), np.bincount(their_test), atol=1)
    else:
        assert len(y_test) == len(their_test)


def test_depth_trades_bias_for_variance():
    train, X_test = busy_season(), busy_season(seed=1).X
    stump, deep = (
        reference.bias_variance_decomposition(
            reference.DecisionTreeRegressor(max_depth=depth),
            *(train.X, train.tip, X_test, true_tip(X_test)),
            n_rounds=20,
            random_state=0,
        )
        for depth in (1, None)
    )
    assert deep.mse == pytest.approx(deep.squared_bias + deep.variance)
    assert deep.squared_bias < stump.squared_bias / 2
    assert deep.variance > stump.variance * 2
