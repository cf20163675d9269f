import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "sklearn_cross_validation"
points = 10
call = Caller(name)


PARTS = ("train_rmse", "cv_rmse")


@test_case(name="a tree that cannot split, and so predicts the mean")
def no_split(sklearn_cross_validation):
    X, y = np.zeros((10, 1)), np.array([0.0] * 9 + [10.0])
    call(sklearn_cross_validation, X, y).equals((3.0, 10 / 3), *PARTS)


# A call fits eleven trees, so there are few, and each input shows as much as it can.
inputs = Inputs(call, reference.sklearn_cross_validation, parts=PARTS)


@inputs.ordinary("folds of unequal sizes, and leaves so small that depth and random_state matter")
def small_leaves(rng):
    # Nodes of two or three rows can be split equally well on several features.
    # The share rounds up to one row of a fold's training set, and to two of the whole.
    yield small.features(rng, 23, 3), rng.permutation(23) ** 2 / 64, 0.045


@inputs.secret("more rows, larger leaves and very small targets")
def larger_leaves(rng):
    # At this scale, even slight pruning or rounding shows.
    yield rng.normal(size=(104, 3)), rng.normal(size=104) / 256, 0.1
