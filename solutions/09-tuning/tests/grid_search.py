import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

import reference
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


def given(grid, scores, make_model=Blank):
    table = list(zip(reference.parameter_grid(grid), np.array(scores).tolist(), strict=True))
    return make_model, X, TIPS, grid, Scores(table)


def predictions(result, make_model, X, *others):
    return result[0].predict(X)


def fits_a_stump(result, *others):
    result.named("what the model predicts for X", result.data).equals([1.5, 1.5, 7.5, 7.5])


TWO = {"leaf": [5, 1], "depth": [4, 2]}
TREE = {
    "min_samples_leaf": [10, 1, 5],
    "max_depth": [*range(18, 1, -1)],
    "max_features": [0.5, 0.2],
}
inputs = Inputs(call, judge=judge, look=what_happened)


@inputs.ordinary("small grids, with scores above and below zero")
def small_grids(rng):
    for scores in ([0.6, 0.8], [0.8, 0.6], [-2.0, -1.0], [-1.0, -2.0], [-3.0, -1.0, -2.0]):
        yield given({"depth": [2, 4, 8][: len(scores)]}, scores)
    for lowest in (5, 5, -9, -9):
        yield given(TWO, (lowest + rng.permutation(4)) / 10)
    real = given({"max_depth": [3, 1, 2]}, [0.6, 0.8, 0.7], DecisionTreeRegressor)
    yield Input(*real).judged_by(fits_a_stump, look=predictions)


@inputs.edge("scores far below zero, a best of zero, and scores that barely differ")
def odd_scores(rng):
    yield given({"k": [3, 1, 2]}, [-5e20, -2e20, -7e20])
    yield given({"k": [3, 1, 2]}, [-3, 0, -1])
    yield given({"k": [1, 2, 3, 4]}, 0.75 + 1e-11 * np.array([1, 0, 3, 2]))


@inputs.edge("ties, among values that are not sorted")
def ties(rng):
    yield given({"k": [3, 1]}, [0.5, 0.5])
    yield given(TWO, [1, 2, 2, 2])
    # NumPy's default sort puts ties out of order in only some longer lists, so look for one.
    lists = rng.integers(4, size=(100, 24)).astype(float)
    reordered = np.argsort(-lists)[:, 0] != lists.argmax(axis=1)
    yield given({"k": list(range(24))}, lists[reordered.argmax()])


@inputs.edge("a single combination, and an empty grid")
def nothing_to_choose(rng):
    yield given({"depth": [3], "leaf": [7]}, [0.9])
    yield given({}, [0.2])


@inputs.edge("None, text and numbers among the values")
def any_type(rng):
    yield given({"features": [1, 0.5, 1.0]}, [0.2, 0.5, 0.8])
    yield given({"features": [2, "sqrt"], "depth": [3, None]}, [0.1, 0.3, 0.2, 0.6])
    yield given({"rate": [0.1, 0.5], "depth": [3, 4]}, [0.1, 0.3, 0.7, 0.6])


@inputs.secret("three settings of a tree, on many rows")
def tree(rng):
    grid, evaluate = given(TREE, rng.uniform(0.5, 0.9, 102))[3:]
    yield Blank, rng.normal(size=(120, 3)), rng.normal(size=120), grid, evaluate
