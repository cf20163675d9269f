import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.signatures import require_default_size

OK_FORMAT = False
name = "sklearn_forest"
points = 10
call = Caller(name)


PARTS = ("predictions", "importances")


@test_case(name="card holders tip 6, and the others 2")
def two_groups(sklearn_forest):
    X_train, y_train = np.array([[0.0, 5.0], [1.0, 5.0]] * 12), np.array([2.0, 6.0] * 12)
    X_test = np.array([[1.0, 5.0], [0.0, 5.0], [1.0, 9.0]])
    call(sklearn_forest, X_train, y_train, X_test, 2).equals(([6.0, 2.0, 6.0], [1.0, 0.0]), *PARTS)
    require_default_size(call, sklearn_forest, 20)


@test_case(name="one customer in 24 is too few for a leaf")
def too_few(sklearn_forest):
    X_train, y_train = np.array([[0.0, 5.0]] * 23 + [[1.0, 5.0]]), np.array([2.5] * 23 + [9.5])
    _, importances = call(sklearn_forest, X_train, y_train, X_train[:1], 3).parts(*PARTS)
    importances.equals([0.0, 0.0])


def customers(rng, n, d, n_estimators):
    X, y = rng.integers(1, 10, (n + 2, d)).astype(float), small.numbers(rng, n, 0, 9, 0.25)
    return X[:n], y, X[n:], n_estimators


inputs = Inputs(call, reference.sklearn_forest, parts=PARTS)


@inputs.ordinary("a few customers, and a few trees")
def few_customers(rng):
    # 12% of 18 is 2.16, and half of 7 is 3.5, so that each way of rounding shows.
    yield customers(rng, 18, 7, 3)
    # Here one row is enough for a leaf, and each split cuts off only the largest tip.
    X = np.tile(np.arange(8.0)[:, np.newaxis], 2)
    yield X, 4.0 ** X[:, 0], X[:3], 3


def on_steep_tips(sklearn_forest):
    """12% of these rows is a whole number, and such tips make the leaves as small as can be."""
    size = np.random.default_rng(0).uniform(0, 12, (450, 1))
    X = size + np.random.default_rng(1).normal(0, 0.1, (450, 4))
    return sklearn_forest(X, np.exp(size[:, 0]).astype(int), np.ones((1, 4)), 2)


@inputs.edge("many rows, integer tips, and a single test row", probe=on_steep_tips)
def tall(rng):
    yield ()


@inputs.secret("more customers and features")
def more(rng):
    yield rng.normal(size=(105, 20)), rng.normal(size=105), rng.normal(size=(5, 20)), 2
