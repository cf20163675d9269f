from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "accuracy"
points = 10
call = Caller(name, forbidden=["sklearn.metrics"])


@test_case(name="three right out of five")
def three_of_five(accuracy):
    call(accuracy, np.array([1, 0, 1, 0, 0]), np.array([1, 0, 0, 1, 0])).equals(0.6)


@test_case(name="three drinks, labelled 2, 5 and 9")
def three_drinks(accuracy):
    call(accuracy, np.array([2, 5, 9, 9]), np.array([2, 9, 2, 5])).equals(0.25)


@test_case(name="all right")
def all_right(accuracy):
    call(accuracy, np.array([0, 1, 1]), np.array([0, 1, 1])).equals(1.0)


# The cases above are reported together, so that a check reads as one message.
cases = [three_of_five, three_drinks, all_right]
del three_of_five, three_drinks, all_right

# How each common mistake fails the cases above.
hints = [
    [
        "You return how many predictions are right. Out of how many?",
        {
            "three right out of five": "v7a3e9",
            "three drinks, labelled 2, 5 and 9": "v72180",
            "all right": "v7a3e9"
        }
    ],
    [
        "Accuracy runs from 0 to 1 here, not from 0 to 100.",
        {
            "three right out of five": "vd9754",
            "three drinks, labelled 2, 5 and 9": "vd4dc8",
            "all right": "v2b807"
        }
    ],
    [
        "Perfect predictions should score 1, and yours score 0. Which rows are you counting?",
        {
            "three right out of five": "v09413",
            "three drinks, labelled 2, 5 and 9": "va4650",
            "all right": "v10bc3"
        }
    ],
    [
        "That counts errors only when the labels are 0 and 1. Calling a 2 a 9 is one error, not seven.",
        {
            "three drinks, labelled 2, 5 and 9": "v575b5"
        }
    ],
    [
        "A right prediction is a hit whatever its label is.",
        {
            "three right out of five": "v33795",
            "three drinks, labelled 2, 5 and 9": "v10bc3",
            "all right": "v41e20"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
