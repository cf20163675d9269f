import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.data import fifty_customers

OK_FORMAT = False
name = "standardize"
points = 10
call = Caller(name, forbidden=["sklearn.preprocessing", "scipy.stats.zscore", "scipy.stats.zmap"])


PARTS = ("Z", "mean", "std")


@test_case(name="two customers and two features")
def two_by_two(standardize):
    result = call(standardize, np.array([[4.0, 60.0], [10.0, 20.0]]))
    result.equals(([[-1, 1], [1, -1]], [7, 40], [3, 20]), *PARTS)


@test_case(name="five whole-dollar orders")
def whole_dollars(standardize):
    result = call(standardize, np.array([[3], [5], [6], [7], [9]]))
    result.equals(([[-1.5], [-0.5], [0], [0.5], [1.5]], [6], [2]), *PARTS)


@test_case(name="columns that never change")
def unchanging(standardize):
    result = call(standardize, np.array([[5.0, 0.1], [5.0, 0.1], [5.0, 0.1]]))
    result.equals((np.zeros((3, 2)), [5, 0.1], [1, 1]), *PARTS)


inputs = Inputs(call, reference.standardize, parts=PARTS)


@inputs.ordinary("a few customers")
def few_customers(rng):
    for n, d in [(2, 1), (3, 2), (4, 1), (4, 3), (5, 2)]:
        yield small.features(rng, n, d)
        yield small.features(rng, n, d) * 0.25 - 2


@inputs.edge("integers of either sign")
def integers(rng):
    for n, d in [(3, 1), (4, 2)]:
        yield small.features(rng, n, d).astype(int) - 5


@inputs.edge("constant columns among others")
def constant_columns(rng):
    varying = small.features(rng, 3, 1)
    for value in (5.0, 1.0, 0.0):
        yield np.column_stack([varying, np.full(3, value)])


@inputs.edge("constant columns whose computed std is not quite 0")
def rounding(rng):
    yield np.full((3, 1), 0.1)
    yield np.column_stack([small.features(rng, 7, 1), np.full(7, -2.7), np.full(7, 0.7)])
    yield np.tile([4.35, 19.99, 27.3], (20, 1))  # The larger the value, the larger that std.


@inputs.edge("repeated values, and yes-or-no columns")
def repeats(rng):
    yield small.features(rng, 2, 2)[[0, 1, 0]]  # Equal ends do not make a column constant.
    yield np.eye(9, 1, -4)


@inputs.edge("a single customer, or as many features as customers, or more")
def wide(rng):
    for n, d in [(1, 1), (1, 3), (2, 2), (3, 3), (2, 12)]:
        yield small.features(rng, n, d)


@inputs.edge("columns that vary only a little", tolerance=1e-2)  # An epsilon guard passes.
def narrow(rng):
    yield from [np.array([[0.0], [0.0002]]), 1e6 + small.features(rng, 3, 1) / 4]


@inputs.secret("many customers")
def many_customers(rng):
    yield from [fifty_customers().X, rng.normal(-3, 9, (120, 7))]
