from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "loss_fn"
points = 10
call = Caller(name, forbidden=["sklearn.metrics"])


@test_case(name="a line that misses by 1, 0 and 2")
def misses(loss_fn):
    X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    call(loss_fn, X, np.array([2.0, 3.0, 3.0]), np.array([1.0, 2.0])).equals(5.0)


@test_case(name="a perfect fit")
def perfect(loss_fn):
    X = np.array([[1.0, 1.0], [1.0, 3.0]])
    call(loss_fn, X, np.array([3.0, 7.0]), np.array([1.0, 2.0])).equals(0.0)


@test_case(name="one feature, and no column of ones")
def one_feature(loss_fn):
    call(loss_fn, np.array([[2.0], [4.0]]), np.array([4.0, 1.0]), np.array([0.5])).equals(10.0)


# The cases above are reported together, so that a check reads as one message.
cases = [misses, perfect, one_feature]
del misses, perfect, one_feature

# How each common mistake fails the cases above.
hints = [
    [
        "Your loss would stay the same if every customer came twice. Should a sum?",
        {
            "a line that misses by 1, 0 and 2": "vc4471",
            "one feature, and no column of ones": "vbc06d"
        }
    ],
    [
        "Some books put \xbd in front of the loss to tidy its gradient. This course does not.",
        {
            "a line that misses by 1, 0 and 2": "vddf7b",
            "one feature, and no column of ones": "vbc06d"
        }
    ],
    [
        "A miss above the line cancels a miss below it. Which comes first, the square or the sum?",
        {
            "a line that misses by 1, 0 and 2": "v72180",
            "one feature, and no column of ones": "vfc481"
        }
    ],
    [
        "In your loss, a miss of 2 costs twice as much as a miss of 1. What should it cost?",
        {
            "a line that misses by 1, 0 and 2": "v7a3e9",
            "one feature, and no column of ones": "vfc481"
        }
    ],
    [
        "Your loss can be negative, and misses of opposite sign cancel. What prevents that in the SSE?",
        {
            "a line that misses by 1, 0 and 2": "v7b358",
            "one feature, and no column of ones": "v308a9"
        }
    ],
    [
        "Your result is in dollars, and the loss is in squared dollars. A norm takes a root.",
        {
            "a line that misses by 1, 0 and 2": "v3668e",
            "one feature, and no column of ones": "vdf87c"
        }
    ],
    [
        "Print the shape of your residuals. There should be one for each customer, but subtracting shapes (n, 1) and (n,) pairs every tip with every prediction.",
        {
            "a line that misses by 1, 0 and 2": "v19d4d",
            "a perfect fit": "v36694",
            "one feature, and no column of ones": "vb8b83"
        }
    ],
    [
        "The first column of X need not hold ones. Treat it like every other column.",
        {
            "one feature, and no column of ones": "v92339"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
