import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.data import fifty_customers

OK_FORMAT = False
name = "design_matrix"
points = 10
call = Caller(name, forbidden=["sklearn.preprocessing"])


@test_case(name="three customers and one feature")
def one_feature(design_matrix):
    call(design_matrix, np.array([[0.0], [1.0], [2.0]])).equals(np.array([[1, 0], [1, 1], [1, 2]]))


@test_case(name="two customers and two features")
def two_features(design_matrix):
    result = call(design_matrix, np.array([[4.5, 60.0], [10.0, 20.0]]))
    result.equals(np.array([[1, 4.5, 60], [1, 10, 20]]))


@test_case(name="a single customer")
def single_row(design_matrix):
    call(design_matrix, np.array([[7, 8, 9]])).equals(np.array([[1, 7, 8, 9]]))


inputs = Inputs(call, reference.design_matrix)


@inputs.ordinary("a few customers")
def few_customers(rng):
    for step in (1, 0.5, 0.00001):
        for shape in [(2, 1), (3, 2), (4, 3)]:
            X = small.numbers(rng, shape, step=step)
            X[0] = -abs(X[0])  # So that no column is all ones by chance, which is an edge.
            yield X


@inputs.edge("integers of either sign")
def integers(rng):
    yield from [rng.integers(-9, 10, (3, 2)), rng.integers(-99_999, 99_999, (3, 2))]


@inputs.edge("a column of ones that is there already")
def has_ones(rng):
    X = small.numbers(rng, (3, 1))
    yield from [np.hstack([np.ones((3, 1)), X]), np.hstack([X, np.ones((3, 1))]), np.ones((2, 1))]


@inputs.edge("repeated customers, and zeros")
def repeats(rng):
    X = small.numbers(rng, (3, 2))
    yield from [X[[2, 0, 1, 2]], X * [[0], [1], [1]], X * [1, 0]]


@inputs.edge("a single customer, or as many features as customers, or more")
def wide(rng):
    for shape in [(1, 1), (1, 3), (2, 2), (2, 3), (2, 12)]:
        yield small.numbers(rng, shape)


@inputs.secret("many customers")
def many_customers(rng):
    yield from [fifty_customers().X, rng.normal(0, 100, (120, 7))]
