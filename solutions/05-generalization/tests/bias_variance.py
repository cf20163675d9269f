import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "bias_variance"
points = 10
call = Caller(name)


PARTS = ("squared bias", "variance")


@test_case(name="two models and two points")
def two_by_two(bias_variance):
    predictions = np.array([[3.0, 1.0], [5.0, 7.0]])
    call(bias_variance, predictions, np.array([2.0, 8.0])).equals((10.0, 5.0), *PARTS)


@test_case(name="models that agree, and are wrong")
def stubborn(bias_variance):
    call(bias_variance, np.array([[4, 1], [4, 1]]), np.array([1, 2])).equals((5.0, 0.0), *PARTS)


@test_case(name="models that disagree, and are right on average")
def nervous(bias_variance):
    predictions = np.array([[1.0], [4.0], [7.0]])
    call(bias_variance, predictions, np.array([4.0])).equals((0.0, 6.0), *PARTS)


def drawn(rng, m, n, step=1):
    return small.numbers(rng, (m, n), 1, 9, step), small.numbers(rng, n, 1, 9, step)


inputs = Inputs(call, reference.bias_variance, parts=PARTS)


@inputs.ordinary("a few models and points")
def few_models(rng):
    for step in (1, 0.5, 0.1):
        for m, n in [(2, 3), (3, 2), (2, 4), (4, 3)]:
            yield drawn(rng, m, n, step)


@inputs.edge("as many models as points")
def square(rng):
    yield from (drawn(rng, n, n) for n in (2, 3))


@inputs.edge("a single model, and a single point")
def single(rng):
    yield drawn(rng, 1, 2)
    yield np.array([[1.0], [4.0], [1.0]]), np.array([-1.0])


@inputs.edge("integer arrays, alone and beside fractions")
def integers(rng):
    predictions, truth = np.array([[1, -4, 2], [2, 3, 2]]), np.array([3, 0, -1])
    yield from [(predictions, truth), (predictions, truth + 0.3), (predictions + 0.3, truth)]


@inputs.edge("very large values")
def scales(rng):
    yield tuple(1e6 * array for array in drawn(rng, 2, 3))


@inputs.secret("many models and points")
def many_models(rng):
    for m, n in [(12, 110), (105, 3)]:
        yield rng.normal(1, 0.7, (m, n)), rng.normal(size=n)
