import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "rmse"
points = 10
call = Caller(name, forbidden=["sklearn.metrics"])


@test_case(name="misses of 1 and 7")
def two_misses(rmse):
    call(rmse, np.array([3.0, 2.0]), np.array([2.0, 9.0])).equals(5.0)


@test_case(name="one miss of 6 among four predictions")
def one_miss(rmse):
    call(rmse, np.array([1, 2, 3, 10]), np.array([1, 2, 3, 4])).equals(3.0)


@test_case(name="perfect predictions")
def perfect(rmse):
    call(rmse, np.array([1.5, 4.0, 2.0]), np.array([1.5, 4.0, 2.0])).equals(0.0)


inputs = Inputs(call, reference.rmse)


@inputs.ordinary("a few predictions")
def few_predictions(rng):
    for n in range(2, 9):
        for step in (1, 0.25):
            y = small.numbers(rng, n, low=1, high=9, step=step)
            yield y, y + small.numbers(rng, n, step=step)


@inputs.edge("integer arrays, alone and beside fractions")
def integers(rng):
    y, y_pred = np.array([3, -2, 7]), np.array([1, 2, 6])
    yield from [(y, y_pred), (y, y_pred + 0.3), (y + 0.3, y_pred)]


@inputs.edge("a single prediction, and predictions that are all off alike")
def alike(rng):
    yield np.zeros(1), np.array([2.5])
    yield np.array([1.0, 4.0]), np.array([3.0, 6.0])


@inputs.edge("repeated values, zeros and negative values")
def repeats(rng):
    yield np.array([0.0, -2.0, -2.0, 1.0]), np.array([1.5, 0.0, 0.0, 1.0])


@inputs.edge("very large values")
def large(rng):
    yield np.array([1.0, 2.0]), np.array([3e8, -4e8])
    yield np.array([1e6, 1e6 + 2]), np.array([1e6 + 1, 1e6 - 1.5])


# Loose enough for an epsilon guard under the root.
@inputs.edge("very small misses", tolerance=5e-5)
def small_misses(rng):
    yield np.array([1.0, 2.0]), np.array([1.0003, 1.9997])


@inputs.secret("many predictions")
def many_predictions(rng):
    for n in (15, 1031):
        yield tuple(rng.normal(3, 2, (2, n)))
