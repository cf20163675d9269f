import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, true_tip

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


def agrees(bias_variance, predictions, truth):
    call.agrees(bias_variance, reference.bias_variance, predictions, truth, parts=PARTS)


def drawn(m, n):
    rng = call.rng((m, n))
    return rng.normal(size=(m, n)), rng.normal(size=n)


@test_case(name="the busy season", hidden=True)
def season(bias_variance):
    truth = true_tip(busy_season().X)
    agrees(bias_variance, 0.8 * truth + call.rng().normal(1, 0.7, (12, 300)), truth)


@test_case(name="more models than points", hidden=True)
def many_models(bias_variance):
    agrees(bias_variance, *drawn(40, 3))


@test_case(name="as many models as points", hidden=True)
def square(bias_variance):
    agrees(bias_variance, *drawn(5, 5))


@test_case(name="a single model", hidden=True)
def single_model(bias_variance):
    agrees(bias_variance, *drawn(1, 6))


@test_case(name="a single point, and repeated predictions", hidden=True)
def single_point(bias_variance):
    predictions, truth = drawn(3, 1)
    agrees(bias_variance, predictions[[0, 1, 0, 2, 0]], truth)


@test_case(name="integer arrays, alone and beside fractions", hidden=True)
def integers(bias_variance):
    rng = call.rng()
    predictions, truth = rng.integers(-9, 10, (7, 4)), rng.integers(-9, 10, 4)
    agrees(bias_variance, predictions, truth)
    agrees(bias_variance, predictions, truth + rng.random(4))
    agrees(bias_variance, predictions + rng.random((7, 4)), truth)


@test_case(name="very small and very large values", hidden=True)
def scales(bias_variance):
    predictions, truth = drawn(4, 9)
    agrees(bias_variance, 1e6 * predictions, 1e6 * truth)
