from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop.search_checks import Blank, Scores, same_types

OK_FORMAT = False
name = "grid_search"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection.GridSearchCV"])
X, TIPS = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([1.0, 2.0, 6.0, 9.0])


def what_happened(result, make_model, X, y, grid, evaluate):
    model, best_params, scores = result
    fits = [np.array_equal(rows, X) and np.array_equal(targets, y) for rows, targets in model.fits]
    return scores, best_params, model.params, fits, sorted(evaluate.asked)


def judge(result, _, make_model, X, y, grid, evaluate):
    best = max(evaluate.table, key=lambda row: row[1])[0]
    parts = result.parts("scores", "best_params", "the model's settings", "the model", "evaluate")
    scores, best_params, settings, model, asked = parts
    scores.equals([score for _, score in evaluate.table])
    for params in (best_params, settings):
        params.equals(best)
        same = same_types(params.data, best)
        params.require(same, "holds a value whose type has changed.", f"actual:   {params.data}")
    fits = model.array(None)
    model.require(len(fits), "was never fitted.")
    model.require(len(fits) == 1, "was fitted more than once.")
    model.require(fits.all(), "was not fitted on all of X and y.")
    once = asked.array(None).tolist() == list(range(len(evaluate.table)))
    asked.require(once, "should be called once for each combination.")


def finds(grid_search, grid, table):
    arguments = Blank, X, TIPS, grid, Scores(table)
    judge(call.look(what_happened, grid_search, *arguments), None, *arguments)


@test_case(name="three depths")
def three_depths(grid_search):
    table = [({"depth": 2}, 0.70), ({"depth": 4}, 0.78), ({"depth": 8}, 0.74)]
    finds(grid_search, {"depth": [2, 4, 8]}, table)


@test_case(name="two settings, and negative scores")
def negative(grid_search):
    table = [
        ({"depth": 2, "leaf": 1}, -1.4),
        ({"depth": 2, "leaf": 5}, -1.3),
        ({"depth": 4, "leaf": 1}, -1.1),
        ({"depth": 4, "leaf": 5}, -1.2),
    ]
    finds(grid_search, {"leaf": [1, 5], "depth": [2, 4]}, table)


@test_case(name="a tie")
def tie(grid_search):
    table = [({"leaf": 1}, 0.6), ({"leaf": 5}, 0.8), ({"leaf": 9}, 0.8)]
    finds(grid_search, {"leaf": [1, 5, 9]}, table)


# The cases above are reported together, so that a check reads as one message.
cases = [three_depths, negative, tie]
del three_depths, negative, tie

# How each common mistake fails the cases above.
hints = [
    [
        "`evaluate` only scores a combination. The model that you return should be ready to predict.",
        {
            "three depths": "v99b83",
            "two settings, and negative scores": "v99b83",
            "a tie": "v99b83"
        }
    ],
    [
        "These are scores, not errors. An error has had its sign changed before it reaches you.",
        {
            "three depths": "v1d7c7",
            "two settings, and negative scores": "v1d7c7",
            "a tie": "v81b2f"
        }
    ],
    [
        "Should a combination that only equals the best so far take its place?",
        {
            "a tie": "v0baa2"
        }
    ],
    [
        "Your search works for accuracies. What happens when every score is negative?",
        {
            "two settings, and negative scores": "v1d7c7"
        }
    ],
    [
        "You report the right winner, but your model has the settings that the loop ended on.",
        {
            "three depths": "vedfda",
            "two settings, and negative scores": "v6230b",
            "a tie": "vb1044"
        }
    ],
    [
        "`evaluate` takes a dictionary, but `make_model` takes each setting by name. Look up what `**` does in a call.",
        {
            "three depths": "va2919",
            "two settings, and negative scores": "va2919",
            "a tie": "vec02e"
        }
    ],
    [
        "A try is costly. Keep the scores, and find the winner among them.",
        {
            "three depths": "v666ae",
            "two settings, and negative scores": "v666ae",
            "a tie": "v666ae"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
