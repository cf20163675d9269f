from math import sin

import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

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


def agrees(numerical_gradient, *args):
    call.agrees(numerical_gradient, reference.numerical_gradient, *args)


@test_case(name="entries that affect one another", hidden=True)
def interacting(numerical_gradient):
    agrees(numerical_gradient, tangled, call.rng().normal(size=12))


@test_case(name="a large step", hidden=True)
def given_step(numerical_gradient):
    rng = call.rng()
    agrees(numerical_gradient, tangled, rng.normal(0, 3, 4), rng.uniform(1.2, 1.9))


@test_case(name="the default step, and a smaller one", hidden=True)
def default_step(numerical_gradient):
    b = call.rng().normal(size=3)
    agrees(numerical_gradient, ripples, b)
    agrees(numerical_gradient, ripples, b, 1e-7)


@test_case(name="a point given as integers", hidden=True)
def whole_numbers(numerical_gradient):
    agrees(numerical_gradient, tangled, call.rng().integers(-9, 10, 3))


@test_case(name="a single entry", hidden=True)
def single(numerical_gradient):
    agrees(numerical_gradient, tangled, call.rng().uniform(2, 4, 1))


@test_case(name="zeros, equal entries, and a function with a corner", hidden=True)
def corner(numerical_gradient):
    near = call.rng().uniform(0.1, 0.4)
    agrees(numerical_gradient, kinked, np.array([0, near, near, -2]), 0.5)
    agrees(numerical_gradient, tangled, np.zeros(3))


@test_case(name="very small and very large slopes", hidden=True)
def scales(numerical_gradient):
    b = call.rng().uniform(1, 2, 3)
    agrees(numerical_gradient, cube, 1e4 * b, 2)
