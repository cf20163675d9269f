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


@test_case(name="who comes back in the busy season")
def season(sklearn_tree):
    shop = busy_season()
    accuracy, importances = call(sklearn_tree, shop.X, shop.comes_back).parts(*PARTS)
    importances.equals([0.0, 0.0, 0.0, 0.30811432, 0.69188568, 0.0, 0.0])
    accuracy.equals(0.7)


inputs = Inputs(call, reference.sklearn_tree, parts=PARTS)


# A call costs the same whatever its size, so there are few, and each shows as much as it can.
@inputs.ordinary("a few customers")
def few_customers(rng):
    # A third of them come back, so that stratifying matters.
    yield small.features(rng, 23, 2), rng.permutation(np.arange(23) % 3 == 0).astype(int)


@inputs.edge("copies of a feature, between which random_state decides, and any labels")
def tied_features(rng):
    yield np.tile(small.features(rng, 10, 1), 12), rng.permutation([4] * 4 + [-1] * 6)


@inputs.secret("three classes of very unequal sizes")
def unequal_classes(rng):
    y = rng.permutation(np.repeat([0, 1, 2], [80, 45, 16]))
    yield rng.normal(y[:, None], 1.5, (141, 3)), y
