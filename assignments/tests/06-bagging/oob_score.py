from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop.stand_ins import Leans, Says, fitted, numbered

OK_FORMAT = False
name = "oob_score"
points = 10
call = Caller(name)


def member(said, indices):
    return Says(said), np.array(indices)


@test_case(name="accuracy, where every row is out of bag for someone")
def accuracy(oob_score):
    ensemble = [
        member([1, 0, 1, 1], [0, 0, 1, 1]),
        member([1, 1, 1, 0], [2, 2, 3, 3]),
        member([0, 0, 1, 1], [1, 1, 1, 2]),
    ]
    call(oob_score, ensemble, numbered(4), np.array([1, 0, 1, 0]), "classification").equals(0.25)


@test_case(name="accuracy, where one row is in every bag")
def left_out(oob_score):
    ensemble = [member([1, 0, 0], [0, 0, 1]), member([1, 0, 1], [0, 2, 2])]
    call(oob_score, ensemble, numbered(3), np.array([1, 0, 1]), "classification").equals(0.5)


@test_case(name="R\xb2, where one row is in every bag")
def r_squared(oob_score):
    ensemble = [
        member([10.0, 2.0, 4.0], [0, 0, 1]),
        member([10.0, 3.0, 6.0], [0, 2, 2]),
        member([10.0, 3.0, 6.0], [0, 0, 0]),
    ]
    call(oob_score, ensemble, numbered(3), np.array([10.0, 2.0, 6.0]), "regression").equals(0.75)


# The cases above are reported together, so that a check reads as one message.
cases = [accuracy, left_out, r_squared]
del accuracy, left_out, r_squared

# How each common mistake fails the cases above.
hints = [
    [
        "A row that is in every bag has no prediction, and yet it moves your score. Leave it out altogether.",
        {
            "accuracy, where one row is in every bag": "v5ec48",
            "R\xb2, where one row is in every bag": "v54339"
        }
    ],
    [
        "Your accuracy is right, and so are your residuals. But mean(y) in R\xb2 must come from the same rows as everything else in it.",
        {
            "R\xb2, where one row is in every bag": "v5707d"
        }
    ],
    [
        "The mean of the members' scores says how good one member is. Combine their predictions for each row first, and score once.",
        {
            "accuracy, where every row is out of bag for someone": "v5ec48",
            "R\xb2, where one row is in every bag": "v380b7"
        }
    ],
    [
        "Every member has a say on every row, even on those that it was fitted on. What are the indices for?",
        {
            "accuracy, where every row is out of bag for someone": "va4650",
            "accuracy, where one row is in every bag": "v41e20",
            "R\xb2, where one row is in every bag": "ve21ba"
        }
    ],
    [
        "Your judges of a row are the very members that were fitted on it.",
        {
            "accuracy, where every row is out of bag for someone": "v72180",
            "accuracy, where one row is in every bag": "v72180",
            "R\xb2, where one row is in every bag": "v72180"
        }
    ],
    [
        "A row that is in every bag has no prediction, and yet it moves your score. Leave it out altogether.",
        {
            "accuracy, where one row is in every bag": "v5ec48"
        }
    ],
    [
        "Your accuracy is right. In R\xb2, the lower sum is the spread of the true y, and not of the predictions. Check the order of the two.",
        {
            "R\xb2, where one row is in every bag": "v10bc3"
        }
    ],
    [
        "The mean of the members' scores says how good one member is. Combine their predictions for each row first, and score once.",
        {
            "accuracy, where every row is out of bag for someone": "v5ec48",
            "R\xb2, where one row is in every bag": "v55cc6"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
