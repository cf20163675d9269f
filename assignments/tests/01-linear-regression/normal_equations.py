from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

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
hints = {
    "With more customers than coefficients, no b fits every tip. Which square system does the best b satisfy?": {
        "a line through three customers": "552bc8de",
        "one feature, and no column of ones": "552bc8de"
    },
    "On an array, ** -1 and 1 / A work entry by entry. That does not undo a matrix product.": {
        "a line through three customers": "b24af528",
        "a perfect fit": "4861536d"
    },
    "That works only for perpendicular columns. Each equation involves every coefficient, so they must be solved together.": {
        "a line through three customers": "6f934516",
        "a perfect fit": "82ba408d"
    },
    "XᵀX stands on the same side as b. To get b alone, you must undo that product.": {
        "a line through three customers": "d0cddf14",
        "a perfect fit": "b6c67c49",
        "one feature, and no column of ones": "9b88c513"
    },
    "You return one coefficient too many. X arrives as a finished design matrix.": {
        "a line through three customers": "7984205c",
        "a perfect fit": "7984205c",
        "one feature, and no column of ones": "2b3e648c"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
