from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "bias_variance"
points = 10
call = Caller(name)
PARTS = ("squared bias", "variance")


@test_case(name="two models and two points")
def two_by_two(bias_variance):
    predictions = np.array([[3.0, 1.0], [5.0, 7.0]])
    call(bias_variance, predictions, np.array([2.0, 8.0])).equals((10.0, 5.0), *PARTS)


@test_case(name="models that agree, and are wrong")
def stubborn(bias_variance):
    call(bias_variance, np.array([[4, 1], [4, 1]]), np.array([1, 2])).equals((5.0, 0.0), *PARTS)


@test_case(name="models that disagree, and are right on average")
def nervous(bias_variance):
    predictions = np.array([[1.0], [4.0], [7.0]])
    call(bias_variance, predictions, np.array([4.0])).equals((0.0, 6.0), *PARTS)


# The cases above are reported together, so that a check reads as one message.
cases = [two_by_two, stubborn, nervous]
del two_by_two, stubborn, nervous

# How each common mistake fails the cases above.
hints = [
    [
        "A point that is predicted too high cancels one that is predicted too low.",
        {
            "two models and two points": "vc6345",
            "models that agree, and are wrong": "vc6345"
        }
    ],
    [
        "Your first number includes the variance. Bias belongs to the average of the models, not to each one.",
        {
            "two models and two points": "v5a52f",
            "models that disagree, and are right on average": "v21565"
        }
    ],
    [
        "Different customers ought to get different predictions. We want to know how much the models disagree about one customer. Which axis is that?",
        {
            "two models and two points": "v2072c",
            "models that agree, and are wrong": "v0157b",
            "models that disagree, and are right on average": "vd79d9"
        }
    ],
    [
        "That mixes differences between customers with disagreement between models. Find a variance at each point first.",
        {
            "models that agree, and are wrong": "v0157b"
        }
    ],
    [
        "Your variance is too large, so the two parts no longer add up to the mean squared distance. pandas divides by m \u2212 1 unless told otherwise.",
        {
            "two models and two points": "v1d7ff",
            "models that disagree, and are right on average": "ve9b39"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
