import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

OK_FORMAT = False
name = "sse_gradient"
points = 10
call = Caller(name)


@test_case(name="a line that misses by 1, 0 and 2")
def misses(sse_gradient):
    X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    call(sse_gradient, X, np.array([2.0, 3.0, 3.0]), np.array([1.0, 2.0])).equals([2.0, 8.0])


@test_case(name="two customers and two features")
def square(sse_gradient):
    X = np.array([[1.0, 2.0], [3.0, 4.0]])
    call(sse_gradient, X, np.array([4.0, 9.0]), np.array([1.0, 1.0])).equals([-14.0, -20.0])


@test_case(name="one feature, and no column of ones")
def one_feature(sse_gradient):
    X = np.array([[0.5], [2.0]])
    call(sse_gradient, X, np.array([2.0, 1.0]), np.array([1])).equals([2.5])


def agrees(sse_gradient, X, y, b):
    call.agrees(sse_gradient, reference.sse_gradient, X, y, b)


def drawn(n, d):
    rng = call.rng((n, d))
    return rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=d)


@test_case(name="the fifty customers, with a column of ones", hidden=True)
def customers(sse_gradient):
    X, tip, _ = fifty_customers()
    X = np.column_stack([np.ones(50), X])
    agrees(sse_gradient, X, tip, call.rng().normal(size=4))
    agrees(sse_gradient, X, tip, np.zeros(4))


@test_case(name="the busy season, with no column of ones", hidden=True)
def season(sse_gradient):
    shop = busy_season(1031)
    agrees(sse_gradient, shop.X, shop.tip, call.rng().normal(size=7))


@test_case(name="integer arrays, alone and beside fractions", hidden=True)
def integers(sse_gradient):
    rng = call.rng()
    X, y, b = rng.integers(-9, 10, (8, 3)), rng.integers(-9, 10, 8), rng.integers(1, 5, 3)
    agrees(sse_gradient, X, y, b)
    agrees(sse_gradient, X, y, rng.normal(size=3))
    agrees(sse_gradient, X, y + rng.random(8), b)
    agrees(sse_gradient, X + rng.random((8, 3)), y, b)


@test_case(name="a single customer, or a single feature", hidden=True)
def single(sse_gradient):
    agrees(sse_gradient, *drawn(1, 3))
    agrees(sse_gradient, *drawn(9, 1))


@test_case(name="as many features as customers, or more", hidden=True)
def wide(sse_gradient):
    agrees(sse_gradient, *drawn(5, 5))
    agrees(sse_gradient, *drawn(3, 14))


@test_case(name="repeated customers, zeros, and a perfect fit", hidden=True)
def repeats(sse_gradient):
    X, y, b = drawn(4, 3)
    X[0], X[:, 2], y[1], b[1] = 0, 0, 0, 0
    rows = [0, 1, 2, 3, 2, 2, 1]
    agrees(sse_gradient, X[rows], y[rows], b)
    agrees(sse_gradient, X, X @ b, b)


@test_case(name="very small and very large misses", hidden=True)
def scales(sse_gradient):
    X, y, b = drawn(12, 6)
    agrees(sse_gradient, X, X @ b + 1e-5 * y, b)
    agrees(sse_gradient, 1e6 * X, 1e6 * y, b)
