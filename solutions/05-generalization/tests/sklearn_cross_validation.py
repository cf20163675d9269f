import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_cross_validation"
points = 10
call = Caller(name)


PARTS = ("train_rmse", "cv_rmse")


@test_case(name="a tree that cannot split, and so predicts the mean")
def no_split(sklearn_cross_validation):
    X, y = np.zeros((10, 1)), np.array([0.0] * 9 + [10.0])
    call(sklearn_cross_validation, X, y).equals((3.0, 10 / 3), *PARTS)


@test_case(name="a curve through forty points, with leaves of 4%")
def curve(sklearn_cross_validation):
    x = np.arange(40.0)
    call(sklearn_cross_validation, x[:, None], 1.1**x, 0.04).equals((0.9665860, 3.7687077), *PARTS)


def agrees(sklearn_cross_validation, *args):
    model_answer = reference.sklearn_cross_validation
    call.agrees(sklearn_cross_validation, model_answer, *args, parts=PARTS)


@test_case(name="the busy season, with the default leaves and very small targets", hidden=True)
def default_leaves(sklearn_cross_validation):
    shop = busy_season(150, call.rng().integers(2**32))
    # At this scale, even slight pruning or rounding shows.
    agrees(sklearn_cross_validation, shop.X, shop.tip / 1024)


@test_case(name="leaves of 10%, integer targets, and folds of unequal sizes", hidden=True)
def unequal_folds(sklearn_cross_validation):
    rng = call.rng()
    agrees(sklearn_cross_validation, rng.normal(size=(64, 3)), rng.integers(-999, 999, 64), 0.1)


@test_case(name="leaves so small that depth and random_state matter", hidden=True)
def small_leaves(sklearn_cross_validation):
    # Nodes of two or three rows can be split equally well on several features.
    shop = busy_season(30)
    agrees(sklearn_cross_validation, shop.X, shop.tip, 0.01)
