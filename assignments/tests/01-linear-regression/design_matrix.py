from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "design_matrix"
points = 10
call = Caller(name, forbidden=["sklearn.preprocessing"])


@test_case(name="three customers and one feature")
def one_feature(design_matrix):
    call(design_matrix, np.array([[0.0], [1.0], [2.0]])).equals(np.array([[1, 0], [1, 1], [1, 2]]))


@test_case(name="two customers and two features")
def two_features(design_matrix):
    result = call(design_matrix, np.array([[4.5, 60.0], [10.0, 20.0]]))
    result.equals(np.array([[1, 4.5, 60], [1, 10, 20]]))


@test_case(name="a single customer")
def single_row(design_matrix):
    call(design_matrix, np.array([[7, 8, 9]])).equals(np.array([[1, 7, 8, 9]]))


# The cases above are reported together, so that a check reads as one message.
cases = [one_feature, two_features, single_row]
del one_feature, two_features, single_row

# How each common mistake fails the cases above.
hints = [
    [
        "That model would work, but everything else in the course looks for the intercept in b[0].",
        {
            "three customers and one feature": "v53438",
            "two customers and two features": "v89995",
            "a single customer": "v214c3"
        }
    ],
    [
        "You have added a customer. The intercept needs a new feature, which every customer has.",
        {
            "three customers and one feature": "sbf706",
            "two customers and two features": "se0dde",
            "a single customer": "s58615"
        }
    ],
    [
        "Your result is no wider than X. It needs room for the ones and for every feature.",
        {
            "three customers and one feature": "sdabdc",
            "two customers and two features": "s7dd20",
            "a single customer": "s24007"
        }
    ],
    [
        "What does your new column add to a prediction, once it is multiplied by the intercept?",
        {
            "three customers and one feature": "vcdb4a",
            "two customers and two features": "v276ed",
            "a single customer": "v320fe"
        }
    ],
    [
        "Your result holds only whole numbers. Check the dtype of the array that you fill.",
        {
            "two customers and two features": "v2e452"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
