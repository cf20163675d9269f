from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "mse_impurity"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="tips of 1, 2 and 6 dollars")
def three_tips(mse_impurity):
    call(mse_impurity, np.array([1.0, 2.0, 6.0])).equals(14 / 3)


@test_case(name="two tips, a dollar apart")
def two_tips(mse_impurity):
    call(mse_impurity, np.array([3.0, 4.0])).equals(0.25)


@test_case(name="equal tips, or none at all")
def nothing_mixed(mse_impurity):
    call(mse_impurity, np.array([2.5, 2.5, 2.5])).equals(0.0)
    call(mse_impurity, np.array([])).equals(0.0)


# The cases above are reported together, so that a check reads as one message.
cases = [three_tips, two_tips, nothing_mixed]
del three_tips, two_tips, nothing_mixed

# How each common mistake fails the cases above.
hints = [
    [
        "Your impurity would double if every customer came twice, though the tips are no more mixed.",
        {
            "tips of 1, 2 and 6 dollars": "vb8b83",
            "two tips, a dollar apart": "v90d33"
        }
    ],
    [
        "That is the sample variance, which pandas gives by default. A mean squared error divides by n.",
        {
            "tips of 1, 2 and 6 dollars": "v066d6",
            "two tips, a dollar apart": "v90d33"
        }
    ],
    [
        "Your result is in dollars, and a mean squared error is in squared dollars.",
        {
            "tips of 1, 2 and 6 dollars": "v5be73",
            "two tips, a dollar apart": "v90d33"
        }
    ],
    [
        "Nothing has no mean. Deal with an empty y before you take one.",
        {
            "equal tips, or none at all": "v55cc6"
        }
    ],
    [
        "Equal tips should give 0, however large they are. What does the node predict?",
        {
            "tips of 1, 2 and 6 dollars": "vcc203",
            "two tips, a dollar apart": "v92339",
            "equal tips, or none at all": "v1d7cd"
        }
    ],
    [
        "In your impurity, a miss of 2 counts twice as much as a miss of 1. How much should it count?",
        {
            "tips of 1, 2 and 6 dollars": "v308a9",
            "two tips, a dollar apart": "v90d33"
        }
    ],
    [
        "The misses around a mean add up to 0, so your result is always 0. Square each one first.",
        {
            "tips of 1, 2 and 6 dollars": "v10bc3",
            "two tips, a dollar apart": "v10bc3"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
