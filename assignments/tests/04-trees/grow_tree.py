from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.tree_checks import is_tree, leaf, split

OK_FORMAT = False
name = "grow_tree"
points = 10
call = Caller(name, forbidden=["sklearn.tree", "sklearn.ensemble"])


def in_half(X, y, min_samples_leaf=1):
    """A find_split for paper: it halves the rows along feature 0, and always claims to gain 0.5."""
    half = len(y) // 2
    if half < min_samples_leaf:
        return None
    return 0, float(np.sort(np.asarray(X)[:, 0])[half - 1]), 0.5


@test_case(name="four tips, halved until the leaves are pure")
def until_pure(grow_tree):
    X, y = np.array([[3.0], [1.0], [4.0], [2.0]]), np.array([4.0, 1.0, 6.0, 1.0])
    right = split(0, 3.0, 0.5, leaf(4.0, 1), leaf(6.0, 1))
    is_tree(call(grow_tree, X, y, in_half, np.mean), split(0, 2.0, 0.5, leaf(1.0, 2), right))


@test_case(name="a depth of at most 1, and then of 0")
def depth_limit(grow_tree):
    X, y = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([1.0, 2.0, 4.0, 6.0])
    stump = split(0, 2.0, 0.5, leaf(1.5, 2), leaf(5.0, 2))
    is_tree(call(grow_tree, X, y, in_half, np.mean, 1), stump)
    is_tree(call(grow_tree, X, y, in_half, np.mean, 0), leaf(3.25, 4))


@test_case(name="leaves of at least 2 rows, which predict their largest y")
def leaf_size(grow_tree):
    X, y = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([2, 1, 4, 7])
    stump = split(0, 2.0, 0.5, leaf(2, 2), leaf(7, 2))
    is_tree(call(grow_tree, X, y, in_half, np.max, None, 2), stump)


# The cases above are reported together, so that a check reads as one message.
cases = [until_pure, depth_limit, leaf_size]
del until_pure, depth_limit, leaf_size

# How each common mistake fails the cases above.
hints = [
    [
        "A child lies one split below its parent, so it has one split fewer to spend. Follow max_depth=1 through your code on paper: both children must be leaves.",
        {
            "a depth of at most 1, and then of 0": "vf9dd9"
        }
    ],
    [
        "Nodes below the root are split as if min_samples_leaf were 1. Check what you pass to the children, and to find_split.",
        {
            "leaves of at least 2 rows, which predict their largest y": "vf9dd9"
        }
    ],
    [
        "To Python's `if`, both 0 and None are false. Here they mean opposite things.",
        {
            "a depth of at most 1, and then of 0": "v2abb2"
        }
    ],
    [
        "find_split may offer a split even when every y is the same. The docstring has three reasons to stop.",
        {
            "four tips, halved until the leaves are pure": "vf9dd9"
        }
    ],
    [
        "Depth counts splits, not levels of nodes. The root is at depth 0, so max_depth=1 allows one split.",
        {
            "a depth of at most 1, and then of 0": "vcc00e"
        }
    ],
    [
        "The threshold may equal a row's value, and that row belongs on the left. Otherwise a side can even end up empty.",
        {
            "four tips, halved until the leaves are pure": "v201e0",
            "a depth of at most 1, and then of 0": "vaa006",
            "leaves of at least 2 rows, which predict their largest y": "vaa006"
        }
    ],
    [
        "The caller decides what a leaf predicts. Use the function that arrives as an argument.",
        {
            "leaves of at least 2 rows, which predict their largest y": "vbed40"
        }
    ],
    [
        "Your leaves hold their commonest value, whatever `leaf_value` is. Call the function that you were given.",
        {
            "a depth of at most 1, and then of 0": "va62e2",
            "leaves of at least 2 rows, which predict their largest y": "va62e2"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
