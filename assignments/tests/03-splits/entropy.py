from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "entropy"
points = 10
call = Caller(name, forbidden=["scipy.stats.entropy", "sklearn.tree"])


@test_case(name="half come back")
def half(entropy):
    call(entropy, np.array([0, 1, 1, 0])).equals(1.0)


@test_case(name="three drinks")
def three_drinks(entropy):
    call(entropy, np.array([0, 2, 1, 0])).equals(1.5)


@test_case(name="three drinks, labelled 1, 2 and 5")
def other_labels(entropy):
    call(entropy, np.array([2, 5, 1, 2])).equals(1.5)


@test_case(name="everyone comes back")
def pure(entropy):
    call(entropy, np.array([1, 1, 1])).equals(0.0)


# The cases above are reported together, so that a check reads as one message.
cases = [half, three_drinks, other_labels, pure]
del half, three_drinks, other_labels, pure

# How each common mistake fails the cases above.
hints = [
    [
        "A fair coin should come to exactly one bit, and yours comes to 0.693. Which base did you use?",
        {
            "half come back": "v55c7d",
            "three drinks": "v2d279",
            "three drinks, labelled 1, 2 and 5": "v2d279"
        }
    ],
    [
        "The logarithm of a share is never positive, and entropy is never negative.",
        {
            "half come back": "v7b358",
            "three drinks": "v38d19",
            "three drinks, labelled 1, 2 and 5": "v38d19"
        }
    ],
    [
        "A label that does not occur has a share of 0, and 0 \xb7 log(0) is NaN to NumPy. Sum over the labels that are really in y, which may also be negative.",
        {
            "three drinks, labelled 1, 2 and 5": "v55cc6",
            "everyone comes back": "v55cc6"
        }
    ],
    [
        "Entropy is the surprise of an average customer, so a common class must count for more than a rare one.",
        {
            "half come back": "v308a9",
            "three drinks": "vbc06d",
            "three drinks, labelled 1, 2 and 5": "vbc06d"
        }
    ],
    [
        "Your formula is right while the labels are 0 and 1. Try it on paper with three drinks.",
        {
            "three drinks": "vf392b",
            "three drinks, labelled 1, 2 and 5": "vf392b"
        }
    ],
    [
        "Your formula is right while the labels are 0 and 1. Try it on paper with three drinks.",
        {
            "three drinks": "v72180",
            "three drinks, labelled 1, 2 and 5": "v90d33"
        }
    ],
    [
        "Each p is a share of the customers, between 0 and 1. Do your values of p add up to 1?",
        {
            "half come back": "v484a8",
            "three drinks": "v3c346",
            "three drinks, labelled 1, 2 and 5": "v3c346",
            "everyone comes back": "vab7d0"
        }
    ],
    [
        "A fair coin should come to exactly one bit, and yours comes to 0.301. Which base did you use?",
        {
            "half come back": "v051d9",
            "three drinks": "v503f6",
            "three drinks, labelled 1, 2 and 5": "v503f6"
        }
    ],
    [
        "Your values are a little off. Adding something inside the logarithm moves every term, and a label that occurs never has a share of 0.",
        {
            "half come back": "c4e427",
            "three drinks": "ce8a94",
            "three drinks, labelled 1, 2 and 5": "ce8a94",
            "everyone comes back": "va5456"
        }
    ],
    [
        "You take the plain mean of the surprises. A common class should count for more than a rare one.",
        {
            "three drinks": "vc4471",
            "three drinks, labelled 1, 2 and 5": "vc4471"
        }
    ],
    [
        "Your result is the first term of the sum. Is your `return` inside the loop?",
        {
            "half come back": "v90d33",
            "three drinks": "v90d33",
            "three drinks, labelled 1, 2 and 5": "v90d33"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
