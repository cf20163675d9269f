import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "mse_impurity"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="tips of 1, 2 and 6 dollars")
def three_tips(mse_impurity):
    call(mse_impurity, np.array([1.0, 2.0, 6.0])).equals(14 / 3)


@test_case(name="two tips, a dollar apart")
def two_tips(mse_impurity):
    call(mse_impurity, np.array([3.0, 4.0])).equals(0.25)


@test_case(name="equal tips, or none at all")
def nothing_mixed(mse_impurity):
    call(mse_impurity, np.array([2.5, 2.5, 2.5])).equals(0.0)
    call(mse_impurity, np.array([])).equals(0.0)


def agrees(mse_impurity, y):
    call.agrees(mse_impurity, reference.mse_impurity, np.asarray(y))


@test_case(name="the tips of the busy season", hidden=True)
def season(mse_impurity):
    agrees(mse_impurity, busy_season(int(call.rng().integers(1100, 1300))).tip)


@test_case(name="nodes of one customer, or none", hidden=True)
def tiny_nodes(mse_impurity):
    agrees(mse_impurity, [4.75])
    agrees(mse_impurity, [])


@test_case(name="an integer array", hidden=True)
def integers(mse_impurity):
    agrees(mse_impurity, np.append(2 * call.rng().integers(0, 9, 11), 3))


@test_case(name="negative numbers", hidden=True)
def negative(mse_impurity):
    agrees(mse_impurity, call.rng().normal(-1, 3, 15))
    agrees(mse_impurity, [-3.0, 1.0, 2.0])


@test_case(name="repeated values, and zeros", hidden=True)
def repeats(mse_impurity):
    agrees(mse_impurity, call.rng().permutation(np.repeat([0.0, 1.5, 7.25], [6, 3, 1])))


@test_case(name="very large numbers", hidden=True)
def large(mse_impurity):
    agrees(mse_impurity, call.rng().normal(0, 1e7, 20))
    agrees(mse_impurity, call.rng().normal(5000, 1, 20))


@test_case(name="very small differences", hidden=True)
def small(mse_impurity):
    agrees(mse_impurity, 2 + 0.0011 * call.rng().permutation(16))
    agrees(mse_impurity, 1000 + 0.0006 * call.rng().permutation(16))
