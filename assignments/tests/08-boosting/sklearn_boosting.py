from brewgrade.checks import review
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.data import busy_season
from coffeeshop.signatures import require_default_size

OK_FORMAT = False
name = "sklearn_boosting"
points = 10
call = Caller(name)


def on_the_busy_season(sklearn_boosting):
    """Call it on the last four features, of which 20% is less than one."""
    X, tip, comes_back, _ = busy_season(100)
    return sklearn_boosting(X[:, 3:], comes_back, tip, 70, 3)


@test_case(name="three rounds on four features of the busy season")
def three_rounds(sklearn_boosting):
    result = call.probe(on_the_busy_season, sklearn_boosting)
    result.equals((0.7120536, 1.9716086), "auc", "rmse")
    require_default_size(call, sklearn_boosting, 10)


# The cases above are reported together, so that a check reads as one message.
cases = [three_rounds]
del three_rounds

# How each common mistake fails the cases above.
hints = [
    [
        "`predict` gives only 0 and 1, so most pairs tie. The ROC curve needs to know how sure the model is.",
        {
            "three rounds on four features of the busy season": "v26412"
        }
    ],
    [
        "`predict_proba` has a column for each class, in the order of `classes_`. Yours ranks the customers backwards.",
        {
            "three rounds on four features of the busy season": "v11880"
        }
    ],
    [
        "Your error is in squared dollars.",
        {
            "three rounds on four features of the busy season": "v16258"
        }
    ],
    [
        "AdaBoost uses stumps unless told otherwise. Look up what `GradientBoostingRegressor` uses.",
        {
            "three rounds on four features of the busy season": "vc97e9"
        }
    ],
    [
        "The regressor draws two things at random: rows for each round, and features for each node. Each has its own setting.",
        {
            "three rounds on four features of the busy season": "vc3e22"
        }
    ],
    [
        "The regressor has a setting for the share of the rows that each round draws.",
        {
            "three rounds on four features of the busy season": "v04643"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
