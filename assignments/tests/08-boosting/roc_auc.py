from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "roc_auc"
points = 10
call = Caller(name, forbidden=["sklearn.metrics.roc_auc_score", "sklearn.metrics.roc_curve"])


@test_case(name="five pairs out of six in the right order")
def five_of_six(roc_auc):
    call(roc_auc, np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.6, 0.4, 0.2, -0.5])).equals(5 / 6)


@test_case(name="a tie")
def tie(roc_auc):
    call(roc_auc, np.array([0, 1, 0, 1]), np.array([0.1, 0.5, 0.5, 0.8])).equals(0.875)


@test_case(name="worse than guessing")
def backwards(roc_auc):
    call(roc_auc, np.array([0, 1, 0, 0]), np.array([3.0, 2.0, 1.0, 4.0])).equals(1 / 3)


# The cases above are reported together, so that a check reads as one message.
cases = [five_of_six, tie, backwards]
del five_of_six, tie, backwards

# How each common mistake fails the cases above.
hints = [
    [
        "What would you return if every customer had the same score? That is guessing, which deserves one half.",
        {
            "a tie": "va4650"
        }
    ],
    [
        "Giving every customer the same score would earn a perfect 1 from your function. A tie is a third kind of pair.",
        {
            "a tie": "v72180"
        }
    ],
    [
        "A perfect ranking gets 0 from your function. Which label should have the higher score?",
        {
            "five pairs out of six in the right order": "vda605",
            "a tie": "v9c4e4",
            "worse than guessing": "v41e20"
        }
    ],
    [
        "Two customers with the same label are no pair here. How many pairs have one of each?",
        {
            "five pairs out of six in the right order": "v90d33",
            "a tie": "vdf0d9",
            "worse than guessing": "vda605"
        }
    ],
    [
        "A ranking can be worse than guessing, and the area should say so.",
        {
            "worse than guessing": "v41e20"
        }
    ],
    [
        "Your area is right until two scores are equal. Sorting puts one of them first, but such a pair is worth a half whichever that is.",
        {
            "a tie": "va4650"
        }
    ],
    [
        "Your area is right until two scores are equal. Sorting puts one of them first, but such a pair is worth a half whichever that is.",
        {
            "a tie": "v72180"
        }
    ],
    [
        "The docstring asks you to do without `roc_auc_score` and `roc_curve`. Count the pairs yourself.",
        {
            "five pairs out of six in the right order": "f39df5",
            "a tie": "f39df5",
            "worse than guessing": "f39df5"
        }
    ],
    [
        "Every row labelled 1 must meet every row labelled 0. `zip` gives each just one partner.",
        {
            "five pairs out of six in the right order": "v72180",
            "a tie": "v72180",
            "worse than guessing": "v10bc3"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
