from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "grid_search"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection.GridSearchCV"])


class Model:
    """Remembers how it was made, and what it was fitted on."""

    def __init__(self, *unnamed, **params):
        self.params, self.fits = params, []

    def fit(self, X, y):
        self.fits.append((np.array(X), np.array(y)))
        return self


def same_types(params, wanted):
    return all(type(params[key]) is type(value) for key, value in wanted.items())


def search(grid_search, X, y, grid, table):
    """Search with an `evaluate` that looks scores up in a table of (params, score)."""
    asked = []

    def evaluate(params):
        equal = [k for k, (known, _) in enumerate(table) if known == params]
        asked.append(max(equal, key=lambda k: same_types(params, table[k][0])))  # As 1 == 1.0.
        return table[asked[-1]][1]

    result = grid_search(Model, X, y, grid, evaluate)
    if result is None:
        return None
    model, best_params, scores = result
    fits = [np.array_equal(rows, X) and np.array_equal(targets, y) for rows, targets in model.fits]
    counts = [asked.count(k) for k in range(len(table))]
    return scores, best_params, model.params, fits, counts


def finds(grid_search, grid, table, best, n=10):
    X, tip, *_ = busy_season(n)
    scores = [score for _, score in table]
    shown = f"grid_search(make_model, X, y, {grid}, evaluate),\nwhere the scores are {scores[:12]}"
    result = call.probe(search, grid_search, X, tip, grid, table, shown=shown)
    parts = result.parts("scores", "best_params", "the model's settings", "the model", "evaluate")
    got_scores, got_best, settings, model, calls = parts
    got_scores.equals(scores)
    for params in (got_best, settings):
        params.equals(best)
        same = same_types(params.data, best)
        params.require(same, "holds a value whose type has changed.", f"actual:   {params.data}")
    fits = model.array(None)
    model.require(len(fits) == 1, f"was fitted {len(fits)} times, not once.")
    model.require(fits.all(), "was not fitted on all of X and y.")
    calls.require((calls.array(None) == 1).all(), "should be called once for each combination.")


@test_case(name="three depths")
def three_depths(grid_search):
    table = [({"depth": 2}, 0.70), ({"depth": 4}, 0.78), ({"depth": 8}, 0.74)]
    finds(grid_search, {"depth": [2, 4, 8]}, table, {"depth": 4})


@test_case(name="two settings, and negative scores")
def negative(grid_search):
    table = [
        ({"depth": 2, "leaf": 1}, -1.4),
        ({"depth": 2, "leaf": 5}, -1.3),
        ({"depth": 4, "leaf": 1}, -1.1),
        ({"depth": 4, "leaf": 5}, -1.2),
    ]
    finds(grid_search, {"leaf": [1, 5], "depth": [2, 4]}, table, {"depth": 4, "leaf": 1})


@test_case(name="a tie")
def tie(grid_search):
    table = [({"leaf": 1}, 0.6), ({"leaf": 5}, 0.8), ({"leaf": 9}, 0.8)]
    finds(grid_search, {"leaf": [1, 5, 9]}, table, {"leaf": 5})


# The cases above are reported together, so that a check reads as one message.
cases = [three_depths, negative, tie]
del three_depths, negative, tie

# How each common mistake fails the cases above.
hints = [
    [
        "`evaluate` only scores a combination. The model that you return should be ready to predict.",
        {
            "three depths": "v9de32",
            "two settings, and negative scores": "v9de32",
            "a tie": "v9de32"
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
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
