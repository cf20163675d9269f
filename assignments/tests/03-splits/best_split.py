from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller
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
hints = {
    "Your search likes to cut off a lone customer, because a tiny pure side counts as much as a large mixed one. You have already written a gain that weights the sides.": {
        "the six customers of the lesson, in the order they came": "03269971",
        "two features with repeated values, and three classes": "d9eb3565",
        "at least 2 rows on each side, and then at least 4": "a7df715b"
    },
    "A split counts only if the left and the right each keep at least min_samples_leaf rows.": {
        "at least 2 rows on each side, and then at least 4": "9b7f0d4e"
    },
    "\"At least\" includes equality. With the default of 1, one customer may stand alone.": {
        "two features with repeated values, and three classes": "854282a1",
        "at least 2 rows on each side, and then at least 4": "c5322c5c"
    },
    "Apply the threshold that you return to the rows. A value equal to it goes left: is that the split that you scored?": {
        "the six customers of the lesson, in the order they came": "e0f6bcef",
        "two features with repeated values, and three classes": "7c663c06",
        "at least 2 rows on each side, and then at least 4": "a7016520"
    },
    "A later column has a better split. Does your function return before it has seen them all?": {
        "two features with repeated values, and three classes": "65a5cf1e"
    },
    "You find the right split. The third value should say how far the impurity fell, and yours says how much is left.": {
        "two features with repeated values, and three classes": "d7a19a05",
        "at least 2 rows on each side, and then at least 4": "0480f903"
    },
    "You score a cut in the sorted rows that no threshold can make. Rows with the same value always go the same way.": {
        "two features with repeated values, and three classes": "1ecbb8ce"
    },
    "Impurity should be small, but the gain is the fall in impurity. Which way does your comparison point?": {
        "the six customers of the lesson, in the order they came": "b5cd7768",
        "two features with repeated values, and three classes": "65a5cf1e",
        "at least 2 rows on each side, and then at least 4": "b5cd7768"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)  # The test is fine. What follows is about your function.
