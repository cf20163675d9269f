from brewgrade.checks import review
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.tree_checks import leaf, split

OK_FORMAT = False
name = "tree_importances"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="the two splits of the lesson")
def two_splits(tree_importances):
    tree = split(0, 7.0, 0.1, split(2, 10.0, 0.5, leaf(1, 3), leaf(0, 3)), leaf(0, 4))
    call(tree_importances, tree, 3).equals([0.25, 0.0, 0.75])


@test_case(name="a feature that is used twice")
def used_twice(tree_importances):
    left = split(0, 2.0, 0.25, leaf(0, 1), leaf(1, 3))
    right = split(1, 9.0, 0.5, leaf(1, 2), leaf(0, 2))
    call(tree_importances, split(1, 5.0, 0.25, left, right), 2).equals([0.2, 0.8])


@test_case(name="a tree that is a single leaf")
def single_leaf(tree_importances):
    call(tree_importances, leaf(1, 5), 2).equals([0.0, 0.0])


# The cases above are reported together, so that a check reads as one message.
cases = [two_splits, used_twice, single_leaf]
del two_splits, used_twice, single_leaf

# How each common mistake fails the cases above.
hints = [
    [
        "A split that sorts out two customers earns as much as one that sorts out two hundred. What does the docstring multiply the gain by?",
        {
            "the two splits of the lesson": "vb7565",
            "a feature that is used twice": "v77cb9"
        }
    ],
    [
        "Importances should add up to 1. One step is missing at the end.",
        {
            "the two splits of the lesson": "ve8389",
            "a feature that is used twice": "v9d700"
        }
    ],
    [
        "A feature can be used at several nodes. Does a later one add to its earnings, or replace them?",
        {
            "a feature that is used twice": "v2f076"
        }
    ],
    [
        "A tree with no gain has a total of 0, and 0 / 0 is NaN. The docstring says what to return.",
        {
            "a tree that is a single leaf": "v55cc6"
        }
    ],
    [
        "What the children earn never reaches your total. If you use recursion, what becomes of the results of the inner calls?",
        {
            "the two splits of the lesson": "v1dbc3",
            "a feature that is used twice": "ve3fb0"
        }
    ],
    [
        "A subtree's shares no longer tell how much it earned. Add up all the earnings, and divide once.",
        {
            "the two splits of the lesson": "v4d450",
            "a feature that is used twice": "v77cb9"
        }
    ],
    [
        "A feature can be used at several nodes. Does a later one add to its earnings, or replace them?",
        {
            "a feature that is used twice": "v2f076"
        }
    ],
    [
        "To Python, 0 is false. Ask whether the node has the key, and not what it holds.",
        {
            "the two splits of the lesson": "vc6df1",
            "a feature that is used twice": "ve3fb0"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
