from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs

OK_FORMAT = False
name = "adaboost_step"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])
PARTS = ("error", "alpha", "new_w")


@test_case(name="one wrong out of four, with equal weights")
def one_of_four(adaboost_step):
    result = call(adaboost_step, np.array([1, 1, 0, 0]), np.array([1, 1, 0, 1]), np.full(4, 0.25))
    result.equals((0.25, np.log(3), [1 / 6, 1 / 6, 1 / 6, 1 / 2]), *PARTS)


@test_case(name="unequal weights, labels \u22121 and 1, and a learning rate of 0.5")
def half_rate(adaboost_step):
    y, y_pred, w = np.array([-1, 1, 1]), np.array([1, 1, 1]), np.array([0.2, 0.3, 0.5])
    result = call(adaboost_step, y, y_pred, w, 0.5)
    result.equals((0.2, np.log(2), [1 / 3, 1 / 4, 5 / 12]), *PARTS)


@test_case(name="a perfect learner, and a useless one")
def special_cases(adaboost_step):
    y, w = np.array([0, 1, 1]), np.array([0.5, 0.25, 0.25])
    call(adaboost_step, y, np.array([0, 1, 1]), w).equals((0.0, 1.0, w), *PARTS)
    call(adaboost_step, y, np.array([1, 0, 1]), w).equals((0.75, 0.0, w), *PARTS)


# The cases above are reported together, so that a check reads as one message.
cases = [one_of_four, half_rate, special_cases]
del one_of_four, half_rate, special_cases

# How each common mistake fails the cases above.
hints = [
    [
        "Many books put \xbd in front of the logarithm, and make up for it in the weights. This course follows scikit-learn, which does not. Compare your alpha with the docstring's.",
        {
            "one wrong out of four, with equal weights": "ve565e",
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "vd864d"
        }
    ],
    [
        "Add up your new weights. The next round will read a sum of them as a share of the whole.",
        {
            "one wrong out of four, with equal weights": "v673e5",
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "v9ffa2"
        }
    ],
    [
        "Your error is right while all weights are equal. Missing a heavy row should cost more than missing a light one.",
        {
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "v6ec2c",
            "a perfect learner, and a useless one": "v71e44"
        }
    ],
    [
        "Your alpha is the same at every learning rate. Where does the rate enter the formula?",
        {
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "vccaa7"
        }
    ],
    [
        "The gap between wrong and right rows grows twice over. Before the weights are scaled to sum to 1, only one of the two groups should change.",
        {
            "one wrong out of four, with equal weights": "v6d9a3",
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "v8d16b"
        }
    ],
    [
        "Your missed rows become lighter. Which rows should the next learner attend to?",
        {
            "one wrong out of four, with equal weights": "v8bad0",
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "ve8f91"
        }
    ],
    [
        "Above an error of one half the logarithm turns negative. The docstring has a special case for that.",
        {
            "a perfect learner, and a useless one": "v4b26d"
        }
    ],
    [
        "Your alpha is right, but your weights move as if the rate were 1. They should grow by the same alpha that you return.",
        {
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "v8d16b"
        }
    ],
    [
        "`*=` and `/=` change an array in place, and `new_w = w` is a second name, not a copy.",
        {
            "one wrong out of four, with equal weights": "a1ef0f",
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "a1ef0f"
        }
    ],
    [
        "Your weights sum to 1 at a learning rate of 1, and at no other. Divide by the sum that they really have.",
        {
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "vb9025"
        }
    ],
    [
        "Your result is right for some codings of the two classes only. Labels are names: ask just whether two are equal.",
        {
            "unequal weights, labels \u22121 and 1, and a learning rate of 0.5": "vff271"
        }
    ],
    [
        "Your alpha and weights are right. Return the error as it is, even above a half.",
        {
            "a perfect learner, and a useless one": "va0d57"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
