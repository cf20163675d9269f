import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season, fifty_customers

OK_FORMAT = False
name = "normal_equations"
points = 10
call = Caller(name, forbidden=["numpy.linalg.lstsq", "scipy.linalg.lstsq", "sklearn.linear_model"])


@test_case(name="a line through three customers")
def line(normal_equations):
    X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    call(normal_equations, X, np.array([1.0, 3.0, 2.0])).equals([1.5, 0.5])


@test_case(name="a perfect fit")
def perfect(normal_equations):
    X = np.array([[1.0, 1.0], [1.0, 3.0]])
    call(normal_equations, X, np.array([3.0, 7.0])).equals([1.0, 2.0])


@test_case(name="one feature, and no column of ones")
def one_feature(normal_equations):
    call(normal_equations, np.array([[1], [2]]), np.array([1, 3])).equals([1.4])


def agrees(normal_equations, X, y, **options):
    call.agrees(normal_equations, reference.normal_equations, X, y, **options)


def with_singular_values(n, values):
    """A random matrix whose conditioning is left to no luck."""
    rng, d = call.rng((n, values)), len(values)
    left, right = (np.linalg.qr(rng.normal(size=(rows, d)))[0] for rows in (n, d))
    return left * values * rng.uniform(1, 1.2, d) @ right


@test_case(name="the fifty customers, with a column of ones", hidden=True)
def customers(normal_equations):
    X, tip, _ = fifty_customers()
    agrees(normal_equations, reference.design_matrix(X), tip)


@test_case(name="the busy season, with no column of ones", hidden=True)
def season(normal_equations):
    shop = busy_season()
    agrees(normal_equations, shop.X, shop.tip)


@test_case(name="integer arrays, alone and beside fractions", hidden=True)
def integers(normal_equations):
    rng = call.rng()
    X = rng.integers(-3, 4, (6, 3)) + 12 * np.eye(6, 3, dtype=int)
    agrees(normal_equations, X, rng.integers(-99, 99, 6))
    agrees(normal_equations, X, rng.normal(size=6))
    agrees(normal_equations, X + rng.random((6, 3)) / 4, rng.integers(-99, 99, 6))


@test_case(name="an intercept alone, and repeated tips", hidden=True)
def intercept(normal_equations):
    agrees(normal_equations, np.ones((5, 1)), call.rng().normal(size=3)[[0, 1, 0, 2, 0]])


@test_case(name="as many features as customers", hidden=True)
def square(normal_equations):
    agrees(normal_equations, with_singular_values(4, [1, 2, 5, 9]), call.rng().normal(size=4))


@test_case(name="nearly dependent columns", hidden=True)
def nearly_dependent(normal_equations):
    X = with_singular_values(9, [1, 2e3, 5e3])
    agrees(normal_equations, X, call.rng().normal(0, 100, 9), tolerance=1e-4)


@test_case(name="very small and very large values", hidden=True)
def scales(normal_equations):
    X, y = with_singular_values(12, [1, 1, 2, 2, 3, 3]), call.rng().normal(size=12)
    agrees(normal_equations, X / 100, y, tolerance=1e-2)  # Loose enough for an epsilon guard.
    agrees(normal_equations, 1e6 * X, 1e9 * y)
    agrees(normal_equations, X * [1, 1, 1e5, 1, 1, 1], y, tolerance=1e-3)
