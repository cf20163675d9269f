import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_forest"
points = 10
call = Caller(name)


PARTS = ("predictions", "importances")


@test_case(name="card holders tip 6, and the others 2")
def two_groups(sklearn_forest):
    X_train, y_train = np.array([[0.0, 5.0], [1.0, 5.0]] * 12), np.array([2.0, 6.0] * 12)
    X_test = np.array([[1.0, 5.0], [0.0, 5.0], [1.0, 9.0]])
    call(sklearn_forest, X_train, y_train, X_test, 3).equals(([6.0, 2.0, 6.0], [1.0, 0.0]), *PARTS)


@test_case(name="one customer in 24 is too few for a leaf")
def too_few(sklearn_forest):
    X_train, y_train = np.array([[0.0, 5.0]] * 23 + [[1.0, 5.0]]), np.array([2.5] * 23 + [9.5])
    _, importances = call(sklearn_forest, X_train, y_train, X_train[:1], 6).parts(*PARTS)
    importances.equals([0.0, 0.0])


def agrees(sklearn_forest, X, y, n_train, *n_estimators):
    args = (X[:n_train], y[:n_train], X[n_train:], *n_estimators)
    call.agrees(sklearn_forest, reference.sklearn_forest, *args, parts=PARTS)


@test_case(name="the busy season, with the default number of trees", hidden=True)
def season(sklearn_forest):
    shop = busy_season(200, call.rng().integers(10**6))
    agrees(sklearn_forest, shop.X, shop.tip, 160)


@test_case(name="many features, and another number of trees", hidden=True)
def wide(sklearn_forest):
    rng = call.rng()
    agrees(sklearn_forest, rng.normal(size=(90, 20)), rng.normal(size=90), 70, 5)


@test_case(name="many rows, integer tips, and a single test row", hidden=True)
def tall(sklearn_forest):
    # 12% of these rows is a whole number, and such steep tips grow the deepest trees that can be.
    rng = call.rng()
    size = np.append(rng.uniform(0, 12, 450), 1)  # The test row lands in the deepest leaf.
    X = size[:, np.newaxis] + rng.normal(0, 0.1, (451, 4))
    agrees(sklearn_forest, X, np.exp(size).astype(int), 450, 4)
