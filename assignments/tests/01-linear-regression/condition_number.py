from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "condition_number"
points = 10
call = Caller(name, forbidden=["numpy.linalg.cond"])


@test_case(name="one direction stretched by 2, and one by 6")
def stretched(condition_number):
    call(condition_number, np.array([[2.0, 0.0], [0.0, 6.0], [0.0, 0.0]])).equals(3.0)


@test_case(name="two columns that point nearly the same way")
def alike(condition_number):
    call(condition_number, np.array([[5.0, 4.0], [4.0, 5.0]])).equals(9.0)


@test_case(name="perpendicular columns of one length")
def perpendicular(condition_number):
    call(condition_number, np.array([[1, 1], [1, -1], [1, 1], [1, -1]])).equals(1.0)


# The cases above are reported together, so that a check reads as one message.
cases = [stretched, alike, perpendicular]
del stretched, alike, perpendicular

# How each common mistake fails the cases above.
hints = [
    [
        "Your result is the square of the right one. The eigenvalues of X\u1d40X are not the singular values of X. How are they related?",
        {
            "one direction stretched by 2, and one by 6": "v6f322",
            "two columns that point nearly the same way": "vc2cdd"
        }
    ],
    [
        "A condition number is never below 1. In which order does svd list the singular values?",
        {
            "one direction stretched by 2, and one by 6": "v5ec48",
            "two columns that point nearly the same way": "v0f85e"
        }
    ],
    [
        "Columns of equal length can still point nearly the same way. The singular values measure the stretch in every direction, not only along the columns.",
        {
            "two columns that point nearly the same way": "v72180"
        }
    ],
    [
        "Only a square matrix has eigenvalues, and they are not its singular values. Which routine gives those for any shape?",
        {
            "one direction stretched by 2, and one by 6": "v552bc",
            "perpendicular columns of one length": "v552bc"
        }
    ],
    [
        "You measure the design matrix. The docstring asks for X as it is.",
        {
            "one direction stretched by 2, and one by 6": "vec480",
            "two columns that point nearly the same way": "vd9b6e",
            "perpendicular columns of one length": "v380b7"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
