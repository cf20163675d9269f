import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

import reference
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop import small
from coffeeshop.stand_ins import Cut, fitted

OK_FORMAT = False
name = "gradient_boost_predict"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


@test_case(name="two corrections, at a learning rate of 0.5")
def two_models(gradient_boost_predict):
    models, X = [Cut(0, 10, -3.0, 3.0), Cut(0, 10, -1.5, 1.5)], np.array([[4.0], [20.0]])
    call(gradient_boost_predict, 5.0, models, X, 0.5).equals([2.75, 7.25])


@test_case(name="one correction, at a learning rate of 0.1")
def one_model(gradient_boost_predict):
    X = np.array([[1.0], [3.0], [5.0]])
    call(gradient_boost_predict, 2.0, [Cut(0, 2, -10.0, 5.0)], X, 0.1).equals([1.0, 2.5, 2.5])


@test_case(name="no models yet")
def no_models(gradient_boost_predict):
    call(gradient_boost_predict, 4.5, [], np.array([[1.0], [2.0]]), 0.1).equals([4.5, 4.5])


def ensemble(rng, start, count, n, rate, d=1, step=0.5):
    X = small.features(rng, n, d)
    models = [
        Cut(column, float(rng.choice(X[:, column])), *small.numbers(rng, 2, step=step).tolist())
        for column in rng.integers(d, size=count).tolist()
    ]
    return start, models, X, rate


inputs = Inputs(call, reference.gradient_boost_predict)


@inputs.ordinary("a few corrections")
def few_models(rng):
    yield 5.0, [Cut(0, 1, -2.0, 4.0), Cut(0, 1, -1.0, 2.0)], np.array([[1.0], [2.0]]), 0.5
    for count, n, d, rate in [(1, 2, 1, 0.5), (2, 3, 2, 0.1), (3, 2, 1, 0.25), (3, 3, 2, 0.3)]:
        yield ensemble(rng, 4.0, count, n, rate, d)
        yield ensemble(rng, 2.375, count + 2, n, rate / 4, d, step=0.001)
    X = np.array([[1.0], [2.0], [3.0]])
    trees = [Built(fitted, DecisionTreeRegressor(), X, y) for y in ([-2, 0, 2], [-1, 0, 1])]
    yield 3.0, trees, X[::-2], 0.5


@inputs.edge("no models, for any number of customers")
def empty(rng):
    yield 8.5, [], np.array([[1.0]]), 1.0
    yield -0.25, [], np.ones((3, 2)), 0.5


@inputs.edge("an integer X, and a single customer")
def integers(rng):
    models = [Cut(0, 1, -1.5, 2.5)]
    yield 0.75, models, np.array([[1], [2]]), 0.5
    yield 0.75, [], np.array([[1], [2]]), 0.5
    yield 2.25, models * 2, np.array([[2.0]]), 0.5


@inputs.edge("learning rates of 0, 1 and more")
def rates(rng):
    for rate in (0.0, 1, 1.7):
        yield ensemble(rng, 3.0, 2, 2, rate)


@inputs.edge("predictions that are negative, tiny or huge")
def scales(rng):
    for start, size in [(-12.5, 1.0), (0.0, 1e-3), (1e9, 1e9)]:
        yield start, [Cut(0, 1, -size, 2 * size)], np.array([[1.0], [2.0]]), 0.4


@inputs.secret("more models and customers")
def more(rng):
    yield ensemble(rng, rng.uniform(4, 7), 101, 101, rng.uniform(0.05, 0.2), d=4, step=0.001)
