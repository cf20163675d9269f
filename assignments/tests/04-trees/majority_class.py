from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "majority_class"
points = 10
call = Caller(name)


@test_case(name="three of five come back")
def most_come_back(majority_class):
    call(majority_class, np.array([0, 1, 1, 0, 1])).equals(1)


@test_case(name="three drinks, labelled 2, 5 and 9")
def three_drinks(majority_class):
    call(majority_class, np.array([9, 2, 9, 5, 9, 2, 5])).equals(9)


@test_case(name="a tie between 7 and 3")
def tie(majority_class):
    call(majority_class, np.array([7, 3, 3, 7, 1])).equals(3)


# The cases above are reported together, so that a check reads as one message.
cases = [most_come_back, three_drinks, tie]
del most_come_back, three_drinks, tie

# How each common mistake fails the cases above.
hints = [
    [
        "`argmax` says where the largest count stands in an array. Which label belongs to that place?",
        {
            "three drinks, labelled 2, 5 and 9": "v308a9",
            "a tie between 7 and 3": "v72180"
        }
    ],
    [
        "Your function is right until two labels are equally common. Reread what the docstring says about ties.",
        {
            "a tie between 7 and 3": "v066d6"
        }
    ],
    [
        "Your function is right until two labels are equally common. Reread what the docstring says about ties.",
        {
            "a tie between 7 and 3": "v066d6"
        }
    ],
    [
        "That is a vote only between 0 and 1. Labels are names, and their mean may not be one of them.",
        {
            "three drinks, labelled 2, 5 and 9": "v9884a",
            "a tie between 7 and 3": "vfc481"
        }
    ],
    [
        "You return how many votes the winner got. A leaf needs to know who won.",
        {
            "three of five come back": "v7a3e9",
            "three drinks, labelled 2, 5 and 9": "v7a3e9",
            "a tie between 7 and 3": "v308a9"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
