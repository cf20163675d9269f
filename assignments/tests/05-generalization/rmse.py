from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "rmse"
points = 10
call = Caller(name, forbidden=["sklearn.metrics"])


@test_case(name="misses of 1 and 7")
def two_misses(rmse):
    call(rmse, np.array([3.0, 2.0]), np.array([2.0, 9.0])).equals(5.0)


@test_case(name="one miss of 6 among four predictions")
def one_miss(rmse):
    call(rmse, np.array([1, 2, 3, 10]), np.array([1, 2, 3, 4])).equals(3.0)


@test_case(name="perfect predictions")
def perfect(rmse):
    call(rmse, np.array([1.5, 4.0, 2.0]), np.array([1.5, 4.0, 2.0])).equals(0.0)


# The cases above are reported together, so that a check reads as one message.
cases = [two_misses, one_miss, perfect]
del two_misses, one_miss, perfect

# How each common mistake fails the cases above.
hints = [
    [
        "Your result is in squared dollars. What brings it back to dollars?",
        {
            "misses of 1 and 7": "vd4dc8",
            "one miss of 6 among four predictions": "v6f322"
        }
    ],
    [
        "A root taken before the mean just undoes the square. Read the name from right to left.",
        {
            "misses of 1 and 7": "vfc481",
            "one miss of 6 among four predictions": "vd4b01"
        }
    ],
    [
        "Your error would grow if every customer came twice. A typical miss should not.",
        {
            "misses of 1 and 7": "vcd31b",
            "one miss of 6 among four predictions": "v9884a"
        }
    ],
    [
        "Look at how far the root sign reaches in the formula.",
        {
            "misses of 1 and 7": "vf280b",
            "one miss of 6 among four predictions": "vd4b01"
        }
    ],
    [
        "That measures distance from the mean miss, so a model that is always a dollar too high would look perfect.",
        {
            "misses of 1 and 7": "vfc481",
            "one miss of 6 among four predictions": "vf5bc1"
        }
    ],
    [
        "A power binds more tightly than a division, so `** 1 / 2` halves. Use brackets, or a function.",
        {
            "misses of 1 and 7": "v92339",
            "one miss of 6 among four predictions": "v3b2a0"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
