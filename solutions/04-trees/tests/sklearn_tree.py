import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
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


def customers(rng, n, d):
    """A third of them come back, so that stratifying matters."""
    return small.features(rng, n, d), rng.permutation(np.arange(n) % 3 == 0).astype(int)


inputs = Inputs(call, reference.sklearn_tree, parts=PARTS)


@inputs.ordinary("a few customers")
def few_customers(rng):
    for n, d in [(10, 2), (24, 3)]:
        yield customers(rng, n, d)


@inputs.edge("copies of a feature, between which random_state decides, and any labels")
def tied_features(rng):
    X, y = customers(rng, 10, 1)
    yield np.tile(X, 12), np.array([-1, 4])[y]


@inputs.secret("three classes of very unequal sizes")
def unequal_classes(rng):
    y = rng.permutation(np.repeat([0, 1, 2], [80, 45, 16]))
    yield rng.normal(y[:, None], 1.5, (141, 3)), y
