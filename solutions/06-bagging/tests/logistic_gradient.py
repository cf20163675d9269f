import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "logistic_gradient"
points = 10
call = Caller(name, forbidden=["sklearn.linear_model"])


@test_case(name="at b = 0, where every probability is a half")
def at_zero(logistic_gradient):
    X = np.array([[1.0, 2.0], [1.0, 4.0], [1.0, 0.0]])
    call(logistic_gradient, X, np.array([1, 1, 0]), np.zeros(2)).equals([-0.5, -3.0])


@test_case(name="the penalty, with C = 4")
def penalty(logistic_gradient):
    X, b = np.array([[1.0, 2.0], [1.0, 2.0]]), np.array([-4.0, 2.0])
    call(logistic_gradient, X, np.array([1, 1]), b, 4.0).equals([-1.0, -1.5])


@test_case(name="scores of 1000 and −1000, both wrong")
def certain(logistic_gradient):
    X, b = np.array([[1.0, 100.0], [1.0, -100.0]]), np.array([0.0, 10.0])
    call(logistic_gradient, X, np.array([0, 1]), b).equals([0.0, 210.0])


def problem(rng, n, d, step=0.5):
    X = np.column_stack([np.ones(n), small.numbers(rng, (n, d - 1), step=step)])
    y = small.labels(rng, n) if n > 1 else np.array([1])
    return X, y, small.numbers(rng, d, -1.5, 1.5, step)


inputs = Inputs(call, reference.logistic_gradient)


@inputs.ordinary("a few customers, with several penalties")
def few_customers(rng):
    for n, d in [(2, 2), (3, 2), (2, 3), (3, 3), (4, 3)]:
        yield *problem(rng, n, d), 2.0
        yield problem(rng, n, d)
        yield *problem(rng, n, d, step=0.1), 0.3
    # Scores as large as these are common, and clipping them shows.
    yield np.array([[1.0, 30.0], [1.0, -40.0]]), np.array([1, 0]), np.array([0.5, 0.25]), 2.0


@inputs.edge("integer arrays")
def integers(rng):
    X, y = np.array([[1, 2], [1, -1]]), np.array([1, 0])
    yield X.astype(float), y, np.array([1, -1]), 4.0
    yield X, y, np.array([1, 3]), 2
    yield X, y, np.array([0.5, 1.5]), 2.0


@inputs.edge("huge scores")
def huge(rng):
    X, b = np.array([[1.0, -499.0], [1.0, 0.25], [1.0, 499.0]]), np.array([0.5, 2.0])
    yield X, np.array([0, 1, 1]), b, 2.0
    yield X[:2], np.array([1, 0]), b, 2.0
    yield X[1:], np.array([1, 0]), b, 2.0


@inputs.edge("very strong and very weak penalties")
def penalties(rng):
    for C in (1e-5, 0.003, 1e4):
        yield *problem(rng, 2, 2), C


@inputs.edge("one customer, one class, an intercept alone, and a feature that looks like one")
def single(rng):
    yield *problem(rng, 1, 2), 2.0
    yield *problem(rng, 3, 1), 0.5
    yield np.ones((3, 2)), np.array([1, 0, 1]), np.array([0.7, 0.7]), 0.5
    X, y, b = problem(rng, 2, 2)
    yield X, np.zeros_like(y), b
    yield X, np.ones_like(y), b


@inputs.secret("more customers and features")
def more(rng):
    yield *problem(rng, 105, 6, step=0.001), rng.uniform(0.2, 5)
    yield problem(rng, 5, 12, step=0.001)
