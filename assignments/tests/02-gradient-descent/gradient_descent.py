from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "gradient_descent"
points = 10
call = Caller(name)


@test_case(name="one step from a line that misses by 1, 0 and 2")
def one_step(gradient_descent):
    X, y = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]), np.array([2.0, 3.0, 3.0])
    result = call(gradient_descent, X, y, np.array([1.0, 2.0]), 0.1, 1)
    result.equals(([0.8, 1.2], [2.48]), "b", "losses")


@test_case(name="three steps that each halve the miss, from an integer start")
def halving(gradient_descent):
    X, y = np.array([[1.0], [1.0]]), np.array([4.0, 4.0])
    result = call(gradient_descent, X, y, np.array([0]), 0.125, 3)
    result.equals(([3.5], [8.0, 2.0, 0.5]), "b", "losses")


@test_case(name="three steps that each overshoot")
def overshooting(gradient_descent):
    result = call(gradient_descent, np.array([[1.0]]), np.array([1.0]), np.array([2.0]), 1.5, 3)
    result.equals(([-7.0], [4.0, 16.0, 64.0]), "b", "losses")


# The cases above are reported together, so that a check reads as one message.
cases = [one_step, halving, overshooting]
del one_step, halving, overshooting

# How each common mistake fails the cases above.
hints = [
    [
        "Your losses run one step late. The last one should be the loss of the b that you return.",
        {
            "one step from a line that misses by 1, 0 and 2": "v3c5d6",
            "three steps that each halve the miss, from an integer start": "v04a8b",
            "three steps that each overshoot": "vbc9d9"
        }
    ],
    [
        "An operator such as -= writes into the caller's array, and cannot put fractions into one that holds integers. Make a new array.",
        {
            "one step from a line that misses by 1, 0 and 2": "a1ef0f",
            "three steps that each halve the miss, from an integer start": "v3d71c",
            "three steps that each overshoot": "a1ef0f"
        }
    ],
    [
        "The gradient points to where the loss rises fastest. Which way do you want to go?",
        {
            "one step from a line that misses by 1, 0 and 2": "v824ba",
            "three steps that each halve the miss, from an integer start": "va944e",
            "three steps that each overshoot": "vf7105"
        }
    ],
    [
        "There should be one loss for each step. The start is not a step.",
        {
            "one step from a line that misses by 1, 0 and 2": "sf1573",
            "three steps that each halve the miss, from an integer start": "s26af9",
            "three steps that each overshoot": "s26af9"
        }
    ],
    [
        "Your first step is right, and the others repeat it. The slope changes as b moves.",
        {
            "three steps that each halve the miss, from an integer start": "v4c841",
            "three steps that each overshoot": "v7719d"
        }
    ],
    [
        "That descends the mean squared error. Our loss is the sum, so nothing is averaged.",
        {
            "one step from a line that misses by 1, 0 and 2": "v9bf2a",
            "three steps that each halve the miss, from an integer start": "v38bd0"
        }
    ],
    [
        "Count the turns of your loop when n_steps is 1.",
        {
            "one step from a line that misses by 1, 0 and 2": "vaac35",
            "three steps that each halve the miss, from an integer start": "vf3b6c",
            "three steps that each overshoot": "v36cac"
        }
    ],
    [
        "The gradient of the SSE has a factor of 2. You have already written a function for it.",
        {
            "one step from a line that misses by 1, 0 and 2": "v6de39",
            "three steps that each halve the miss, from an integer start": "v38bd0",
            "three steps that each overshoot": "v18629"
        }
    ],
    [
        "Your steps are right, and each loss is too small by a factor of the number of customers.",
        {
            "one step from a line that misses by 1, 0 and 2": "vf336b",
            "three steps that each halve the miss, from an integer start": "vdb0d1"
        }
    ],
    [
        "A copy of an integer array cannot hold fractions either. Check the dtype of what you update.",
        {
            "three steps that each halve the miss, from an integer start": "v3d71c"
        }
    ],
    [
        "A step moves every coefficient at once, all by the gradient at the same point.",
        {
            "one step from a line that misses by 1, 0 and 2": "v388f1"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
