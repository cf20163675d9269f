from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.split_checks import is_as_good, is_split

OK_FORMAT = False
name = "best_regression_split"
points = 10
call = Caller(name, forbidden=["sklearn.tree", "sklearn.ensemble", "coffeeshop.models"])


@test_case(name="the four tips of the lesson, in the order they came")
def four_tips(best_regression_split):
    X, y = np.array([[12.0], [4.0], [20.0], [7.0]]), np.array([6.0, 1.0, 7.0, 2.0])
    is_split(call(best_regression_split, X, y), feature=0, between=(7, 12), gain=6.25)


@test_case(name="two features with repeated values")
def two_features(best_regression_split):
    X = np.array([[1.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 7.0]])
    y = np.array([2.0, 1.0, 6.0, 7.0])
    is_split(call(best_regression_split, X, y), feature=1, between=(7, 9), gain=3.0)


@test_case(name="at least 2 rows on each side, and then at least 3")
def leaf_sizes(best_regression_split):
    X, y = np.array([[1.0], [2.0], [3.0], [4.0], [5.0]]), np.array([1.0, 1.0, 1.0, 1.0, 11.0])
    is_split(call(best_regression_split, X, y, 2), feature=0, between=(3, 4), gain=6.0)
    call(best_regression_split, X, y, 3).equals(None)


# The cases above are reported together, so that a check reads as one message.
cases = [four_tips, two_features, leaf_sizes]
del four_tips, two_features, leaf_sizes

# How each common mistake fails the cases above.
hints = [
    [
        "You score a cut in the sorted rows that no threshold can make. Look at the values on either side of a cut before you allow it.",
        {
            "two features with repeated values": "v35e06"
        }
    ],
    [
        "Adding a dollar to every tip should not change any gain. S adds up the distances from the mean.",
        {
            "the four tips of the lesson, in the order they came": "v5a54b",
            "two features with repeated values": "vec59b",
            "at least 2 rows on each side, and then at least 3": "vffdaa"
        }
    ],
    [
        "Each tip must stay with its customer. Put both in the same order.",
        {
            "the four tips of the lesson, in the order they came": "vce26d",
            "two features with repeated values": "vce26d"
        }
    ],
    [
        "A cut counts only if the left and the right each keep at least min_samples_leaf rows.",
        {
            "at least 2 rows on each side, and then at least 3": "v95b8c"
        }
    ],
    [
        "\"At least\" includes equality. With the default of 1, one customer may stand alone.",
        {
            "two features with repeated values": "v85428",
            "at least 2 rows on each side, and then at least 3": "v85428"
        }
    ],
    [
        "A later column has a better split. Does your function return before it has seen them all?",
        {
            "two features with repeated values": "vce26d"
        }
    ],
    [
        "Your gain is n times too large. The impurity is a mean of squared errors, not their sum.",
        {
            "the four tips of the lesson, in the order they came": "vffb63",
            "two features with repeated values": "v27061",
            "at least 2 rows on each side, and then at least 3": "va9f1c"
        }
    ],
    [
        "Python divides and multiplies from left to right. Are both sizes in your denominator?",
        {
            "the four tips of the lesson, in the order they came": "v5a54b",
            "two features with repeated values": "v32be6",
            "at least 2 rows on each side, and then at least 3": "v4405c"
        }
    ],
    [
        "A value equal to the threshold goes left. Is that the split whose gain you return?",
        {
            "the four tips of the lesson, in the order they came": "v35e06",
            "two features with repeated values": "v17d3f",
            "at least 2 rows on each side, and then at least 3": "vebde0"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
