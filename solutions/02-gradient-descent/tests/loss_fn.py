import numpy as np
from otter.test_files import test_case

import reference
from coffeeshop.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

OK_FORMAT = False
name = "loss_fn"
points = 10
call = Caller(name, forbidden=["sklearn"])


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


def agrees_on_shape(loss_fn, n, d):
    rng = call.rng((n, d))
    agrees(loss_fn, rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=d))


@test_case(name="the fifty customers, with a column of ones", hidden=True)
def customers(loss_fn):
    X, tip, _ = fifty_customers()
    agrees(loss_fn, np.column_stack([np.ones(50), X]), tip, call.rng().normal(size=4))


@test_case(name="the busy season, with no column of ones", hidden=True)
def season(loss_fn):
    shop = busy_season()
    agrees(loss_fn, shop.X, shop.tip, call.rng().normal(size=7))


@test_case(name="integer arrays", hidden=True)
def integers(loss_fn):
    rng = call.rng()
    X, y = rng.integers(-9, 10, (8, 3)), rng.integers(-9, 10, 8)
    agrees(loss_fn, X, y, rng.integers(1, 5, 3))
    agrees(loss_fn, X, y, rng.normal(size=3))


@test_case(name="a single customer", hidden=True)
def single_row(loss_fn):
    agrees_on_shape(loss_fn, 1, 3)


@test_case(name="a single feature", hidden=True)
def single_column(loss_fn):
    agrees_on_shape(loss_fn, 9, 1)


@test_case(name="as many features as customers", hidden=True)
def square(loss_fn):
    agrees_on_shape(loss_fn, 5, 5)


@test_case(name="more features than customers", hidden=True)
def wide(loss_fn):
    agrees_on_shape(loss_fn, 3, 6)
