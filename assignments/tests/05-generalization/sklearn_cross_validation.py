from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "sklearn_cross_validation"
points = 10
call = Caller(name)
PARTS = ("train_rmse", "cv_rmse")


@test_case(name="a tree that cannot split, and so predicts the mean")
def no_split(sklearn_cross_validation):
    X, y = np.zeros((10, 1)), np.array([0.0] * 9 + [10.0])
    call(sklearn_cross_validation, X, y).equals((3.0, 10 / 3), *PARTS)


@test_case(name="a curve through forty points, with leaves of 4%")
def curve(sklearn_cross_validation):
    x = np.arange(40.0)
    call(sklearn_cross_validation, x[:, None], 1.1**x, 0.04).equals((0.9665860, 3.7687077), *PARTS)


# The cases above are reported together, so that a check reads as one message.
cases = [no_split, curve]
del no_split, curve

# How each common mistake fails the cases above.
hints = [
    [
        "Your cv_rmse is too low. Which comes first here, the average or the root?",
        {
            "a tree that cannot split, and so predicts the mean": "v98623",
            "a curve through forty points, with leaves of 4%": "vefd63"
        }
    ],
    [
        "Both of your errors are in squared dollars.",
        {
            "a tree that cannot split, and so predicts the mean": "v4d88d",
            "a curve through forty points, with leaves of 4%": "v5f0d4"
        }
    ],
    [
        "That is scikit-learn's default. Ask for the number in the docstring.",
        {
            "a tree that cannot split, and so predicts the mean": "v7d131",
            "a curve through forty points, with leaves of 4%": "v7b328"
        }
    ],
    [
        "Your leaves hold 14% of the rows, whatever the caller asks for.",
        {
            "a curve through forty points, with leaves of 4%": "v34d78"
        }
    ],
    [
        "Large leaves hide this, but with small ones your tree grows deeper than the docstring allows.",
        {
            "a curve through forty points, with leaves of 4%": "v626d6"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
