from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "gini"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="three come back and one does not")
def three_to_one(gini):
    call(gini, np.array([1, 1, 0, 1])).equals(0.375)


@test_case(name="three drinks, labelled 1, 2 and 5")
def three_drinks(gini):
    call(gini, np.array([2, 5, 1, 2, 2])).equals(0.56)


@test_case(name="everyone comes back, or nobody is there")
def nothing_mixed(gini):
    call(gini, np.array([1, 1, 1])).equals(0.0)
    call(gini, np.array([], dtype=int)).equals(0.0)


# The cases above are reported together, so that a check reads as one message.
cases = [three_to_one, three_drinks, nothing_mixed]
del three_to_one, three_drinks, nothing_mixed

# How each common mistake fails the cases above.
hints = {
    "Your formula is right while the labels are 0 and 1. Try it on paper with three drinks: every label that occurs has a share of its own.": {
        "three drinks, labelled 1, 2 and 5": "c3f0d6b1"
    },
    "The mean of y is a share only when the labels are 0 and 1. Labels are names, not amounts, so count how often each one occurs.": {
        "three drinks, labelled 1, 2 and 5": "beb53777"
    },
    "With no rows there are no shares to subtract from 1. What does the docstring ask for then?": {
        "everyone comes back, or nobody is there": "72180007"
    },
    "You have the chance that two draws match, which is greatest in a pure node. Gini is the chance that they differ.": {
        "three come back and one does not": "d22d6be0",
        "three drinks, labelled 1, 2 and 5": "54694dd8",
        "everyone comes back, or nobody is there": "72180007"
    },
    "Gini lies between 0 and 1, and yours can be negative. Do your values of p add up to 1?": {
        "three come back and one does not": "638cd569",
        "three drinks, labelled 1, 2 and 5": "2ffcd775",
        "everyone comes back, or nobody is there": "672e4b80"
    },
    "Shares always add up to 1, so your result is always 0. Which comes first, the square or the sum?": {
        "three come back and one does not": "10bc3930",
        "three drinks, labelled 1, 2 and 5": "10bc3930"
    },
    "Three classes need not be called 0, 1 and 2. Go through the labels that are really in y.": {
        "three drinks, labelled 1, 2 and 5": "6e03dd7e",
        "everyone comes back, or nobody is there": "72180007"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
