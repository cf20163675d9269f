import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "k_folds"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection"])


def rows_in(value, n):
    rows = value.indices(n, None)
    usable = not rows.size or np.asarray(value.data).dtype.kind in "iu"
    value.require(usable, "should hold integers, to be used as row indices.")
    return rows


def judge(result, expected, n, k):
    pairs = [pair.parts("train", "test") for pair in result.items(k, "pair")]
    # The folds come first, since a wrong fold also makes its training rows wrong.
    for side, what in (1, "test"), (0, "train"):
        actual = [rows_in(pair[side], n).tolist() for pair in pairs]
        wanted = [np.asarray(pair[side]).tolist() for pair in expected]
        detail = f"expected: {wanted}\nactual:   {actual}"
        result.require(actual == wanted, f"has the wrong {what} rows.", detail, actual)


def gives(k_folds, n, k, expected):
    judge(call(k_folds, n, k), expected, n, k)


@test_case(name="four rows in two folds")
def even(k_folds):
    gives(k_folds, 4, 2, [([2, 3], [0, 1]), ([0, 1], [2, 3])])


@test_case(name="seven rows in three folds")
def one_left_over(k_folds):
    expected = [([3, 4, 5, 6], [0, 1, 2]), ([0, 1, 2, 5, 6], [3, 4]), ([0, 1, 2, 3, 4], [5, 6])]
    gives(k_folds, 7, 3, expected)


@test_case(name="five rows in three folds")
def two_left_over(k_folds):
    gives(k_folds, 5, 3, [([2, 3, 4], [0, 1]), ([0, 1, 4], [2, 3]), ([0, 1, 2, 3], [4])])


inputs = Inputs(call, reference.k_folds, judge=judge)


@inputs.ordinary("a few rows, with and without some left over")
def few_rows(rng):
    yield from [(4, 2), (5, 2), (6, 3), (7, 3), (8, 3), (8, 4), (10, 4), (11, 4), (12, 5)]
    for k in (4, 5, 6):
        yield int(rng.integers(2 * k, 3 * k)), k


@inputs.edge("as many folds as rows")
def leave_one_out(rng):
    yield from [(2, 2), (3, 3), (12, 12)]


@inputs.edge("nearly as many folds as rows")
def small_folds(rng):
    yield from [(3, 2), (5, 4), (7, 5)]


@inputs.edge("two folds of an odd number of rows")
def two_folds(rng):
    # Rows that went through a set come out in order for some sizes, but not for these.
    yield from [(9, 2), (35, 2)]


@inputs.secret("many rows")
def many_rows(rng):
    yield 110, 10
    yield 7 * int(rng.integers(5, 12)) + int(rng.integers(1, 7)), 7
