from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from sklearn.dummy import DummyClassifier, DummyRegressor
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "sklearn_grid_search"
points = 10
call = Caller(name)


def with_the_model(result, model, *others):
    return result, repr(vars(model))


def judge(outcome, expected, model, *others):
    result, after = outcome.parts("result", "model")
    outcome.named("", result.data).equals(expected[0], "best_params", "best_score", "predictions")
    after.require(after.data == repr(vars(model)), "was fitted or changed. Leave it as it was.")


@test_case(name="which constant tip is the better guess?")
def constant(sklearn_grid_search):
    # Guessing 4 has an MSE of 2.5, 0 and 6.5 on the three folds. Guessing 2 has 0.5, 4 and 20.5.
    X, tips = np.zeros((6, 1)), np.array([2.0, 3.0, 4.0, 4.0, 6.0, 7.0])
    model, grid = DummyRegressor(strategy="constant"), {"constant": [2, 4]}
    arguments = model, grid, "neg_mean_squared_error", X, tips, X[:2]
    outcome = call.look(with_the_model, sklearn_grid_search, *arguments)
    judge(outcome, [({"constant": 4}, -3.0, [4.0, 4.0])], model)


# The cases above are reported together, so that a check reads as one message.
cases = [constant]
del constant

# How each common mistake fails the cases above.
hints = [
    [
        "Unless told otherwise, `GridSearchCV` uses the model's own score, which for a regressor is R\xb2.",
        {
            "which constant tip is the better guess?": "v527f7"
        }
    ],
    [
        "`GridSearchCV` makes five folds unless told otherwise. How many does the docstring ask for?",
        {
            "which constant tip is the better guess?": "v484c0"
        }
    ],
    [
        "Turning it back into an error is right for a report. This function returns the score as scikit-learn gives it.",
        {
            "which constant tip is the better guess?": "vaa3e2"
        }
    ],
    [
        "The search works on copies, and has already refitted the best of them. Let it predict.",
        {
            "which constant tip is the better guess?": "v1f218"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
