from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from sklearn.dummy import DummyRegressor
from sklearn.tree import DecisionTreeClassifier
from brewgrade.checks import Caller

OK_FORMAT = False
name = "sklearn_grid_search"
points = 10
call = Caller(name)


def tune(sklearn_grid_search, model, *args):
    before = dict(vars(model))
    result = sklearn_grid_search(model, *args)
    return result, vars(model) == before


def finds(sklearn_grid_search, wanted, model, grid, scoring, *data):
    shown = f"sklearn_grid_search({type(model).__name__}(\u2026), {grid}, {scoring!r}, \u2026)"
    outcome = call.probe(tune, sklearn_grid_search, model, grid, scoring, *data, shown=shown)
    result, untouched = outcome.parts("result", "model")
    outcome.named("", result.data).equals(wanted, "best_params", "best_score", "predictions")
    untouched.require(untouched.number(), "was fitted or changed. Leave it as it was.")


@test_case(name="which constant tip is the better guess?", points=1.5)
def constant(sklearn_grid_search):
    # Guessing 4 has an MSE of 2.5, 0 and 6.5 on the three folds. Guessing 2 has 0.5, 4 and 20.5.
    X, tips = np.zeros((6, 1)), np.array([2.0, 3.0, 4.0, 4.0, 6.0, 7.0])
    model, grid = DummyRegressor(strategy="constant"), {"constant": [2, 4]}
    wanted = ({"constant": 4}, -3.0, [4.0, 4.0])
    finds(sklearn_grid_search, wanted, model, grid, "neg_mean_squared_error", X, tips, X[:2])


@test_case(name="early and late customers come back, which takes two questions", points=1.5)
def two_questions(sklearn_grid_search):
    hours, comes_back = np.array([[8.0], [13.0], [18.0]] * 3), np.array([1, 0, 1] * 3)
    # Depths 2 and 3 tie, and scikit-learn takes the earlier.
    model, grid = DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2, 3]}
    wanted, new = ({"max_depth": 2}, 1.0, [0, 1]), np.array([[12.0], [19.0]])
    finds(sklearn_grid_search, wanted, model, grid, "accuracy", hours, comes_back, new)


# The cases above are reported together, so that a check reads as one message.
cases = [constant, two_questions]
del constant, two_questions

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
            "which constant tip is the better guess?": "v1f218",
            "early and late customers come back, which takes two questions": "v1f218"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
