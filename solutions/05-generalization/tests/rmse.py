import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, true_tip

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


def agrees(rmse, y, y_pred):
    call.agrees(rmse, reference.rmse, y, y_pred)


@test_case(name="the busy season", hidden=True)
def season(rmse):
    shop = busy_season(1031)
    agrees(rmse, shop.tip, true_tip(shop.X))


@test_case(name="values of either sign", hidden=True)
def signs(rmse):
    agrees(rmse, *call.rng().normal(size=(2, 15)))


@test_case(name="integer arrays, alone and beside fractions", hidden=True)
def integers(rmse):
    rng = call.rng()
    y, y_pred = rng.integers(-20, 20, (2, 11))
    agrees(rmse, y, y_pred)
    agrees(rmse, y, y_pred + rng.random(11))
    agrees(rmse, y + rng.random(11), y_pred)


@test_case(name="a single prediction", hidden=True)
def single(rmse):
    agrees(rmse, np.zeros(1), call.rng().uniform(2, 5, 1))


@test_case(name="predictions that are all off by the same amount", hidden=True)
def shifted(rmse):
    y = call.rng().normal(size=6)
    agrees(rmse, y, y + call.rng("shift").uniform(2, 5))


@test_case(name="repeated values, and zeros", hidden=True)
def repeats(rmse):
    y, y_pred = call.rng().normal(size=(2, 4)) * [[0, 1, 1, 1], [1, 0, 1, 1]]
    rows = [0, 1, 2, 3, 2, 2, 1]
    agrees(rmse, y[rows], y_pred[rows])


@test_case(name="very small and very large misses", hidden=True)
def scales(rmse):
    y, misses = call.rng().normal(size=(2, 9))
    agrees(rmse, y, y + 0.2 * misses)
    agrees(rmse, y, y + 1e8 * misses)
    agrees(rmse, y + 1e6, y + 1e6 + misses)  # Small only beside the values.
    # Loose enough for an epsilon guard under the root.
    call.agrees(rmse, reference.rmse, y, y + 3e-4 * np.sign(misses), tolerance=5e-5)
