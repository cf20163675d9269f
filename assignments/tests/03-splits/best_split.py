from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.split_checks import is_as_good, is_split

OK_FORMAT = False
name = "best_split"
points = 10
call = Caller(name, forbidden=["sklearn.tree", "sklearn.ensemble", "coffeeshop.models"])


@test_case(name="the six customers of the lesson, in the order they came")
def six_customers(best_split):
    X, y = np.array([[6.0], [1.0], [9.0], [4.0], [8.0], [3.0]]), np.array([0, 1, 0, 1, 1, 1])
    is_split(call(best_split, X, y), feature=0, between=(4, 6), gain=2 / 9)


@test_case(name="two features with repeated values, and three classes")
def two_features(best_split):
    X = np.array([[1.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 9.0], [2.0, 7.0]])
    y = np.array([0, 0, 0, 1, 1, 2])
    is_split(call(best_split, X, y), feature=1, between=(7, 9), gain=19 / 90)


@test_case(name="at least 2 rows on each side, and then at least 4")
def leaf_sizes(best_split):
    X, y = np.array([[1.0], [3.0], [4.0], [6.0], [8.0], [9.0]]), np.array([1, 1, 1, 1, 1, 0])
    is_split(call(best_split, X, y, 2), feature=0, between=(6, 8), gain=1 / 9)
    call(best_split, X, y, 4).equals(None)


# The cases above are reported together, so that a check reads as one message.
cases = [six_customers, two_features, leaf_sizes]
del six_customers, two_features, leaf_sizes

# How each common mistake fails the cases above.
hints = [
    [
        "Your search likes to cut off a lone customer, because a tiny pure side counts as much as a large mixed one. You have already written a gain that weights the sides.",
        {
            "the six customers of the lesson, in the order they came": "v03269",
            "two features with repeated values, and three classes": "vd9eb3",
            "at least 2 rows on each side, and then at least 4": "va7df7"
        }
    ],
    [
        "A split counts only if the left and the right each keep at least min_samples_leaf rows.",
        {
            "at least 2 rows on each side, and then at least 4": "v9b7f0"
        }
    ],
    [
        "A split counts only if the left and the right each keep at least min_samples_leaf rows.",
        {
            "at least 2 rows on each side, and then at least 4": "v5ab88"
        }
    ],
    [
        "A split counts only if the left and the right each keep at least min_samples_leaf rows.",
        {
            "at least 2 rows on each side, and then at least 4": "v9b7f0"
        }
    ],
    [
        "When the best split of all leaves too few rows, another split may still be allowed.",
        {
            "at least 2 rows on each side, and then at least 4": "v85428"
        }
    ],
    [
        "With one row, equal values or too large a leaf size, there is nothing to choose from. What does the docstring ask for then?",
        {
            "at least 2 rows on each side, and then at least 4": "v96290"
        }
    ],
    [
        "With one row, equal values or too large a leaf size, there is nothing to choose from. What does the docstring ask for then?",
        {
            "at least 2 rows on each side, and then at least 4": "v95c3a"
        }
    ],
    [
        "\"At least\" includes equality. With the default of 1, one customer may stand alone.",
        {
            "two features with repeated values, and three classes": "v85428",
            "at least 2 rows on each side, and then at least 4": "vc5322"
        }
    ],
    [
        "Apply the threshold that you return to the rows. A value equal to it goes left: is that the split that you scored?",
        {
            "the six customers of the lesson, in the order they came": "ve0f6b",
            "two features with repeated values, and three classes": "v7c663",
            "at least 2 rows on each side, and then at least 4": "va7016"
        }
    ],
    [
        "A later column has a better split. Does your function return before it has seen them all?",
        {
            "two features with repeated values, and three classes": "v65a5c"
        }
    ],
    [
        "You find the right split. The third value should say how far the impurity fell, and yours says how much is left.",
        {
            "two features with repeated values, and three classes": "vd7a19",
            "at least 2 rows on each side, and then at least 4": "v0480f"
        }
    ],
    [
        "You score a cut in the sorted rows that no threshold can make. Rows with the same value always go the same way.",
        {
            "two features with repeated values, and three classes": "v1ecbb"
        }
    ],
    [
        "Impurity should be small, but the gain is the fall in impurity. Which way does your comparison point?",
        {
            "the six customers of the lesson, in the order they came": "vb5cd7",
            "two features with repeated values, and three classes": "v65a5c",
            "at least 2 rows on each side, and then at least 4": "vb5cd7"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
