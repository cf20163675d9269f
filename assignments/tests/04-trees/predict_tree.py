from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.tree_checks import leaf, split

OK_FORMAT = False
name = "predict_tree"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


def lesson_tree():
    return split(0, 7.0, 0.1, split(1, 10.0, 0.2, leaf(1), leaf(2)), leaf(0))


@test_case(name="three customers, in the tree of the lesson")
def three_customers(predict_tree):
    X = np.array([[9.0, 8.0], [3.0, 8.0], [3.0, 13.0]])
    call(predict_tree, lesson_tree(), X).equals([0, 1, 2])


@test_case(name="a row on the threshold, and leaves of 4 and 6.5")
def on_threshold(predict_tree):
    X = np.array([[10], [11], [9]])
    call(predict_tree, split(0, 10.0, 1.0, leaf(4), leaf(6.5)), X).equals([4, 6.5, 4])


@test_case(name="a tree that is a single leaf")
def single_leaf(predict_tree):
    call(predict_tree, leaf(3), np.array([[1.0, 2.0], [5.0, 6.0]])).equals([3, 3])


# The cases above are reported together, so that a check reads as one message.
cases = [three_customers, on_threshold, single_leaf]
del three_customers, on_threshold, single_leaf

# How each common mistake fails the cases above.
hints = [
    [
        "The tree was grown with equal values on the left, so it must predict in the same way.",
        {
            "a row on the threshold, and leaves of 4 and 6.5": "v6c033"
        }
    ],
    [
        "Every row gets the first row's prediction. Where does your second row begin its walk?",
        {
            "three customers, in the tree of the lesson": "vc6df1",
            "a row on the threshold, and leaves of 4 and 6.5": "vf1987"
        }
    ],
    [
        "The smaller values belong on the left.",
        {
            "three customers, in the tree of the lesson": "v9e09e",
            "a row on the threshold, and leaves of 4 and 6.5": "v65d95"
        }
    ],
    [
        "An integer array silently drops the cents of a tip. Where does your result get its dtype?",
        {
            "a row on the threshold, and leaves of 4 and 6.5": "ve7835"
        }
    ],
    [
        "Each node has a feature of its own. Look it up again at every step.",
        {
            "three customers, in the tree of the lesson": "vc4f73"
        }
    ],
    [
        "Your predictions are grouped by leaf. Each must go back to the position of its row.",
        {
            "three customers, in the tree of the lesson": "v53470",
            "a row on the threshold, and leaves of 4 and 6.5": "vf086d"
        }
    ],
    [
        "To Python, 0 is false. Ask whether the node has the key, and not what it holds.",
        {
            "three customers, in the tree of the lesson": "v72f4a"
        }
    ],
    [
        "Your function is right until the root is a leaf. Look for a leaf before the first step.",
        {
            "a tree that is a single leaf": "v72f4a"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
