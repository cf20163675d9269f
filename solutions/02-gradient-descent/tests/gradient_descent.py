import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import fifty_customers

OK_FORMAT = False
name = "gradient_descent"
points = 10
call = Caller(name)


@test_case(name="one step from a line that misses by 1, 0 and 2")
def one_step(gradient_descent):
    X, y = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]), np.array([2.0, 3.0, 3.0])
    result = call(gradient_descent, X, y, np.array([1.0, 2.0]), 0.1, 1)
    result.equals(([0.8, 1.2], [2.48]), "b", "losses")


@test_case(name="three steps that each halve the miss, from an integer start")
def halving(gradient_descent):
    X, y = np.array([[1.0], [1.0]]), np.array([4.0, 4.0])
    result = call(gradient_descent, X, y, np.array([0]), 0.125, 3)
    result.equals(([3.5], [8.0, 2.0, 0.5]), "b", "losses")


@test_case(name="three steps that each overshoot")
def overshooting(gradient_descent):
    result = call(gradient_descent, np.array([[1.0]]), np.array([1.0]), np.array([2.0]), 1.5, 3)
    result.equals(([-7.0], [4.0, 16.0, 64.0]), "b", "losses")


PARTS = ("b", "losses")


def agrees(gradient_descent, *args):
    call.agrees(gradient_descent, reference.gradient_descent, *args, parts=PARTS)


def drawn(n, d):
    """Entries of X lie within ±1, so any rate under 1 / (n · d) is stable."""
    rng = call.rng((n, d))
    return rng.uniform(-1, 1, (n, d)), rng.normal(size=n), rng.normal(size=d)


@test_case(name="the fifty customers, in raw units", hidden=True)
def customers(gradient_descent):
    X, tip, _ = fifty_customers()
    X = np.column_stack([np.ones(50), X])
    agrees(gradient_descent, X, tip, call.rng().normal(size=4), 1e-7, 8)


@test_case(name="many steps", hidden=True)
def many_steps(gradient_descent):
    # Few enough for an answer built on pandas to finish well within the time limit.
    agrees(gradient_descent, *drawn(4, 2), 0.002, 130)


@test_case(name="no steps", hidden=True)
def no_steps(gradient_descent):
    agrees(gradient_descent, *drawn(5, 3), 0.01, 0)


@test_case(name="integer arrays, alone and beside fractions", hidden=True)
def integers(gradient_descent):
    rng = call.rng()
    X, y, b = rng.integers(1, 4, (3, 3)), rng.integers(-9, 0, 3), rng.integers(1, 5, 3)
    agrees(gradient_descent, X, y, b, 0.007, 4)
    agrees(gradient_descent, X, y + rng.random(3), b + rng.random(3), 0.007, 4)


@test_case(name="a rate at which the loss explodes", hidden=True)
def explodes(gradient_descent):
    X, y, b = drawn(6, 2)
    agrees(gradient_descent, X + 2, y, b, 2.0, 40)


@test_case(name="a loss that has stopped changing, or hardly changes", hidden=True)
def flat(gradient_descent):
    X, y, b = drawn(3, 5)
    agrees(gradient_descent, X, X @ b, b, 0.05, 4)
    agrees(gradient_descent, 1e-6 * X, 1e-6 * y, b, 0.05e12, 4)


@test_case(name="a single customer, and a start of zeros", hidden=True)
def single(gradient_descent):
    X, y, _ = drawn(1, 3)
    agrees(gradient_descent, X, y + 9, np.zeros(3), 0.1, 5)
