from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "expected_improvement"
points = 10
call = Caller(name)


@test_case(name="level with the best, and uncertain")
def level(expected_improvement):
    result = call(expected_improvement, np.array([5.0, 5.0]), np.array([1.0, 2.0]), 5.0)
    result.equals([0.3989423, 0.7978846])


@test_case(name="one standard deviation ahead, and one behind")
def ahead_and_behind(expected_improvement):
    result = call(expected_improvement, np.array([7.0, 3.0]), np.array([2.0, 2.0]), 5.0)
    result.equals([2.1666309, 0.1666309])


@test_case(name="scores that are certain")
def certain(expected_improvement):
    result = call(expected_improvement, np.array([7.0, 5.0, 4.0]), np.zeros(3), 5.0)
    result.equals([2.0, 0.0, 0.0])


# The cases above are reported together, so that a check reads as one message.
cases = [level, ahead_and_behind, certain]
del level, ahead_and_behind, certain

# How each common mistake fails the cases above.
hints = [
    [
        "Where std is 0, z divides by zero, and 0/0 is NaN. Those candidates have a formula of their own.",
        {
            "scores that are certain": "v55cc6"
        }
    ],
    [
        "If you know that a candidate scores 7, and the best so far is 5, what do you expect to gain?",
        {
            "scores that are certain": "vc6df1"
        }
    ],
    [
        "Many books give the formula for an error that is to be made small. Here a candidate with a higher mean should promise more.",
        {
            "one standard deviation ahead, and one behind": "v681cc",
            "scores that are certain": "v9e731"
        }
    ],
    [
        "Capital \u03a6 is a probability, which rises from 0 to 1. Small \u03c6 is the bell curve. Which of them goes with the lead?",
        {
            "level with the best, and uncertain": "v0f5df",
            "one standard deviation ahead, and one behind": "v84db8"
        }
    ],
    [
        "Your \u03a6 is right at 0 and too steep around it. \u03a6(1) should be 0.841.",
        {
            "one standard deviation ahead, and one behind": "v047af"
        }
    ],
    [
        "Trying a poor candidate takes nothing away, since we keep the best so far.",
        {
            "scores that are certain": "vbe279"
        }
    ],
    [
        "The minus in \u03c6 stands outside the square. Look at your brackets.",
        {
            "one standard deviation ahead, and one behind": "vf15f4"
        }
    ],
    [
        "You are right where the mean beats the best. Only a certain score has its gap cut off at 0.",
        {
            "one standard deviation ahead, and one behind": "vce867"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
