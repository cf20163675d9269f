import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.data import fifty_customers

OK_FORMAT = False
name = "loss_fn"
points = 10
call = Caller(name, forbidden=["sklearn.metrics"])


@test_case(name="a line that misses by 1, 0 and 2")
def misses(loss_fn):
    X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    call(loss_fn, X, np.array([2.0, 3.0, 3.0]), np.array([1.0, 2.0])).equals(5.0)


@test_case(name="a perfect fit")
def perfect(loss_fn):
    X = np.array([[1.0, 1.0], [1.0, 3.0]])
    call(loss_fn, X, np.array([3.0, 7.0]), np.array([1.0, 2.0])).equals(0.0)


@test_case(name="one feature, and no column of ones")
def one_feature(loss_fn):
    call(loss_fn, np.array([[2.0], [4.0]]), np.array([4.0, 1.0]), np.array([0.5])).equals(10.0)


inputs = Inputs(call, reference.loss_fn)


@inputs.ordinary("a few customers, with and without a column of ones")
def few_customers(rng):
    for step in (1, 0.5, 0.01):
        for n, d in [(2, 1), (3, 2), (4, 2), (4, 3)]:
            X, y, b = small.linear_fit(rng, n, d, step)
            yield X, y, b
            yield np.column_stack([np.ones(n), X[:, 1:]]), y, b


@inputs.edge("integer arrays, alone and beside fractions")
def integers(rng):
    X, y, b = (array.astype(int) for array in small.linear_fit(rng, 3, 2))
    yield from [(X, y, b), (X, y, b + 0.3), (X, y + 0.3, b), (X + 0.3, y, b), (X, 10**5 * y, b)]


@inputs.edge("a single customer")
def single(rng):
    for d in (1, 2, 3):
        yield small.linear_fit(rng, 1, d)


@inputs.edge("as many features as customers, or more")
def wide(rng):
    for n, d in [(2, 2), (2, 3), (3, 3), (2, 14)]:
        yield small.linear_fit(rng, n, d)


@inputs.edge("repeated customers, zeros, and a perfect fit")
def repeats(rng):
    X, y, b = small.linear_fit(rng, 3, 2)
    yield from [(X, y, np.zeros(2)), (X, X @ b, b), (X[[0, 1, 1]], y[[0, 1, 1]], b)]
    yield X * [[0], [1], [1]] * [1, 0], y * [1, 0, 1], b


@inputs.edge("very small and very large misses")
def scales(rng):
    X, y, b = small.linear_fit(rng, 3, 2)
    yield X, X @ b + 0.001, b
    yield X, 1e7 * y, 1e7 * b


@inputs.secret("many customers")
def many_customers(rng):
    X, tip, _ = fifty_customers()
    yield np.column_stack([np.ones(50), X]), tip, rng.normal(size=4)
    yield rng.normal(size=(301, 7)), rng.normal(size=301), rng.normal(size=7)
