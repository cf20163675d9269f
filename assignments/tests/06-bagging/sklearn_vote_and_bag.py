from brewgrade.checks import review
import warnings
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.signatures import require_default_size

OK_FORMAT = False
name = "sklearn_vote_and_bag"
points = 10
call = Caller(name)
PARTS = ("vote_labels", "bag_labels", "oob_accuracy")


@test_case(name="three groups, and one customer like no other")
def groups(sklearn_vote_and_bag):
    # Trees can single out the three customers at 1.5, but a line and seven neighbours cannot.
    X_test = np.array([[-0.7], [0.4], [1.5], [-2.0]])
    X_train, y_train = X_test.repeat([6, 7, 3, 1], axis=0), np.repeat([0, 1, 0, 2], [6, 7, 3, 1])
    with warnings.catch_warnings(action="ignore"):  # Two trees leave some rows with no judge.
        result = call(sklearn_vote_and_bag, X_train, y_train, X_test, 2)
    result.equals(([0, 1, 1, 0], [0, 1, 0, 0], 14 / 17), *PARTS)
    require_default_size(call, sklearn_vote_and_bag, 20)


# The cases above are reported together, so that a check reads as one message.
cases = [groups]
del groups

# How each common mistake fails the cases above.
hints = [
    [
        "Your out-of-bag accuracy is 1, or True. `oob_score` is the switch that you set, and `score` needs data. What scikit-learn learns in `fit` has a name that ends in an underscore.",
        {
            "three groups, and one customer like no other": "vea85c"
        }
    ],
    [
        "You return a label for each row that the models were fitted on. Which rows were you asked about?",
        {
            "three groups, and one customer like no other": "s3aefc"
        }
    ],
    [
        "Check that the vote's labels come first. If they do, count its neighbours: left to itself, `KNeighborsClassifier` asks five.",
        {
            "three groups, and one customer like no other": "vd31b8"
        }
    ],
    [
        "Your three models average their probabilities. In a hard vote, each names one label.",
        {
            "three groups, and one customer like no other": "v6967a"
        }
    ],
    [
        "Your bag has the same size whatever `n_estimators` is.",
        {
            "three groups, and one customer like no other": "v18c3f"
        }
    ],
    [
        "Your labels are right. `score` lets every tree vote on the rows that it was fitted on, whereas the bag works out its out-of-bag score during `fit`.",
        {
            "three groups, and one customer like no other": "v87ec8"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
