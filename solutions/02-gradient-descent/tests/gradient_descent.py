import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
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


inputs = Inputs(call, reference.gradient_descent, parts=("b", "losses"))


@inputs.ordinary("a few steps downhill")
def few_steps(rng):
    for n, d in [(2, 1), (3, 2), (4, 3)]:
        for n_steps in (1, 2, 3, 4):
            yield *small.linear_fit(rng, n, d), 0.1 if d == 1 else 0.01, n_steps


@inputs.edge("no steps")
def no_steps(rng):
    yield *small.linear_fit(rng, 2, 1), 0.1, 0
    yield *small.linear_fit(rng, 3, 2), 0.1, 0


@inputs.edge("integer arrays, alone and beside fractions")
def integers(rng):
    X, y, b = (array.astype(int) for array in small.linear_fit(rng, 3, 2))
    yield from [(X, y, b, 0.01, 1), (X + 0.5, y + 0.5, b, 0.01, 2), (X, y, b + 0.5, 0.01, 2)]


@inputs.edge("a rate at which the loss explodes")
def explodes(rng):
    yield *small.linear_fit(rng, 2, 1), 2.0, 3
    yield *small.linear_fit(rng, 3, 2), 2.0, 25


@inputs.edge("a loss that has stopped changing, or hardly changes")
def flat(rng):
    X, y, b = small.linear_fit(rng, 3, 2)
    yield X, X @ b, b, 0.01, 3
    yield X / 1e6, y / 1e6, b, 1e10, 3


@inputs.edge("a single customer, and a start of zeros")
def single(rng):
    X, y, b = small.linear_fit(rng, 1, 2)
    yield from [(X, y, b, 0.01, 2), (X, y, np.zeros(2), 0.01, 2)]


@inputs.secret("the fifty customers, and many steps")
def longer(rng):
    X, tip, _ = fifty_customers()
    yield np.column_stack([np.ones(50), X]), tip, rng.normal(size=4), 1e-7, 8
    # Few enough for an answer built on pandas to finish well within the time limit.
    yield rng.uniform(-1, 1, (4, 2)), rng.normal(size=4), rng.normal(size=2), 0.002, 110
