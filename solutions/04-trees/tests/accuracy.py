import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "accuracy"
points = 10
call = Caller(name, forbidden=["sklearn.metrics"])


@test_case(name="three right out of five")
def three_of_five(accuracy):
    call(accuracy, np.array([1, 0, 1, 0, 0]), np.array([1, 0, 0, 1, 0])).equals(0.6)


@test_case(name="three drinks, labelled 2, 5 and 9")
def three_drinks(accuracy):
    call(accuracy, np.array([2, 5, 9, 9]), np.array([2, 9, 2, 5])).equals(0.25)


@test_case(name="all right")
def all_right(accuracy):
    call(accuracy, np.array([0, 1, 1]), np.array([0, 1, 1])).equals(1.0)


def agrees(accuracy, y, y_pred):
    y, y_pred = np.asarray(y), np.asarray(y_pred)
    call(accuracy, y, y_pred).equals(reference.accuracy(y, y_pred))


@test_case(name="a rule of thumb in the busy season", hidden=True)
def season(accuracy):
    shop = busy_season()
    agrees(accuracy, shop.comes_back, (shop.X[:, 4] <= call.rng().uniform(6, 8)).astype(int))


@test_case(name="nothing right", hidden=True)
def all_wrong(accuracy):
    agrees(accuracy, [0, 1, 2, 1], [1, 0, 1, 2])


@test_case(name="a single customer", hidden=True)
def single_row(accuracy):
    agrees(accuracy, [3], [3])
    agrees(accuracy, [3], [4])


@test_case(name="many classes, some never predicted and some never true", hidden=True)
def many_classes(accuracy):
    y = call.rng().permutation(np.arange(37) % 6)
    agrees(accuracy, y, np.where(np.arange(37) < 26, np.maximum(y, 1), y + 3))


@test_case(name="negative labels, and labels far from zero", hidden=True)
def any_labels(accuracy):
    agrees(accuracy, [-1, 1, -1, 1, -1, -2, 0], [1, 1, -1, -1, -1, -3, 256])
    agrees(accuracy, np.array([0, 1, 2]) - 10**9, np.array([0, 2, 2]) - 10**9)


@test_case(name="one class far commoner than the other", hidden=True)
def imbalanced(accuracy):
    agrees(accuracy, call.rng().permutation([0] * 21 + [1] * 2), [0] * 23)


@test_case(name="one error among very many", hidden=True)
def one_error(accuracy):
    y = call.rng().integers(0, 2, 3001)
    agrees(accuracy, y, np.append(y[:-1], 1 - y[-1]))
