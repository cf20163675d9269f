from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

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
hints = [
    [
        "Your gradient points the right way, but is half as long as it should be. What is the derivative of a square?",
        {
            "a line that misses by 1, 0 and 2": "v9d700",
            "two customers and two features": "v51ef7",
            "one feature, and no column of ones": "v5f0c1"
        }
    ],
    [
        "A gradient points uphill, and yours points downhill. When a prediction rises, which way does its residual move?",
        {
            "a line that misses by 1, 0 and 2": "ve5f16",
            "two customers and two features": "veec5a",
            "one feature, and no column of ones": "v7197f"
        }
    ],
    [
        "Your result is too small by a factor of the number of customers. Our loss is a sum.",
        {
            "a line that misses by 1, 0 and 2": "v41dc3",
            "two customers and two features": "v51ef7",
            "one feature, and no column of ones": "v5f0c1"
        }
    ],
    [
        "Your result has the wrong sign and half the size. Differentiate one squared residual on paper, and keep every factor.",
        {
            "a line that misses by 1, 0 and 2": "v4c60d",
            "two customers and two features": "v9b3d8",
            "one feature, and no column of ones": "v42785"
        }
    ],
    [
        "That is the gradient of a loss with 1/2n in front, as some courses define it. Ours has no such factor.",
        {
            "a line that misses by 1, 0 and 2": "v8d9ca",
            "two customers and two features": "vedfc2",
            "one feature, and no column of ones": "v50bb2"
        }
    ],
    [
        "All your entries are equal. How far does a prediction move when one coefficient does, and is that the same for every coefficient?",
        {
            "a line that misses by 1, 0 and 2": "v07537",
            "two customers and two features": "vbc142",
            "one feature, and no column of ones": "vad246"
        }
    ],
    [
        "The first column of X need not hold ones. Its entry follows the same rule as the others.",
        {
            "two customers and two features": "v5bfe7",
            "one feature, and no column of ones": "vad246"
        }
    ],
    [
        "An array made in the likeness of an integer b holds only integers. Check the dtype of the array that you fill.",
        {
            "one feature, and no column of ones": "v40d75"
        }
    ],
    [
        "Your result has two dimensions, and b has one. Subtracting it from b would broadcast to a square. Nothing here needs reshaping.",
        {
            "a line that misses by 1, 0 and 2": "s0ccd6",
            "two customers and two features": "s0ccd6",
            "one feature, and no column of ones": "s1d2ab"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
