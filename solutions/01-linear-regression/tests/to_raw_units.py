import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import fifty_customers

OK_FORMAT = False
name = "to_raw_units"
points = 10
call = Caller(name)


@test_case(name="one feature, and an intercept of 0")
def one_feature(to_raw_units):
    b, x_mean, x_std = np.array([0.0, 0.5]), np.array([10.0]), np.array([4.0])
    call(to_raw_units, b, x_mean, x_std, 3.0, 2.0).equals([0.5, 0.25])


@test_case(name="one feature, and an intercept of 1")
def intercept(to_raw_units):
    b, x_mean, x_std = np.array([1.0, 0.5]), np.array([10.0]), np.array([4.0])
    call(to_raw_units, b, x_mean, x_std, 3.0, 2.0).equals([2.5, 0.25])


@test_case(name="two features, in integers")
def two_features(to_raw_units):
    b, x_mean, x_std = np.array([0, 1, -1]), np.array([10, 40]), np.array([4, 20])
    call(to_raw_units, b, x_mean, x_std, 3, 2).equals([2.0, 0.5, -0.1])


def agrees(to_raw_units, *args):
    call.agrees(to_raw_units, reference.to_raw_units, *args)


def drawn(d):
    """Coefficients, the means and stds of d features, and the mean and std of y."""
    rng = call.rng(d)
    b, x_mean, x_std = rng.normal(size=d + 1), rng.normal(0, 5, d), rng.uniform(0.5, 4, d)
    return b, x_mean, x_std, rng.uniform(-9, -1), rng.uniform(1.5, 4)


@test_case(name="the fifty customers", hidden=True)
def customers(to_raw_units):
    X, tip, _ = fifty_customers()
    agrees(to_raw_units, call.rng().normal(size=4), X.mean(0), X.std(0), tip.mean(), tip.std())


@test_case(name="many features, with means of either sign", hidden=True)
def many_features(to_raw_units):
    agrees(to_raw_units, *drawn(12))


@test_case(name="a single feature", hidden=True)
def single_feature(to_raw_units):
    agrees(to_raw_units, *drawn(1))


@test_case(name="integers, alone and beside fractions", hidden=True)
def integers(to_raw_units):
    rng = call.rng()
    b, x_mean = rng.integers(1, 5, 4), rng.integers(-9, 10, 3)
    agrees(to_raw_units, b, x_mean, np.array([5, 11, 13]), 4, 7)
    agrees(to_raw_units, b + rng.random(4), x_mean, np.array([5, 11, 13]), 4.5, 7.5)
    agrees(to_raw_units, b, x_mean + rng.random(3), rng.uniform(1, 2, 3), 4.5, 7.5)


@test_case(name="coefficients of zero", hidden=True)
def zeros(to_raw_units):
    b, *scales = drawn(3)
    agrees(to_raw_units, b * [0, 1, 0, 1], *scales)
    agrees(to_raw_units, b * [1, 0, 0, 0], *scales)


@test_case(name="data that are centred already", hidden=True)
def centred(to_raw_units):
    b, _, x_std, _, y_std = drawn(2)
    agrees(to_raw_units, b, np.zeros(2), x_std, 0.0, y_std)


@test_case(name="very small and very large spreads and coefficients", hidden=True)
def spreads(to_raw_units):
    b, x_mean, _, y_mean, _ = drawn(2)
    agrees(to_raw_units, b, x_mean * [0, 1], np.array([0.03, 1e5]), y_mean, 1e4)
    agrees(to_raw_units, b * [0, 1, 1], np.zeros(2), np.array([0.03, 1e3]), 0.0, 0.05)
