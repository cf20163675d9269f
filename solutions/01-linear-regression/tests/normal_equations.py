import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.data import fifty_customers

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


inputs = Inputs(call, reference.normal_equations)


@inputs.ordinary("a few customers, with and without a column of ones")
def few_customers(rng):
    for step in (1, 0.01):
        yield np.column_stack([np.ones(3), small.features(rng, 3, 1)]), small.numbers(rng, 3)
        for n, d in [(2, 1), (3, 2), (4, 2), (5, 3)]:
            yield small.independent_columns(rng, n, d, step), small.numbers(rng, n, step=step)


@inputs.edge("integer arrays, alone and beside fractions")
def integers(rng):
    for n, d in [(3, 2), (5, 3)]:
        X, y = small.independent_columns(rng, n, d).astype(int), rng.integers(1, 10, n)
        yield from [(X, y), (X, y + 0.3), (X * 0.7, y)]


@inputs.edge("an intercept alone, and repeated tips")
def intercept(rng):
    yield np.ones((3, 1)), small.numbers(rng, 2)[[0, 1, 0]]


@inputs.edge("as many features as customers")
def square(rng):
    for d in (1, 2, 3):
        yield small.independent_columns(rng, d, d), small.numbers(rng, d)


@inputs.edge("nearly dependent columns", tolerance=1e-4)
def nearly_dependent(rng):
    yield 1000 + np.array([[0.0, 0.0], [0.0, 2.0], [0.0, 1.0]]), np.array([1.0, 4.0, 2.0])
    yield small.with_singular_values(rng, 5, [1, 2e3, 5e3]), small.numbers(rng, 5, -99, 99)


@inputs.edge("very small and very large values", tolerance=1e-2)  # An epsilon guard passes.
def scales(rng):
    X, y = small.with_singular_values(rng, 4, [1, 2, 3]).round(1), small.numbers(rng, 4)
    yield from [(X / 100, y), (1e6 * X, 1e9 * y), (X * [1, 1e5, 1], y)]


@inputs.secret("many customers")
def many_customers(rng):
    X, tip, _ = fifty_customers()
    yield reference.design_matrix(X), tip
    yield rng.normal(size=(120, 12)), rng.normal(0, 9, 120)
