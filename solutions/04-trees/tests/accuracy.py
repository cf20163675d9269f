import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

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


inputs = Inputs(call, reference.accuracy)


@inputs.ordinary("a few predictions of two or three classes")
def few_predictions(rng):
    for n in range(3, 10):
        for classes in (2, 3):
            yield small.labels(rng, n, classes), small.labels(rng, n, classes)


@inputs.edge("a single customer, and nothing right")
def extremes(rng):
    for y, y_pred in [([1], [1]), ([1], [0]), ([0, 1, 1], [1, 0, 0])]:
        yield np.array(y), np.array(y_pred)


@inputs.edge("classes that are never predicted, or never true")
def absent_classes(rng):
    yield np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0])
    yield np.array([1, 1, 1]), np.array([1, 0, 1])
    yield np.array([0, 1, 2, 5, 5]), np.array([1, 1, 2, 8, 5])


@inputs.edge("negative labels, and labels far from zero")
def any_labels(rng):
    yield np.array([-1, 1, -1]), np.array([1, 1, -1])
    yield np.array([-2, 0, 7]), np.array([-3, 256, 7])
    yield np.array([0, 1, 2]) - 10**9, np.array([0, 2, 2]) - 10**9


@inputs.large("one error among very many")
def one_error(rng):
    y = rng.integers(0, 2, 3001)
    yield y, np.append(y[:-1], 1 - y[-1])


@inputs.secret("many predictions")
def many_predictions(rng):
    for classes in (2, 6):
        yield tuple(rng.integers(classes, size=(2, rng.integers(50, 300))))
