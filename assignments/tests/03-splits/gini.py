from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "gini"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="three come back and one does not")
def three_to_one(gini):
    call(gini, np.array([1, 1, 0, 1])).equals(0.375)


@test_case(name="three drinks")
def three_drinks(gini):
    call(gini, np.array([1, 2, 0, 1, 1])).equals(0.56)


@test_case(name="three drinks, labelled 1, 2 and 5")
def other_labels(gini):
    call(gini, np.array([2, 5, 1, 2])).equals(0.625)


@test_case(name="everyone comes back, or nobody is there")
def nothing_mixed(gini):
    call(gini, np.array([1, 1, 1])).equals(0.0)
    call(gini, np.array([], dtype=int)).equals(0.0)


# The cases above are reported together, so that a check reads as one message.
cases = [three_to_one, three_drinks, other_labels, nothing_mixed]
del three_to_one, three_drinks, other_labels, nothing_mixed

# How each common mistake fails the cases above.
hints = [
    [
        "Your formula is right while the labels are 0 and 1. Try it on paper with three drinks: every label that occurs has a share of its own.",
        {
            "three drinks": "v6e03d",
            "three drinks, labelled 1, 2 and 5": "v12434"
        }
    ],
    [
        "Your formula is right while the labels are 0 and 1. Try it on paper with three drinks: every label that occurs has a share of its own.",
        {
            "three drinks": "v10bc3",
            "three drinks, labelled 1, 2 and 5": "v44f70"
        }
    ],
    [
        "Your formula is right while the labels are 0 and 1. Try it on paper with three drinks: every label that occurs has a share of its own.",
        {
            "three drinks": "vd0190",
            "three drinks, labelled 1, 2 and 5": "vea804"
        }
    ],
    [
        "With no rows there are no shares to subtract from 1. What does the docstring ask for then?",
        {
            "everyone comes back, or nobody is there": "v72180"
        }
    ],
    [
        "You have the chance that two draws match, which is greatest in a pure node. Gini is the chance that they differ.",
        {
            "three come back and one does not": "vd22d6",
            "three drinks": "v54694",
            "three drinks, labelled 1, 2 and 5": "vea804",
            "everyone comes back, or nobody is there": "v72180"
        }
    ],
    [
        "Gini lies between 0 and 1, and yours can be negative. Do your values of p add up to 1?",
        {
            "three come back and one does not": "v638cd",
            "three drinks": "v2ffcd",
            "three drinks, labelled 1, 2 and 5": "vb0b82",
            "everyone comes back, or nobody is there": "v672e4"
        }
    ],
    [
        "Shares always add up to 1, so your result is always 0. Which comes first, the square or the sum?",
        {
            "three come back and one does not": "v10bc3",
            "three drinks": "v10bc3",
            "three drinks, labelled 1, 2 and 5": "v10bc3"
        }
    ],
    [
        "Three classes need not be called 0, 1 and 2. Go through the labels that are really in y.",
        {
            "three drinks, labelled 1, 2 and 5": "v1245c",
            "everyone comes back, or nobody is there": "v72180"
        }
    ],
    [
        "Shares add up to 1, and yours do not. What is each count a share of?",
        {
            "three come back and one does not": "v38d19",
            "three drinks": "vfb02b",
            "three drinks, labelled 1, 2 and 5": "v5ec48",
            "everyone comes back, or nobody is there": "v672e4"
        }
    ],
    [
        "You take each class's squared share from a 1 of its own. Look at your brackets.",
        {
            "three come back and one does not": "v8335a",
            "three drinks": "v97b3c",
            "three drinks, labelled 1, 2 and 5": "v9e57d"
        }
    ],
    [
        "The sum has a term for each distinct label, and not for each customer.",
        {
            "three come back and one does not": "vbffd2",
            "three drinks": "vff94a",
            "three drinks, labelled 1, 2 and 5": "vea804",
            "everyone comes back, or nobody is there": "v3c346"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
