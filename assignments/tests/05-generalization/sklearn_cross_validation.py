from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "sklearn_cross_validation"
points = 10
call = Caller(name)
PARTS = ("train_rmse", "cv_rmse")


@test_case(name="a tree that cannot split, and so predicts the mean")
def no_split(sklearn_cross_validation):
    X, y = np.zeros((10, 1)), np.array([0.0] * 9 + [10.0])
    call(sklearn_cross_validation, X, y).equals((3.0, 10 / 3), *PARTS)


# The cases above are reported together, so that a check reads as one message.
cases = [no_split]
del no_split

# How each common mistake fails the cases above.
hints = [
    [
        "Your cv_rmse is too low. Which comes first here, the average or the root?",
        {
            "a tree that cannot split, and so predicts the mean": "v98623"
        }
    ],
    [
        "Both of your errors are in squared dollars.",
        {
            "a tree that cannot split, and so predicts the mean": "v4d88d"
        }
    ],
    [
        "That is scikit-learn's default. Ask for the number in the docstring.",
        {
            "a tree that cannot split, and so predicts the mean": "v7d131"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
