from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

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
hints = {
    "Your loss would stay the same if every customer came twice. Should a sum?": {
        "a line that misses by 1, 0 and 2": "c4471509",
        "one feature, and no column of ones": "bc06de9e"
    },
    "Some books put ½ in front of the loss to tidy its gradient. This course does not.": {
        "a line that misses by 1, 0 and 2": "ddf7b7c5",
        "one feature, and no column of ones": "bc06de9e"
    },
    "A miss above the line cancels a miss below it. Which comes first, the square or the sum?": {
        "a line that misses by 1, 0 and 2": "72180007",
        "one feature, and no column of ones": "fc481c20"
    },
    "In your loss, a miss of 2 costs twice as much as a miss of 1. What should it cost?": {
        "a line that misses by 1, 0 and 2": "7a3e9526",
        "one feature, and no column of ones": "fc481c20"
    },
    "Your loss can be negative, and misses of opposite sign cancel. What prevents that in the SSE?": {
        "a line that misses by 1, 0 and 2": "7b3582fb",
        "one feature, and no column of ones": "308a977b"
    },
    "Your result is in dollars, and the loss is in squared dollars. A norm takes a root.": {
        "a line that misses by 1, 0 and 2": "3668ef31",
        "one feature, and no column of ones": "df87c2fb"
    },
    "Print the shape of your residuals. There should be one for each customer, but subtracting shapes (n, 1) and (n,) pairs every tip with every prediction.": {
        "a line that misses by 1, 0 and 2": "19d4d92e",
        "a perfect fit": "36694505",
        "one feature, and no column of ones": "b8b831de"
    },
    "The first column of X need not hold ones. Treat it like every other column.": {
        "one feature, and no column of ones": "9233931f"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
