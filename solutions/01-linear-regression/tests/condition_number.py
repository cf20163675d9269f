import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

OK_FORMAT = False
name = "condition_number"
points = 10
call = Caller(name, forbidden=["numpy.linalg.cond"])


@test_case(name="one direction stretched by 2, and one by 6")
def stretched(condition_number):
    call(condition_number, np.array([[2.0, 0.0], [0.0, 6.0], [0.0, 0.0]])).equals(3.0)


@test_case(name="two columns that point nearly the same way")
def alike(condition_number):
    call(condition_number, np.array([[5.0, 4.0], [4.0, 5.0]])).equals(9.0)


@test_case(name="perpendicular columns of one length")
def perpendicular(condition_number):
    call(condition_number, np.array([[1, 1], [1, -1], [1, 1], [1, -1]])).equals(1.0)


def agrees(condition_number, X, **options):
    call.agrees(condition_number, reference.condition_number, X, **options)


def with_singular_values(n, values):
    """A random matrix whose conditioning is left to no luck."""
    rng, d = call.rng((n, values)), len(values)
    left, right = (np.linalg.qr(rng.normal(size=(rows, d)))[0] for rows in (n, d))
    return left * values * rng.uniform(1, 1.2, d) @ right


@test_case(name="the fifty customers, with a column of ones", hidden=True)
def customers(condition_number):
    agrees(condition_number, reference.design_matrix(fifty_customers().X))


@test_case(name="the busy season, with no column of ones", hidden=True)
def season(condition_number):
    agrees(condition_number, busy_season().X)


@test_case(name="integers of either sign", hidden=True)
def integers(condition_number):
    agrees(condition_number, call.rng().integers(-3, 4, (6, 3)) + 12 * np.eye(6, 3, dtype=int))


@test_case(name="a single column", hidden=True)
def single_column(condition_number):
    agrees(condition_number, with_singular_values(5, [7]))


@test_case(name="a square matrix", hidden=True)
def square(condition_number):
    agrees(condition_number, with_singular_values(4, [1, 2, 5, 9]))


@test_case(name="nearly dependent columns", hidden=True)
def nearly_dependent(condition_number):
    agrees(condition_number, with_singular_values(9, [1, 5e4, 1e5]), tolerance=1e-3)


@test_case(name="very small and very large entries", hidden=True)
def scales(condition_number):
    X = with_singular_values(6, [1, 3, 8])
    agrees(condition_number, 1e-4 * X, tolerance=1e-3)  # Loose enough for an epsilon guard.
    agrees(condition_number, 1e7 * X)
    # Perpendicular columns, so that a route through XᵀX stays accurate too.
    agrees(condition_number, np.eye(4, 3) * call.rng().uniform(1, 2, 3) * [1e3, 1e13, 1])
