from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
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


# The cases above are reported together, so that a check reads as one message.
cases = [even, one_left_over, two_left_over]
del even, one_left_over, two_left_over

# How each common mistake fails the cases above.
hints = [
    [
        "When k does not divide n, some of your rows are never tested. Which folds should take them?",
        {
            "seven rows in three folds": "v7555e",
            "five rows in three folds": "v1f5e2"
        }
    ],
    [
        "Folds should differ by at most one row, and the larger ones come first.",
        {
            "seven rows in three folds": "ve6c1f",
            "five rows in three folds": "v466d9"
        }
    ],
    [
        "Your folds have the right sizes, but each should be a run of consecutive rows.",
        {
            "four rows in two folds": "vdd699",
            "seven rows in three folds": "v393d1",
            "five rows in three folds": "v9f716"
        }
    ],
    [
        "The fold is the part that is tested, and it comes second in its pair.",
        {
            "four rows in two folds": "vbef67",
            "seven rows in three folds": "v106c7",
            "five rows in three folds": "v08017"
        }
    ],
    [
        "When the sizes differ, fold i does not start at i times its size. It starts where the last one stopped.",
        {
            "seven rows in three folds": "v9fd3e",
            "five rows in three folds": "v20b43"
        }
    ],
    [
        "NumPy turns an empty list into floats, and whatever is joined to it too. Floats cannot pick rows.",
        {
            "four rows in two folds": "vfe7da",
            "seven rows in three folds": "vfe7da",
            "five rows in three folds": "vfe7da"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
