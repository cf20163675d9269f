import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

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


def agrees(design_matrix, X):
    call.agrees(design_matrix, reference.design_matrix, X)


@test_case(name="the fifty customers", hidden=True)
def customers(design_matrix):
    agrees(design_matrix, fifty_customers().X)


@test_case(name="the busy season", hidden=True)
def season(design_matrix):
    agrees(design_matrix, busy_season().X)


@test_case(name="integers of either sign", hidden=True)
def integers(design_matrix):
    agrees(design_matrix, call.rng().integers(-999, 999, (6, 2)))


@test_case(name="a column of ones that is there already", hidden=True)
def has_ones(design_matrix):
    X = call.rng().normal(size=(5, 3))
    X[:, 0] = 1
    agrees(design_matrix, X)


@test_case(name="repeated customers, and zeros", hidden=True)
def repeats(design_matrix):
    X = call.rng().normal(size=(3, 3))
    X[0], X[:, 1] = 0, 0
    agrees(design_matrix, X[[2, 0, 1, 2]])


@test_case(name="more features than customers", hidden=True)
def wide(design_matrix):
    agrees(design_matrix, call.rng().normal(size=(2, 12)))


@test_case(name="a single value", hidden=True)
def single_value(design_matrix):
    agrees(design_matrix, call.rng().normal(size=(1, 1)))
