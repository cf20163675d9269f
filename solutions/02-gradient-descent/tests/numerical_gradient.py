from math import sin

import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "numerical_gradient"
points = 10
call = Caller(name, forbidden=["scipy.optimize", "scipy.differentiate"])


def sum_of_squares(b):
    return sum(value**2 for value in b)


def cube(b):
    return b[0] ** 3


def product(b):
    return b[0] * b[1]


@test_case(name="a sum of squares")
def squares(numerical_gradient):
    call(numerical_gradient, sum_of_squares, np.array([1.0, -3.0])).equals([2.0, -6.0])


@test_case(name="a cube, with a step of 0.5")
def big_step(numerical_gradient):
    call(numerical_gradient, cube, np.array([2.0]), 0.5).equals([12.25])


@test_case(name="a product, at a point given as integers")
def integers(numerical_gradient):
    call(numerical_gradient, product, np.array([2, 5]), 0.25).equals([5.0, 2.0])


def tangled(b):
    """Every entry's slope depends on all the others."""
    return sum(sin(sum(b[: j + 1])) for j in range(len(b)))


def ripples(b):
    """So fine that the estimate depends on the step, even near 1e-5."""
    return sum(sin(value * 1e4) for value in b) / 1e4


def kinked(b):
    return sum(abs(value) for value in b)


inputs = Inputs(call, reference.numerical_gradient)


@inputs.ordinary("smooth functions, with the default step and with others")
def smooth(rng):
    for f, d in [(sum_of_squares, 2), (product, 2), (cube, 2), (tangled, 2), (tangled, 3)]:
        yield f, small.numbers(rng, d, low=1, high=4, step=1)
        yield f, small.numbers(rng, d), 0.5
        yield f, small.numbers(rng, d), 0.1


@inputs.edge("a point given as integers")
def whole_numbers(rng):
    yield sum_of_squares, np.array([1, -3])
    yield product, np.array([2, 5]), 0.5
    yield tangled, rng.integers(-9, 10, 3), 1


@inputs.edge("a single entry")
def single(rng):
    yield cube, np.array([2.0])
    yield tangled, np.array([2.5]), 1.5


@inputs.edge("a function so fine that the size of a small step matters")
def small_steps(rng):
    yield ripples, np.array([0.5, 1.0])
    yield ripples, np.array([0.5, 1.0]), 1e-7


@inputs.edge("zeros, equal entries, and a function with a corner")
def corner(rng):
    yield tangled, np.zeros(2)
    yield kinked, np.array([0, 0.25, 0.25, -2]), 0.5


@inputs.edge("very large slopes")
def steep(rng):
    yield cube, np.array([12345.5, 1.0]), 2


@inputs.secret("many entries that affect one another")
def interacting(rng):
    yield tangled, rng.normal(size=12)
    yield tangled, rng.normal(0, 3, 4), rng.uniform(1.2, 1.9)
