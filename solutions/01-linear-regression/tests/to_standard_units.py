import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.data import fifty_customers

OK_FORMAT = False
name = "to_standard_units"
points = 10
call = Caller(name)


@test_case(name="a line through the average customer")
def one_feature(to_standard_units):
    b, x_mean, x_std = np.array([0.5, 0.25]), np.array([10.0]), np.array([4.0])
    call(to_standard_units, b, x_mean, x_std, 3.0, 2.0).equals([0.0, 0.5])


@test_case(name="a line that passes 2 dollars above the average customer")
def intercept(to_standard_units):
    b, x_mean, x_std = np.array([2.5, 0.25]), np.array([10.0]), np.array([4.0])
    call(to_standard_units, b, x_mean, x_std, 3.0, 2.0).equals([1.0, 0.5])


@test_case(name="two features, in integers")
def two_features(to_standard_units):
    b, x_mean, x_std = np.array([1, 2, -1]), np.array([5, 3]), np.array([3, 2])
    call(to_standard_units, b, x_mean, x_std, 6, 4).equals([0.5, 1.5, -0.5])


inputs = Inputs(call, reference.to_standard_units)


@inputs.ordinary("one to three features")
def few_features(rng):
    for step in (1, 0.5, 0.01):
        for d in (1, 2, 3):
            yield small.model_and_units(rng, d, step)


@inputs.edge("integers, alone and beside fractions")
def integers(rng):
    whole = rng.integers(1, 5, 3), rng.integers(1, 10, 2), np.array([5, 11]), 4, 7
    yield whole
    for i, argument in enumerate(whole):
        yield *whole[:i], argument + 0.3, *whole[i + 1 :]


@inputs.edge("coefficients of zero")
def zeros(rng):
    b, *units = small.model_and_units(rng, 2)
    for kept in ([0, 1, 1], [1, 0, 1], [1, 0, 0]):
        yield b * kept, *units


@inputs.edge("data that are centred already")
def centred(rng):
    b, x_mean, x_std, y_mean, y_std = small.model_and_units(rng, 2)
    yield from [(b, np.zeros(2), x_std, 0.0, y_std), (b, x_mean, np.ones(2), y_mean, 1.0)]


@inputs.edge("very small and very large spreads")
def spreads(rng):
    b, x_mean, _, y_mean, _ = small.model_and_units(rng, 2)
    yield b, x_mean * [0, 1], np.array([0.03, 1e5]), y_mean, 1e4
    yield b * [0, 1, 1], np.zeros(2), np.array([0.03, 1e3]), 0.0, 0.05


@inputs.secret("many features")
def many_features(rng):
    X, tip, _ = fifty_customers()
    yield rng.normal(size=4), X.mean(0), X.std(0), tip.mean(), tip.std()
    yield small.model_and_units(rng, 12, 0.001)
