import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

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


inputs = Inputs(call, reference.mse_impurity)


@inputs.ordinary("a few tips")
def few_tips(rng):
    for n in range(2, 10):
        yield rng.choice(np.arange(1.0, 10), n, replace=False)
        yield small.numbers(rng, n, low=0.5, high=9, step=0.25)


@inputs.edge("nodes of one customer, or none")
def tiny_nodes(rng):
    yield np.array([])
    yield np.array([4.75])


@inputs.edge("an integer array")
def integers(rng):
    for n in range(1, 5):
        yield np.append(2 * rng.integers(0, 5, n), 3)


@inputs.edge("negative numbers, zeros and repeated values")
def negative(rng):
    yield from map(np.array, ([-3.0, 1.0, 2.0], [0.0, 0.0], [0.0, 0.0, 1.5], [-1.5, -1.5, -6.0]))


@inputs.edge("very large numbers")
def large(rng):
    yield 1e7 * np.array([-1.0, 2.0, 6.0])
    yield 5000 + small.numbers(rng, 5, step=0.01)


@inputs.edge("very small differences")
def close_together(rng):
    yield np.array([2.0, 2.004, 2.011])
    yield np.array([1000.0, 1000.002, 1000.007])


@inputs.edge("huge numbers that are close together")
def huge_and_close(rng):
    yield 1e9 + np.array([1.0, 2.0, 6.0])


@inputs.secret("the tips of a busy season")
def season(rng):
    yield rng.uniform(0, 12, rng.integers(20, 40))
    yield rng.uniform(0, 12, rng.integers(1100, 1300))
