from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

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


# The cases above are reported together, so that a check reads as one message.
cases = [two_by_two, whole_dollars, unchanging]
del two_by_two, whole_dollars, unchanging

# How each common mistake fails the cases above.
hints = [
    [
        "Print np.std([0.1, 0.1, 0.1]). How could you tell that a column's values are all equal without doing arithmetic on them?",
        {
            "columns that never change": "v81a6a"
        }
    ],
    [
        "A column that never changes has no spread. The docstring says what to divide it by.",
        {
            "columns that never change": "v40ac8"
        }
    ],
    [
        "Your std is a little too large. pandas and the statistics module divide by n \u2212 1 unless told otherwise, and we divide by n.",
        {
            "two customers and two features": "v18dde",
            "five whole-dollar orders": "v49fc3"
        }
    ],
    [
        "Dollars and years should not be averaged together. Each column needs its own mean and std.",
        {
            "two customers and two features": "v0e1c0",
            "five whole-dollar orders": "s59e66",
            "columns that never change": "vaacfb"
        }
    ],
    [
        "Your spread is in squared units. Which step is missing?",
        {
            "two customers and two features": "v045b2",
            "five whole-dollar orders": "v4b8e6"
        }
    ],
    [
        "A copy of an integer array holds only integers. Check the dtype of the array that you fill.",
        {
            "five whole-dollar orders": "v3afb2"
        }
    ],
    [
        "Your columns have the right spread, but their means are not 0. What comes before the division?",
        {
            "two customers and two features": "vc8a4c",
            "five whole-dollar orders": "vde5a6",
            "columns that never change": "vc6a37"
        }
    ],
    [
        "Division comes before subtraction in Python too. Where do the brackets go?",
        {
            "two customers and two features": "vd060e",
            "five whole-dollar orders": "v58608"
        }
    ],
    [
        "Z is right. For a constant column, return the std that you divided by.",
        {
            "columns that never change": "vc143f"
        }
    ],
    [
        "Your std is the mean distance from the centre. In the formula, the root reaches over the whole average.",
        {
            "five whole-dollar orders": "va01b6"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
