import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, preprocessing

import reference
from reference import GradientDescentRegressor, LinearRegression, LogisticRegression
from reference.estimators.logistic import LogLoss
from tests.reference.datasets import classification, fit_both, load, raw, regression


@pytest.mark.parametrize("name", ["tip", "breast_cancer", "wine", "diabetes"])
@pytest.mark.parametrize("with_mean", [True, False])
def test_the_scaler_equals_sklearn(name, with_mean):
    X = np.insert(raw(name)[0], 0, 0.1, axis=1)
    ours, theirs = (lib.StandardScaler(with_mean=with_mean) for lib in (reference, preprocessing))
    assert_allclose(ours.fit_transform(X), theirs.fit_transform(X), atol=1e-9)
    assert_allclose(ours.transform(X + 1), theirs.transform(X + 1))
    assert_allclose(ours.inverse_transform(ours.transform(X)), X, atol=1e-9)


@regression
@pytest.mark.parametrize("ours", [LinearRegression(), GradientDescentRegressor(max_iter=10_000)])
def test_least_squares_equals_sklearn(name, ours):
    X, y = raw(name)
    theirs = linear_model.LinearRegression().fit(X, y)
    assert_allclose(ours.fit(X, y).coef_, theirs.coef_, rtol=1e-7)
    assert ours.intercept_ == pytest.approx(theirs.intercept_)
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


def test_descent_records_a_falling_loss():
    X, y = raw("tip")
    model = GradientDescentRegressor(learning_rate=1e-4, max_iter=30).fit(X, y)
    assert len(model.loss_history_) == 30
    assert np.all(np.diff(model.loss_history_) < 0)
    assert model.loss_history_[-1] == pytest.approx(np.sum((y - model.predict(X)) ** 2) / y.var())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda X: np.column_stack([X, 2 * X[:, 0] - X[:, 1]]),
        lambda X: np.column_stack([X, np.full(len(X), 0.1)]),
        lambda X: np.column_stack([X, np.zeros(len(X))]),
        lambda X: X[:7],
    ],
)
def test_a_singular_design_is_refused(spoil):
    X, y = raw("tip")
    X = spoil(X)
    with pytest.raises(ValueError, match="singular"):
        LinearRegression().fit(X, y[: len(X)])


@classification
@pytest.mark.parametrize("C", [0.01, 1.0, 100.0])
@pytest.mark.parametrize("source", [load, raw])
def test_logistic_regression_equals_a_tight_solver(name, C, source):
    X, y = source(name)[:2]
    ours = LogisticRegression(C=C).fit(X, y)
    theirs = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-13)
    # scikit-learn 1.10 replaces C with its inverse, alpha.
    strength = {"alpha": 1 / C} if "alpha" in theirs.get_params() else {"C": C}
    theirs.set_params(**strength).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-7)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-7)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


def test_the_gradient_for_two_classes_is_logistic_gradient():
    X, y, _, _ = load("comes_back")
    X, b = reference.design_matrix(X), np.linspace(-1, 1, 8)
    [gradient] = LogLoss(X, y, 0.3).gradient(b[np.newaxis])
    assert_allclose(gradient, reference.logistic_gradient(X, y, b, 0.3))


@classification
@pytest.mark.parametrize("k", [1, 4, 27])
def test_nearest_neighbours_equal_sklearn_and_the_exercise(name, k):
    X, y, X_test, _ = load(name)
    ours, theirs = fit_both(lambda lib: lib.KNeighborsClassifier(k), X, y)
    assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test))
    assert_array_equal(ours.predict(X_test), theirs.predict(X_test))
    assert_array_equal(ours.predict(X_test), reference.knn_predict(X, y, X_test, k))
