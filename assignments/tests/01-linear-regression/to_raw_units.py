from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "to_raw_units"
points = 10
call = Caller(name)


@test_case(name="one feature, and an intercept of 0")
def one_feature(to_raw_units):
    b, x_mean, x_std = np.array([0.0, 0.5]), np.array([10.0]), np.array([4.0])
    call(to_raw_units, b, x_mean, x_std, 3.0, 2.0).equals([0.5, 0.25])


@test_case(name="one feature, and an intercept of 1")
def intercept(to_raw_units):
    b, x_mean, x_std = np.array([1.0, 0.5]), np.array([10.0]), np.array([4.0])
    call(to_raw_units, b, x_mean, x_std, 3.0, 2.0).equals([2.5, 0.25])


@test_case(name="two features, in integers")
def two_features(to_raw_units):
    b, x_mean, x_std = np.array([0, 1, -1]), np.array([10, 40]), np.array([4, 20])
    call(to_raw_units, b, x_mean, x_std, 3, 2).equals([2.0, 0.5, -0.1])


# The cases above are reported together, so that a check reads as one message.
cases = [one_feature, intercept, two_features]
del one_feature, intercept, two_features

# How each common mistake fails the cases above.
hints = [
    [
        "It is 0 for a least-squares fit, but not for every model. Where does b[0] go?",
        {
            "one feature, and an intercept of 1": "v8f646"
        }
    ],
    [
        "Your slopes are right. The means are in raw units, so which slopes should multiply them?",
        {
            "one feature, and an intercept of 0": "v2aebb",
            "one feature, and an intercept of 1": "v63c29",
            "two features, in integers": "vcc89c"
        }
    ],
    [
        "Check the units. A raw slope is in dollars of tip for each unit of the feature.",
        {
            "one feature, and an intercept of 0": "vbbc02",
            "one feature, and an intercept of 1": "vca656",
            "two features, in integers": "vc7338"
        }
    ],
    [
        "Your intercept is the prediction for the average customer. A raw intercept is the prediction where every feature is 0.",
        {
            "one feature, and an intercept of 0": "v63625",
            "one feature, and an intercept of 1": "vb814f",
            "two features, in integers": "ve5a40"
        }
    ],
    [
        "A copy of an integer array holds only integers. Check the dtype of the array that you fill.",
        {
            "two features, in integers": "v8403e"
        }
    ],
    [
        "Your slopes are right. Multiply out slope \xb7 (x \u2212 mean): what sign does the constant term have?",
        {
            "one feature, and an intercept of 0": "v25033",
            "one feature, and an intercept of 1": "v6c25b",
            "two features, in integers": "v9c01f"
        }
    ],
    [
        "Your slopes are right, but b[0] is in standard units too. What turns it into dollars?",
        {
            "one feature, and an intercept of 1": "ve6af6"
        }
    ],
    [
        "Your slopes are right. Does each turn of your loop add to the intercept, or start it again?",
        {
            "two features, in integers": "v4197a"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
