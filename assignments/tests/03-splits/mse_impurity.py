from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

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
hints = {
    "Your impurity would double if every customer came twice, though the tips are no more mixed.": {
        "tips of 1, 2 and 6 dollars": "b8b831de",
        "two tips, a dollar apart": "90d335af"
    },
    "That is the sample variance, which pandas gives by default. A mean squared error divides by n.": {
        "tips of 1, 2 and 6 dollars": "066d6518",
        "two tips, a dollar apart": "90d335af"
    },
    "Your result is in dollars, and a mean squared error is in squared dollars.": {
        "tips of 1, 2 and 6 dollars": "5be735c5",
        "two tips, a dollar apart": "90d335af"
    },
    "The mean of nothing is NaN. Deal with an empty y before you take a mean.": {
        "equal tips, or none at all": "55cc6284"
    },
    "Equal tips should give 0, however large they are. What does the node predict?": {
        "tips of 1, 2 and 6 dollars": "cc203cb4",
        "two tips, a dollar apart": "9233931f",
        "equal tips, or none at all": "1d7cddf8"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
