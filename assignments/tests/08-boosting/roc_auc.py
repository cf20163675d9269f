from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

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
hints = {
    "What would you return if every customer had the same score? That is guessing, which deserves one half.": {
        "a tie": "a4650bad"
    },
    "Giving every customer the same score would earn a perfect 1 from your function. A tie is a third kind of pair.": {
        "a tie": "72180007"
    },
    "A perfect ranking gets 0 from your function. Which label should have the higher score?": {
        "five pairs out of six in the right order": "da605ab9",
        "a tie": "9c4e462c",
        "worse than guessing": "41e20ece"
    },
    "Two customers with the same label are no pair here. How many pairs have one of each?": {
        "five pairs out of six in the right order": "90d335af",
        "a tie": "df0d9a0c",
        "worse than guessing": "da605ab9"
    },
    "A ranking can be worse than guessing, and the area should say so.": {
        "worse than guessing": "41e20ece"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
