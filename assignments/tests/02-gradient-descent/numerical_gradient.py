from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "numerical_gradient"
points = 10
call = Caller(name, forbidden=["scipy.optimize", "scipy.differentiate"])


def sum_of_squares(b):
    return sum(value**2 for value in b)


def cube(b):
    return b[0] ** 3


def product(b):
    return b[0] * b[1]


@test_case(name="a sum of squares")
def squares(numerical_gradient):
    call(numerical_gradient, sum_of_squares, np.array([1.0, -3.0])).equals([2.0, -6.0])


@test_case(name="a cube, with a step of 0.5")
def big_step(numerical_gradient):
    call(numerical_gradient, cube, np.array([2.0]), 0.5).equals([12.25])


@test_case(name="a product, at a point given as integers")
def integers(numerical_gradient):
    call(numerical_gradient, product, np.array([2, 5]), 0.25).equals([5.0, 2.0])


# The cases above are reported together, so that a check reads as one message.
cases = [squares, big_step, integers]
del squares, big_step, integers

# How each common mistake fails the cases above.
hints = [
    [
        "You compare a step forward with b itself. A central difference steps to both sides.",
        {
            "a sum of squares": "c08708",
            "a cube, with a step of 0.5": "ve9ee1"
        }
    ],
    [
        "Your slopes are twice too steep. How far apart are the two points that you compare?",
        {
            "a sum of squares": "v524e4",
            "a cube, with a step of 0.5": "v66857",
            "a product, at a point given as integers": "vcd0c2"
        }
    ],
    [
        "Python divides and multiplies from left to right. Is the whole of 2h in your denominator?",
        {
            "a sum of squares": "v26f3c",
            "a cube, with a step of 0.5": "v37587",
            "a product, at a point given as integers": "va9044"
        }
    ],
    [
        "An array made in the likeness of an integer b holds integers too, so fractions are cut off. Check the dtype of each array that you make.",
        {
            "a product, at a point given as integers": "vcd0c2"
        }
    ],
    [
        "All your slopes are equal. To find the slope along one entry, the others must stay still.",
        {
            "a sum of squares": "vcfbae",
            "a product, at a point given as integers": "v13a84"
        }
    ],
    [
        "Your first slope is right, but later ones are measured at a point that has drifted from b.",
        {
            "a product, at a point given as integers": "vd2975"
        }
    ],
    [
        "Your estimate is the same whatever h is. Use the step that the caller gives.",
        {
            "a cube, with a step of 0.5": "v0982f"
        }
    ],
    [
        "Your first entry is right. For the others, the step should be 0 everywhere but at position j.",
        {
            "a sum of squares": "v192c7",
            "a product, at a point given as integers": "v3b06c"
        }
    ],
    [
        "Your slopes are about half of the right ones. The two points should lie 2h apart, one on each side of b.",
        {
            "a sum of squares": "v4e1c5",
            "a cube, with a step of 0.5": "v41f21",
            "a product, at a point given as integers": "v062fe"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
