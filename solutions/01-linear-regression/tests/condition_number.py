import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small
from coffeeshop.data import fifty_customers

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


inputs = Inputs(call, reference.condition_number)


@inputs.ordinary("a few customers, with and without a column of ones")
def few_customers(rng):
    for step in (1, 0.01):
        for n, d in [(3, 2), (4, 2), (4, 3), (5, 4)]:
            yield small.independent_columns(rng, n, d, step)
    yield np.column_stack([np.ones(4), small.features(rng, 4, 1)])


@inputs.edge("integers of either sign")
def integers(rng):
    for n, d in [(3, 2), (5, 3)]:
        yield small.independent_columns(rng, n, d).astype(int)


@inputs.edge("a single column")
def single_column(rng):
    for n in (3, 1):
        yield small.numbers(rng, (n, 1))


@inputs.edge("a square matrix")
def square(rng):
    for d in (2, 3, 4):
        yield small.independent_columns(rng, d, d)


@inputs.edge("nearly dependent columns", tolerance=1e-3)
def nearly_dependent(rng):
    yield np.array([[1.0, 1.0], [1.0, 1.0001], [1.0, 1.0]])
    yield small.with_singular_values(rng, 4, [1, 5e4, 1e5])


@inputs.edge("very small and very large entries", tolerance=1e-3)  # An epsilon guard passes.
def scales(rng):
    X = small.with_singular_values(rng, 4, [1, 3, 8]).round(1)
    yield from [1e-4 * X, 1e7 * X]
    yield np.eye(4, 3) * [2e3, 1e13, 1.5]  # Perpendicular, so a route through XᵀX stays accurate.


@inputs.secret("many customers")
def many_customers(rng):
    yield reference.design_matrix(fifty_customers().X)
    yield rng.normal(size=(120, 12)) * rng.uniform(1, 9, 12)
