import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

OK_FORMAT = False
name = "standardize"
points = 10
call = Caller(name, forbidden=["sklearn.preprocessing", "scipy.stats.zscore", "scipy.stats.zmap"])


PARTS = ("Z", "mean", "std")


@test_case(name="two customers and two features")
def two_by_two(standardize):
    result = call(standardize, np.array([[4.0, 60.0], [10.0, 20.0]]))
    result.equals(([[-1, 1], [1, -1]], [7, 40], [3, 20]), *PARTS)


@test_case(name="five whole-dollar orders")
def whole_dollars(standardize):
    result = call(standardize, np.array([[3], [5], [6], [7], [9]]))
    result.equals(([[-1.5], [-0.5], [0], [0.5], [1.5]], [6], [2]), *PARTS)


@test_case(name="columns that never change")
def unchanging(standardize):
    result = call(standardize, np.array([[5.0, 0.1], [5.0, 0.1], [5.0, 0.1]]))
    result.equals((np.zeros((3, 2)), [5, 0.1], [1, 1]), *PARTS)


def agrees(standardize, X, **options):
    call.agrees(standardize, reference.standardize, X, parts=PARTS, **options)


@test_case(name="the fifty customers", hidden=True)
def customers(standardize):
    agrees(standardize, fifty_customers().X)


@test_case(name="the busy season, with yes-or-no columns, one of them rarely yes", hidden=True)
def season(standardize):
    agrees(standardize, np.column_stack([busy_season().X, np.arange(300) == 7]))


@test_case(name="integers of either sign", hidden=True)
def integers(standardize):
    agrees(standardize, call.rng().integers(-50, 20, (7, 3)))


@test_case(name="constant columns among others", hidden=True)
def constant_columns(standardize):
    X = call.rng().normal(0, 5, (7, 6))
    X[-1] = X[0]  # Equal ends do not make a column constant.
    X[:, [0, 2, 3, 5]] = 1, 0, -2.7, 0.7
    agrees(standardize, X)
    # The larger the value, the larger the std that rounding leaves.
    agrees(standardize, np.tile([4.35, 19.99, 27.3], (50, 1)))


@test_case(name="a single customer", hidden=True)
def single_row(standardize):
    agrees(standardize, call.rng().normal(size=(1, 3)))


@test_case(name="as many features as customers, or more", hidden=True)
def wide(standardize):
    rng = call.rng()
    for n, d in [(4, 4), (3, 12)]:
        agrees(standardize, rng.random((n, d)) + 2 * rng.permutation(n)[:, None])


@test_case(name="columns that vary only a little", hidden=True)
def narrow(standardize):
    X = call.rng().random((20, 2)) * [3e-4, 1] + [0, 1e6]
    agrees(standardize, X, tolerance=1e-2)  # Loose enough for an epsilon guard.
