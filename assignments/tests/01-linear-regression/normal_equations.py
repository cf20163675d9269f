from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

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


# The cases above are reported together, so that a check reads as one message.
cases = [line, perfect, one_feature]
del line, perfect, one_feature

# How each common mistake fails the cases above.
hints = [
    [
        "With more customers than coefficients, no b fits every tip. Which square system does the best b satisfy?",
        {
            "a line through three customers": "v552bc",
            "one feature, and no column of ones": "v552bc"
        }
    ],
    [
        "On an array, ** -1 and 1 / A work entry by entry. That does not undo a matrix product.",
        {
            "a line through three customers": "vb24af",
            "a perfect fit": "v48615"
        }
    ],
    [
        "That works only for perpendicular columns. Each equation involves every coefficient, so they must be solved together.",
        {
            "a line through three customers": "v6f934",
            "a perfect fit": "v82ba4"
        }
    ],
    [
        "X\u1d40X stands on the same side as b. To get b alone, you must undo that product.",
        {
            "a line through three customers": "vd0cdd",
            "a perfect fit": "vb6c67",
            "one feature, and no column of ones": "v9b88c"
        }
    ],
    [
        "You return one coefficient too many. X arrives as a finished design matrix.",
        {
            "a line through three customers": "s79842",
            "a perfect fit": "s79842",
            "one feature, and no column of ones": "s2b3e6"
        }
    ],
    [
        "Your result has shape (d, 1), and should have shape (d,). Did y become a column on the way?",
        {
            "a line through three customers": "s0ccd6",
            "a perfect fit": "s0ccd6",
            "one feature, and no column of ones": "s1d2ab"
        }
    ],
    [
        "Your function is right until an argument holds integers. An array made in its likeness cannot hold fractions.",
        {
            "one feature, and no column of ones": "v6e756"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
