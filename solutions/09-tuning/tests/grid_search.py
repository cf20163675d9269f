import numpy as np
from otter.test_files import test_case

import reference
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


def agrees(grid_search, grid, scores, n=10):
    table = list(zip(reference.parameter_grid(grid), np.array(scores).tolist(), strict=True))
    finds(grid_search, grid, table, table[np.argmax(scores)][0], n)


TREE = {"min_samples_leaf": [10, 1, 5], "max_depth": [6, 2], "max_features": [0.5, 0.2]}


@test_case(name="three settings of a tree, on the busy season", hidden=True)
def tree(grid_search):
    agrees(grid_search, TREE, call.rng().uniform(0.5, 0.9, 12), n=300)


@test_case(name="the best comes first, or last", hidden=True)
def at_the_ends(grid_search):
    agrees(grid_search, TREE, np.linspace(3, -2, 12))
    agrees(grid_search, TREE, np.linspace(-2, 3, 12))


@test_case(name="scores far below zero, and a best score of zero", hidden=True)
def very_negative(grid_search):
    agrees(grid_search, {"k": [3, 1, 2]}, [-5e20, -2e20, -7e20])
    agrees(grid_search, {"k": [3, 1, 2, 4]}, [-3, 0, -1, -8])


@test_case(name="scores that barely differ", hidden=True)
def close_scores(grid_search):
    agrees(grid_search, {"k": [1, 2, 3, 4]}, 0.75 + 1e-11 * np.array([1, 0, 3, 2]))


@test_case(name="several ties, among values that are not sorted", hidden=True)
def ties(grid_search):
    agrees(grid_search, TREE, [1, 2, 2, 1, 2, 0, 2, 2, 1, 0, 2, 1])
    agrees(grid_search, TREE, np.full(12, 0.4))
    # NumPy's default sort puts ties out of order in only some longer lists, so look for one.
    lists = call.rng().integers(4, size=(100, 24)).astype(float)
    reordered = np.argsort(-lists)[:, 0] != lists.argmax(axis=1)
    agrees(grid_search, {"k": list(range(24))}, lists[reordered.argmax()])


@test_case(name="a single combination, and an empty grid", hidden=True)
def nothing_to_choose(grid_search):
    agrees(grid_search, {"depth": [3], "leaf": [7]}, [-0.9])
    agrees(grid_search, {}, [0.2])


@test_case(name="None, text and numbers among the values", hidden=True)
def any_type(grid_search):
    agrees(grid_search, {"features": [2, "sqrt"], "depth": [3, None]}, [0.1, 0.3, 0.2, 0.6])
    agrees(grid_search, {"rate": [0.1, 0.5], "depth": [3, 4]}, [0.1, 0.3, 0.7, 0.6])
    agrees(grid_search, {"features": [1, 0.5, 1.0]}, [0.2, 0.5, 0.8])
