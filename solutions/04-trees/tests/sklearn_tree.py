import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_tree"
points = 10
call = Caller(name)
PARTS = ("accuracy", "importances")


@test_case(name="ten customers, whom the second feature sorts perfectly")
def separable(sklearn_tree):
    y = np.array([0, 1] * 5)
    X = np.column_stack([np.ones(10), 9.0 - 6 * y])
    call(sklearn_tree, X, y).equals((1.0, [0.0, 1.0]), *PARTS)


@test_case(name="who comes back in the busy season")
def season(sklearn_tree):
    shop = busy_season()
    accuracy, importances = call(sklearn_tree, shop.X, shop.comes_back).parts(*PARTS)
    importances.equals([0.0, 0.0, 0.0, 0.30811432, 0.69188568, 0.0, 0.0])
    accuracy.equals(0.7)


def agrees(sklearn_tree, X, y):
    call.agrees(sklearn_tree, reference.sklearn_tree, X, y, parts=PARTS)


@test_case(name="another season, of another length", hidden=True)
def other_season(sklearn_tree):
    shop = busy_season(233, int(call.rng().integers(1, 10**6)))
    agrees(sklearn_tree, shop.X, shop.comes_back)


@test_case(name="classes of very unequal sizes, with any labels", hidden=True)
def unequal_classes(sklearn_tree):
    rng = call.rng()
    y = rng.permutation(np.repeat([-1, 4, 7], [80, 45, 16]))
    agrees(sklearn_tree, rng.normal(y[:, None], 5, (141, 3)), y)
    # Only the default settings bother with a node of three rows, or with so little gain.
    rows = np.arange(2500)
    X = np.column_stack([rows < 3, rows % 2]).astype(float)
    agrees(sklearn_tree, X, np.isin(rows, [0, 2, 11, 12, 13]).astype(int))


@test_case(name="copies of a feature, between which random_state decides", hidden=True)
def tied_features(sklearn_tree):
    shop = busy_season(120, seed=1)
    agrees(sklearn_tree, np.tile(shop.X[:, 3:6], 12), shop.comes_back)
