from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "to_standard_units"
points = 10
call = Caller(name)


@test_case(name="a line through the average customer")
def one_feature(to_standard_units):
    b, x_mean, x_std = np.array([0.5, 0.25]), np.array([10.0]), np.array([4.0])
    call(to_standard_units, b, x_mean, x_std, 3.0, 2.0).equals([0.0, 0.5])


@test_case(name="a line that passes 2 dollars above the average customer")
def intercept(to_standard_units):
    b, x_mean, x_std = np.array([2.5, 0.25]), np.array([10.0]), np.array([4.0])
    call(to_standard_units, b, x_mean, x_std, 3.0, 2.0).equals([1.0, 0.5])


@test_case(name="two features, in integers")
def two_features(to_standard_units):
    b, x_mean, x_std = np.array([1, 2, -1]), np.array([5, 3]), np.array([3, 2])
    call(to_standard_units, b, x_mean, x_std, 6, 4).equals([0.5, 1.5, -0.5])


# The cases above are reported together, so that a check reads as one message.
cases = [one_feature, intercept, two_features]
del one_feature, intercept, two_features

# How each common mistake fails the cases above.
hints = [
    [
        "That holds only for a model that predicts the mean tip for the average customer. What does this one predict there?",
        {
            "a line that passes 2 dollars above the average customer": "v3b14e",
            "two features, in integers": "vabb65"
        }
    ],
    [
        "You converted the prediction at x = 0. In standard units, 0 stands for the average customer.",
        {
            "a line through the average customer": "v6236d",
            "a line that passes 2 dollars above the average customer": "vf5cbb",
            "two features, in integers": "vc028b"
        }
    ],
    [
        "That is the factor that leads to raw units. A feature with a wider spread moves the tip more for each standard deviation, not less.",
        {
            "a line through the average customer": "v4fa9a",
            "a line that passes 2 dollars above the average customer": "va4c85",
            "two features, in integers": "v62c46"
        }
    ],
    [
        "You have centred it, which is half of standardizing.",
        {
            "a line that passes 2 dollars above the average customer": "v8075c",
            "two features, in integers": "v1487d"
        }
    ],
    [
        "Your slopes are right. The means are in raw units, so which slopes should multiply them?",
        {
            "a line through the average customer": "v4de80",
            "a line that passes 2 dollars above the average customer": "v96f4a",
            "two features, in integers": "vbdc16"
        }
    ],
    [
        "Your slopes are right. The intercept starts from what the model predicts for the average customer: are those terms added or taken off?",
        {
            "a line through the average customer": "vf11ed",
            "a line that passes 2 dollars above the average customer": "vb6d71",
            "two features, in integers": "v5ec77"
        }
    ],
    [
        "Your slopes are right. The new model predicts (y \u2212 y_mean) / y_std: which argument is unused?",
        {
            "a line through the average customer": "vbe791",
            "a line that passes 2 dollars above the average customer": "vdec00",
            "two features, in integers": "v1487d"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
