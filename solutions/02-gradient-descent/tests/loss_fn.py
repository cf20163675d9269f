import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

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


def agrees(loss_fn, X, y, b):
    call.agrees(loss_fn, reference.loss_fn, X, y, b)


def drawn(n, d):
    rng = call.rng((n, d))
    return rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=d)


@test_case(name="the fifty customers, with a column of ones", hidden=True)
def customers(loss_fn):
    X, tip, _ = fifty_customers()
    X = np.column_stack([np.ones(50), X])
    agrees(loss_fn, X, tip, call.rng().normal(size=4))
    agrees(loss_fn, X, tip, np.zeros(4))


@test_case(name="the busy season, with no column of ones", hidden=True)
def season(loss_fn):
    shop = busy_season(1031)
    agrees(loss_fn, shop.X, shop.tip, call.rng().normal(size=7))


@test_case(name="integer arrays, alone and beside fractions", hidden=True)
def integers(loss_fn):
    rng = call.rng()
    X, y, b = rng.integers(-9, 10, (8, 3)), rng.integers(-9, 10, 8), rng.integers(1, 5, 3)
    agrees(loss_fn, X, 10**5 * y, b)
    agrees(loss_fn, X, y, rng.normal(size=3))
    agrees(loss_fn, X, y + rng.random(8), b)
    agrees(loss_fn, X + rng.random((8, 3)), y, b)


@test_case(name="a single customer, or a single feature", hidden=True)
def single(loss_fn):
    agrees(loss_fn, *drawn(1, 3))
    agrees(loss_fn, *drawn(9, 1))


@test_case(name="as many features as customers, or more", hidden=True)
def wide(loss_fn):
    agrees(loss_fn, *drawn(5, 5))
    agrees(loss_fn, *drawn(3, 14))


@test_case(name="repeated customers, and zeros", hidden=True)
def repeats(loss_fn):
    X, y, b = drawn(4, 3)
    X[0], y[1], b[1] = 0, 0, 0
    rows = [0, 1, 2, 3, 2, 2, 1]
    agrees(loss_fn, X[rows], y[rows], b)


@test_case(name="very small and very large misses", hidden=True)
def scales(loss_fn):
    X, y, b = drawn(200, 2)
    agrees(loss_fn, X, X @ b + 1.5e-4 * np.sign(y), b)
    agrees(loss_fn, X, 1e7 * y, 1e7 * b)
