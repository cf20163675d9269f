from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs

OK_FORMAT = False
name = "forest_importances"
points = 10
call = Caller(name)


@test_case(name="two trees with an equal say")
def equal_say(forest_importances):
    gains = np.array([[3.0, 1.0, 0.0], [0.0, 0.5, 0.5]])
    call(forest_importances, gains).equals([0.375, 0.375, 0.25])


@test_case(name="one tree never split")
def one_idle(forest_importances):
    call(forest_importances, np.array([[1.0, 4.0], [0.0, 0.0], [6.0, 4.0]])).equals([0.4, 0.6])


@test_case(name="no tree split")
def all_idle(forest_importances):
    call(forest_importances, np.zeros((2, 3))).equals([0.0, 0.0, 0.0])


# The cases above are reported together, so that a check reads as one message.
cases = [equal_say, one_idle, all_idle]
del equal_say, one_idle, all_idle

# How each common mistake fails the cases above.
hints = [
    [
        "A tree with large gains drowns out the others. Which comes first, dividing or averaging?",
        {
            "two trees with an equal say": "vb0836",
            "one tree never split": "vf362e"
        }
    ],
    [
        "Your importances sum to less than 1. How many trees should you divide by?",
        {
            "one tree never split": "v55a94"
        }
    ],
    [
        "A tree that never split has gains that sum to 0. Set such trees aside before you divide.",
        {
            "one tree never split": "v55cc6",
            "no tree split": "v55cc6"
        }
    ],
    [
        "When every tree is left out, there is nothing to average. The docstring says what to return.",
        {
            "no tree split": "v55cc6"
        }
    ],
    [
        "Your result is the mean gain, in the units of the impurity. Importances should sum to 1.",
        {
            "two trees with an equal say": "v4ce09",
            "one tree never split": "vd1cd8"
        }
    ],
    [
        "Most trees leave some feature unused. Only a row that is all zeros is set aside.",
        {
            "two trees with an equal say": "vc6df1"
        }
    ],
    [
        "Each tree's gains should sum to 1, and a tree is a row. Check your axis.",
        {
            "two trees with an equal say": "vd7939",
            "one tree never split": "vd7b21"
        }
    ],
    [
        "Your importances add up to the number of trees, and not to 1.",
        {
            "two trees with an equal say": "va26aa",
            "one tree never split": "v99bf5"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
