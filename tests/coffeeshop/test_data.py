import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import reference
from coffeeshop import data


def six_decimals(values):
    return pytest.approx(values, abs=5e-7)


@pytest.fixture
def shop():
    X, tip, _ = data.fifty_customers()
    Z, x_mean, x_std = reference.standardize(X)
    scales = (x_mean, x_std, tip.mean(), tip.std())
    return reference.design_matrix(Z), (tip - tip.mean()) / tip.std(), scales


def test_the_fifty_customers_give_the_published_fit(shop):
    X, y, scales = shop
    truth = reference.to_standard_units(np.array(data.TRUE_COEFFICIENTS), *scales)
    assert reference.condition_number(X) == six_decimals(1.133724)
    assert reference.normal_equations(X, y) == six_decimals([0, 0.666591, 0.636319, -0.114367])
    assert truth == six_decimals([-0.012221, 0.646223, 0.635362, -0.115728])


def test_the_fifty_customers_give_the_published_descent(shop):
    X, y, _ = shop
    b, losses = reference.gradient_descent(X, y, np.ones(4), 1e-5, 10_000)
    assert b == six_decimals([0.000045, 0.666576, 0.636378, -0.114291])
    assert losses[:5000:1000] == six_decimals([124.023166, 19.097274, 4.451616, 2.394629, 2.103591])
    assert losses[5000::1000] == six_decimals([2.062057, 2.056071, 2.055198, 2.055069, 2.055050])
    assert losses[-1] == six_decimals(2.055047)
    assert 1 / np.linalg.eigvalsh(X.T @ X).max() == six_decimals(0.017732)


def test_the_ready_design_matrix_is_the_one_students_build(shop):
    X, y, scales = shop
    ready = data.standardized_customers()
    truth = reference.to_standard_units(np.array(data.TRUE_COEFFICIENTS), *scales)
    np.testing.assert_allclose(ready.X, X)
    np.testing.assert_allclose(ready.tip, y)
    np.testing.assert_allclose(ready.true_coefficients, truth)
    assert len(ready.feature_names) == X.shape[1]


@pytest.mark.parametrize(("max_depth", "expected"), [(1, 0.6785), (None, 0.6815)])
def test_the_busy_season_gives_the_published_tree_scores(max_depth, expected):
    train, test = data.busy_season(), data.busy_season(2000, seed=1000)
    tree = DecisionTreeClassifier(max_depth=max_depth, random_state=0)
    assert tree.fit(train.X, train.comes_back).score(test.X, test.comes_back) == expected


def test_the_truth_misses_by_the_stated_noise():
    X, tip, comes_back, names = data.busy_season(100_000)
    assert np.mean((tip - data.true_tip(X)) ** 2) == pytest.approx(0.25, abs=0.005)
    assert np.mean(comes_back != data.true_comes_back(X)) == pytest.approx(0.10, abs=0.005)
    assert comes_back.dtype.kind == "i"
    assert len(names) == X.shape[1]


@pytest.mark.parametrize("load", [data.fifty_customers, data.busy_season])
def test_altering_the_data_does_not_spoil_the_next_load(load):
    before = load().X.copy()
    load().X[:] = 0
    np.testing.assert_array_equal(load().X, before)
