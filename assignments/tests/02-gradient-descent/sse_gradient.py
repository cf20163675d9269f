from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "sse_gradient"
points = 10
call = Caller(name)


@test_case(name="a line that misses by 1, 0 and 2")
def misses(sse_gradient):
    X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    call(sse_gradient, X, np.array([2.0, 3.0, 3.0]), np.array([1.0, 2.0])).equals([2.0, 8.0])


@test_case(name="two customers and two features")
def square(sse_gradient):
    X = np.array([[1.0, 2.0], [3.0, 4.0]])
    call(sse_gradient, X, np.array([4.0, 9.0]), np.array([1.0, 1.0])).equals([-14.0, -20.0])


@test_case(name="one feature, and no column of ones")
def one_feature(sse_gradient):
    X = np.array([[0.5], [2.0]])
    call(sse_gradient, X, np.array([2.0, 1.0]), np.array([1])).equals([2.5])


# The cases above are reported together, so that a check reads as one message.
cases = [misses, square, one_feature]
del misses, square, one_feature

# How each common mistake fails the cases above.
hints = {
    "Your gradient points the right way, but is half as long as it should be. What is the derivative of a square?": {
        "a line that misses by 1, 0 and 2": "9d70017f",
        "two customers and two features": "51ef7598",
        "one feature, and no column of ones": "5f0c1c44"
    },
    "A gradient points uphill, and yours points downhill. When a prediction rises, which way does its residual move?": {
        "a line that misses by 1, 0 and 2": "e5f1603a",
        "two customers and two features": "eec5a6c0",
        "one feature, and no column of ones": "7197f26d"
    },
    "Your result is too small by a factor of the number of customers. Our loss is a sum.": {
        "a line that misses by 1, 0 and 2": "41dc30ba",
        "two customers and two features": "51ef7598",
        "one feature, and no column of ones": "5f0c1c44"
    },
    "Your result has the wrong sign and half the size. Differentiate one squared residual on paper, and keep every factor.": {
        "a line that misses by 1, 0 and 2": "4c60d4da",
        "two customers and two features": "9b3d8637",
        "one feature, and no column of ones": "42785d2a"
    },
    "That is the gradient of a loss with 1/2n in front, as some courses define it. Ours has no such factor.": {
        "a line that misses by 1, 0 and 2": "8d9caeb5",
        "two customers and two features": "edfc2f24",
        "one feature, and no column of ones": "50bb243d"
    },
    "All your entries are equal. How far does a prediction move when one coefficient does, and is that the same for every coefficient?": {
        "a line that misses by 1, 0 and 2": "0753709f",
        "two customers and two features": "bc142bc8",
        "one feature, and no column of ones": "ad246c9d"
    },
    "The first column of X need not hold ones. Its entry follows the same rule as the others.": {
        "two customers and two features": "5bfe759e",
        "one feature, and no column of ones": "ad246c9d"
    },
    "An array made in the likeness of an integer b holds only integers. Check the dtype of the array that you fill.": {
        "one feature, and no column of ones": "40d750a8"
    },
    "Your result has two dimensions, and b has one. Subtracting it from b would broadcast to a square. Nothing here needs reshaping.": {
        "a line that misses by 1, 0 and 2": "0ccd605a",
        "two customers and two features": "0ccd605a",
        "one feature, and no column of ones": "1d2ab6db"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
