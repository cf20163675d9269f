from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "information_gain"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


def spread(y):
    """An impurity that is easy on paper: the largest value minus the smallest."""
    return float(np.max(y) - np.min(y)) if len(y) else 0.0


@test_case(name="three left and one right, with largest minus smallest as the impurity")
def three_and_one(information_gain):
    y, goes_left = np.array([1, 2, 3, 9]), np.array([True, True, True, False])
    call(information_gain, y, goes_left, spread).equals(6.5)


@test_case(name="two left and three right, in no order")
def two_and_three(information_gain):
    y, goes_left = np.array([7, 1, 11, 3, 6]), np.array([False, True, False, True, False])
    call(information_gain, y, goes_left, spread).equals(6.2)


@test_case(name="everyone goes left")
def all_left(information_gain):
    call(information_gain, np.array([2, 5]), np.array([True, True]), spread).equals(0.0)


# The cases above are reported together, so that a check reads as one message.
cases = [three_and_one, two_and_three, all_left]
del three_and_one, two_and_three, all_left

# How each common mistake fails the cases above.
hints = [
    [
        "A side with one customer should not count as much as a side with a hundred. Weight each by its share of the rows.",
        {
            "three left and one right, with largest minus smallest as the impurity": "v066d6",
            "two left and three right, in no order": "v3999e",
            "everyone goes left": "vd4b01"
        }
    ],
    [
        "You subtract both impurities in full. What is left after a split is an average over the customers, so its two weights add up to 1.",
        {
            "three left and one right, with largest minus smallest as the impurity": "v9884a",
            "two left and three right, in no order": "v7a3e9"
        }
    ],
    [
        "The caller chooses the impurity. Use the function that arrives as an argument.",
        {
            "three left and one right, with largest minus smallest as the impurity": "v2eea6",
            "two left and three right, in no order": "v33795"
        }
    ],
    [
        "You return the impurity after the split. The gain compares it with the impurity before.",
        {
            "three left and one right, with largest minus smallest as the impurity": "vd4b01",
            "two left and three right, in no order": "ve0611",
            "everyone goes left": "v7a3e9"
        }
    ],
    [
        "Each side's impurity is multiplied by the other side's share of the rows.",
        {
            "three left and one right, with largest minus smallest as the impurity": "v4849f",
            "two left and three right, in no order": "v5c1e2",
            "everyone goes left": "v7a3e9"
        }
    ],
    [
        "Each weight is a share of the rows, so the two add up to 1. Yours add up to n.",
        {
            "three left and one right, with largest minus smallest as the impurity": "v308a9",
            "two left and three right, in no order": "v638cd",
            "everyone goes left": "v76806"
        }
    ],
    [
        "Both sides are taken away from the parent's impurity. Check your brackets.",
        {
            "two left and three right, in no order": "vdb8bb"
        }
    ],
    [
        "Your result is the parent's impurity minus the left side's. Each side counts by its share of the rows. Note that `len(goes_left)` counts the False entries too.",
        {
            "three left and one right, with largest minus smallest as the impurity": "v9884a",
            "two left and three right, in no order": "vd32cd"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
