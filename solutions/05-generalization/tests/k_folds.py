import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

OK_FORMAT = False
name = "k_folds"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection"])


def rows_in(value, n):
    rows = value.indices(n, None)
    usable = not rows.size or np.asarray(value.data).dtype.kind in "iu"
    value.require(usable, "should hold integers, to be used as row indices.")
    return rows


def gives(k_folds, n, k, expected):
    result = call(k_folds, n, k)
    pairs = [pair.parts("train", "test") for pair in result.items(k, "pair")]
    # The folds come first, since a wrong fold also makes its training rows wrong.
    for side, what in (1, "test"), (0, "train"):
        actual = [rows_in(pair[side], n).tolist() for pair in pairs]
        wanted = [np.asarray(pair[side]).tolist() for pair in expected]
        detail = f"expected: {wanted}\nactual:   {actual}"
        result.require(actual == wanted, f"has the wrong {what} rows.", detail, actual)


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


def agrees(k_folds, n, k):
    gives(k_folds, n, k, call.expected(reference.k_folds, n, k))


def fold_size():
    return int(call.rng().integers(3, 9))


@test_case(name="ten folds of the busy season", hidden=True)
def season(k_folds):
    agrees(k_folds, 300, 10)


@test_case(name="one row left over", hidden=True)
def one_over(k_folds):
    agrees(k_folds, 5 * fold_size() + 1, 5)


@test_case(name="several rows left over", hidden=True)
def several_over(k_folds):
    agrees(k_folds, 7 * fold_size() + 3, 7)


@test_case(name="all folds but one get an extra row", hidden=True)
def nearly_full(k_folds):
    agrees(k_folds, 6 * fold_size() + 5, 6)


@test_case(name="as many folds as rows", hidden=True)
def leave_one_out(k_folds):
    agrees(k_folds, 2, 2)
    agrees(k_folds, fold_size() + 20, fold_size() + 20)


@test_case(name="nearly as many folds as rows", hidden=True)
def small_folds(k_folds):
    agrees(k_folds, fold_size() + 5, fold_size() + 3)


@test_case(name="two folds of an odd number of rows", hidden=True)
def two_folds(k_folds):
    # Rows that went through a set come out in order for some sizes, but not for 9 or 35.
    for n in (2 * fold_size() + 1, 9, 35):
        agrees(k_folds, n, 2)
