import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "logistic_gradient"
points = 10
call = Caller(name, forbidden=["sklearn.linear_model"])


@test_case(name="at b = 0, where every probability is a half")
def at_zero(logistic_gradient):
    X = np.array([[1.0, 2.0], [1.0, 4.0], [1.0, 0.0]])
    call(logistic_gradient, X, np.array([1, 1, 0]), np.zeros(2)).equals([-0.5, -3.0])


@test_case(name="the penalty, with C = 4")
def penalty(logistic_gradient):
    X, b = np.array([[1.0, 2.0], [1.0, 2.0]]), np.array([-4.0, 2.0])
    call(logistic_gradient, X, np.array([1, 1]), b, 4.0).equals([-1.0, -1.5])


@test_case(name="scores of 1000 and −1000, both wrong")
def certain(logistic_gradient):
    X, b = np.array([[1.0, 100.0], [1.0, -100.0]]), np.array([0.0, 10.0])
    call(logistic_gradient, X, np.array([0, 1]), b).equals([0.0, 210.0])


def problem(n, d):
    rng = call.rng((n, d))
    X = np.column_stack([np.ones(n), rng.normal(size=(n, d - 1))])
    return X, rng.integers(2, size=n), rng.normal(size=d)


def agrees(logistic_gradient, *args):
    call.agrees(logistic_gradient, reference.logistic_gradient, *args)


@test_case(name="the busy season, with the default C", hidden=True)
def season(logistic_gradient):
    shop = busy_season()
    b = call.rng().normal(size=8) / [1, *(2 * shop.X.max(axis=0))]
    agrees(logistic_gradient, np.column_stack([np.ones(300), shop.X]), shop.comes_back, b)


@test_case(name="strong and weak penalties", hidden=True)
def penalties(logistic_gradient):
    for C in (1e-5, 0.003, 50.0, 1e4):
        agrees(logistic_gradient, *problem(20, 4), C)


@test_case(name="integer arrays", hidden=True)
def integers(logistic_gradient):
    X = np.column_stack([np.ones(12, dtype=int), call.rng().integers(-2, 3, (12, 3))])
    agrees(logistic_gradient, X, np.arange(12) % 2, np.array([1, -2, 1, 3]), 4)


@test_case(name="huge scores among ordinary ones", hidden=True)
def huge(logistic_gradient):
    X = np.column_stack([np.ones(8), [-499, -400, -3, -0.5, 0.25, 4, 400, 499]])
    agrees(logistic_gradient, X, np.array([0, 1, 0, 1, 1, 0, 0, 1]), np.array([0.5, 2.0]), 2.0)
    agrees(logistic_gradient, X, np.array([0, 0, 0, 1, 1, 1, 1, 1]), np.array([0.5, 2.0]), 2.0)


@test_case(name="an intercept alone, and a feature that looks like one", hidden=True)
def intercept_only(logistic_gradient):
    agrees(logistic_gradient, *problem(9, 1), 0.5)
    agrees(logistic_gradient, np.ones((3, 2)), np.array([1, 0, 1]), np.array([0.7, 0.7]), 0.5)


@test_case(name="a single customer, and a single class", hidden=True)
def single(logistic_gradient):
    agrees(logistic_gradient, *problem(1, 3), 2.0)
    X, _, b = problem(6, 3)
    agrees(logistic_gradient, X, np.zeros(6, dtype=int), b)
    agrees(logistic_gradient, X, np.ones(6, dtype=int), b)


@test_case(name="as many features as customers, and more", hidden=True)
def wide(logistic_gradient):
    agrees(logistic_gradient, *problem(5, 5), 0.7)
    agrees(logistic_gradient, *problem(3, 8), 1.5)
