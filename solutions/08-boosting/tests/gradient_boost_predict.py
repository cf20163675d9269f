import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "gradient_boost_predict"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


class Stump:
    """Predicts `low` where a column is at most a threshold, and `high` elsewhere."""

    def __init__(self, column, threshold, low, high):
        self.column, self.threshold, self.low, self.high = column, threshold, low, high
        self.__name__ = f"<{low} if x[{column}] <= {threshold} else {high}>"

    def predict(self, X):
        return np.where(np.asarray(X)[:, self.column] <= self.threshold, self.low, self.high)


@test_case(name="two corrections, at a learning rate of 0.5")
def two_models(gradient_boost_predict):
    models, X = [Stump(0, 10, -3.0, 3.0), Stump(0, 10, -1.5, 1.5)], np.array([[4.0], [20.0]])
    call(gradient_boost_predict, 5.0, models, X, 0.5).equals([2.75, 7.25])


@test_case(name="one correction, at a learning rate of 0.1")
def one_model(gradient_boost_predict):
    X = np.array([[1.0], [3.0], [5.0]])
    call(gradient_boost_predict, 2.0, [Stump(0, 2, -10.0, 5.0)], X, 0.1).equals([1.0, 2.5, 2.5])


@test_case(name="no models yet")
def no_models(gradient_boost_predict):
    call(gradient_boost_predict, 4.5, [], np.array([[1.0], [2.0]]), 0.1).equals([4.5, 4.5])


def agrees(gradient_boost_predict, start, count, X, rate, scale=1.0):
    rng = call.rng(count)
    models = [
        Stump(column, X[rng.integers(len(X)), column], *rng.normal(0, scale, 2).tolist())
        for column in rng.integers(X.shape[1], size=count)
    ]
    call.agrees(gradient_boost_predict, reference.gradient_boost_predict, start, models, X, rate)


@test_case(name="many stumps on the busy season", hidden=True)
def season(gradient_boost_predict):
    agrees(gradient_boost_predict, 6.1, 110, busy_season(60).X, 0.07)


@test_case(name="as many models as customers", hidden=True)
def square(gradient_boost_predict):
    agrees(gradient_boost_predict, 1.3, 7, busy_season(7).X, 0.3)


@test_case(name="a single customer", hidden=True)
def single_row(gradient_boost_predict):
    agrees(gradient_boost_predict, 2.2, 4, busy_season(1).X, 0.6)


@test_case(name="an integer array for X", hidden=True)
def integers(gradient_boost_predict):
    agrees(gradient_boost_predict, 0.7, 5, call.rng().integers(-9, 10, (12, 3)), 0.2)


@test_case(name="learning rates of 0, 1 and more", hidden=True)
def rates(gradient_boost_predict):
    for rate in (0.0, 1, 1.7):
        agrees(gradient_boost_predict, 3.0, 3, busy_season(8).X, rate)


@test_case(name="predictions that are negative, tiny or huge", hidden=True)
def scales(gradient_boost_predict):
    for start, scale in [(-12.5, 1.0), (0.0, 1e-3), (1e9, 1e9)]:
        agrees(gradient_boost_predict, start, 6, busy_season(9).X, 0.4, scale)


@test_case(name="no models, for any number of customers", hidden=True)
def empty(gradient_boost_predict):
    agrees(gradient_boost_predict, -0.25, 0, np.ones((5, 3), dtype=int), 0.5)
    agrees(gradient_boost_predict, 8.5, 0, busy_season(1).X, 1.0)
