from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.signatures import require_default_size

OK_FORMAT = False
name = "sklearn_forest"
points = 10
call = Caller(name)
PARTS = ("predictions", "importances")


@test_case(name="card holders tip 6, and the others 2")
def two_groups(sklearn_forest):
    X_train, y_train = np.array([[0.0, 5.0], [1.0, 5.0]] * 12), np.array([2.0, 6.0] * 12)
    X_test = np.array([[1.0, 5.0], [0.0, 5.0], [1.0, 9.0]])
    call(sklearn_forest, X_train, y_train, X_test, 2).equals(([6.0, 2.0, 6.0], [1.0, 0.0]), *PARTS)
    require_default_size(call, sklearn_forest, 20)


@test_case(name="one customer in 24 is too few for a leaf")
def too_few(sklearn_forest):
    X_train, y_train = np.array([[0.0, 5.0]] * 23 + [[1.0, 5.0]]), np.array([2.5] * 23 + [9.5])
    _, importances = call(sklearn_forest, X_train, y_train, X_train[:1], 3).parts(*PARTS)
    importances.equals([0.0, 0.0])


# The cases above are reported together, so that a check reads as one message.
cases = [two_groups, too_few]
del two_groups, too_few

# How each common mistake fails the cases above.
hints = [
    [
        "Like `max_features`, `min_samples_leaf` reads an int as a count and a float as a share.",
        {
            "card holders tip 6, and the others 2": "v76fc4"
        }
    ],
    [
        "Your trees give a single customer a leaf of her own. Which setting limits the size of a leaf?",
        {
            "one customer in 24 is too few for a leaf": "vdd5c8"
        }
    ],
    [
        "You return a tip for each row that the forest was fitted on. Which rows were you asked about?",
        {
            "card holders tip 6, and the others 2": "s496b6"
        }
    ],
    [
        "`min_samples_split` lets a large node cut off a tiny leaf. Another setting limits the leaves.",
        {
            "one customer in 24 is too few for a leaf": "vdd5c8"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
