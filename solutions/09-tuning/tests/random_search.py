import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller

OK_FORMAT = False
name = "random_search"
points = 10
call = Caller(
    name,
    forbidden=[
        "sklearn.model_selection.ParameterSampler",
        "sklearn.model_selection.RandomizedSearchCV",
    ],
)


def score_of(turn):
    """1.25, 0, −1.25, 2.5, −3.75, …, which no sorting leaves in order."""
    return 1.25 * (turn - 2) * (-1) ** turn


def search(random_search, grid, n_iter, seeds):
    """For each seed or generator, the result and the calls of `evaluate`."""
    runs = []
    for seed in seeds:
        asked = []

        def evaluate(params, asked=asked):
            asked.append(dict(params))
            return score_of(len(asked))

        runs.append((random_search(grid, evaluate, n_iter, np.random.default_rng(seed)), asked))
    return runs


def picks(random_search, grid, n_iter, count, seeds=(0,)):
    """Check each run, and return its picks as positions in the grid's lists."""
    shown = f"random_search({grid}, evaluate, {n_iter}, rng)"
    runs = call.probe(search, random_search, grid, n_iter, list(seeds), shown=shown)
    # Written out, 1 differs from 1.0 and from "1".
    written = {key: [repr(value) for value in values] for key, values in grid.items()}
    found = []
    for tried, asked in (run.parts("result", "calls") for run in runs.items(len(seeds))):
        result, asked, rows = runs.named("", tried.data), asked.items(), []
        pairs = result.items(count, "pick")
        result.require(len(asked) == count, "should take one call of evaluate for each pick.")
        for k, pair in enumerate(pairs):
            params, score = pair.parts("params", "score")
            values = {key: repr(v.data) for key, v in zip(grid, params.fields(*grid), strict=True)}
            known = len(params.data) == len(grid) and all(values[n] in written[n] for n in grid)
            result.require(known, "has a pick that is not in the grid.", f"actual:   {params.data}")
            result.require(params.data == asked[k].data, "is not in the order tried.")
            score.equals(score_of(k + 1))
            rows.append(tuple(written[key].index(values[key]) for key in grid))
        result.require(len(set(rows)) == count, "has the same combination twice.")
        found.append(rows)
    return runs, found


@test_case(name="five of six combinations")
def five_of_six(random_search):
    picks(random_search, {"depth": [2, 4, 8], "leaf": [1, 5]}, 5, count=5, seeds=range(5))


@test_case(name="a budget larger than the grid")
def large_budget(random_search):
    picks(random_search, {"features": [0.5, 3, 4]}, 10, count=3)


@test_case(name="the picks depend on rng, and on nothing else")
def seeded(random_search):
    grid = {"depth": [1, 2, 3, 4, 5], "leaf": [1, 2, 3, 4, 5]}
    runs, found = picks(random_search, grid, 6, count=6, seeds=[0, 0, 1, 2])
    runs.require(found[0] == found[1], "differs between two generators with the same seed.")
    runs.require(not set(found[1]) == set(found[2]) == set(found[3]), "is the same for any rng.")


def seeds(count):
    return call.rng().integers(2**62, size=count).tolist()


TREE = {"min_samples_leaf": [10, 1, 5, 20], "max_depth": [6, 2, 3], "max_features": [0.5, 0.2, 1.0]}


@test_case(name="three settings of a tree, with large and small budgets", hidden=True)
def tree(random_search):
    for n_iter in (35, 1, 0):
        picks(random_search, TREE, n_iter, n_iter, seeds(1))


@test_case(name="a budget that covers the grid exactly, or more", hidden=True)
def whole_grid(random_search):
    for n_iter in (8, 9, 1000):
        picks(random_search, {"b": [4, 3], "a": [1, 2, 7, 0]}, n_iter, 8, seeds(1))


@test_case(name="a single combination, and an empty grid", hidden=True)
def nothing_to_choose(random_search):
    picks(random_search, {"depth": [3], "leaf": [7]}, 2, 1)
    picks(random_search, {}, 1, 1)


@test_case(name="None, text, tuples and numbers among the values", hidden=True)
def any_type(random_search):
    grid = {"features": ["sqrt", 2, 0.5], "depth": [None, 3], "layers": [(8, 4), (2, 2)]}
    picks(random_search, grid, 11, 11, seeds(1))


def only_picks(random_search, grid, n_iter, count, seed):
    """The picks of many runs with one generator, as an array, which is quick to send and check."""
    runs = search(random_search, grid, n_iter, [np.random.default_rng(seed)] * count)
    return np.array([[(params["a"], params["b"]) for params, _ in tried] for tried, _ in runs])


@test_case(name="calls that share a generator pick every set of combinations", hidden=True)
def every_set(random_search):
    runs = call.probe(only_picks, random_search, {"a": [0, 1], "b": [0, 1]}, 2, 135, *seeds(1))
    found = (runs.indices(2, 135, 2, 2) @ [2, 1]).tolist()
    runs.require(all(first != second for first, second in found), "has the same combination twice.")
    # A fair search misses one of the six pairs about once in 10^10.
    runs.require(len(set(map(frozenset, found))) == 6, "never holds some sets of combinations.")


@test_case(name="no part of the grid is favoured", hidden=True)
def uniform(random_search):
    grid = {"a": list(range(6)), "b": [0, 1]}
    runs = call.probe(only_picks, random_search, grid, 6, 40, *seeds(1))
    rows = runs.indices(6, 40, 6, 2).reshape(-1, 2)
    runs.require(len(np.unique(rows, axis=0)) == 12, "never holds some combinations.")
    # The mean positions have standard deviations of 0.081 and 0.024. Allow 6.6 of those.
    runs.require((abs(rows.mean(axis=0) - [2.5, 0.5]) < [0.54, 0.16]).all(), "favours some values.")


@test_case(name="the same seed gives the same picks, and another gives others", hidden=True)
def repeatable(random_search):
    first, other = seeds(2)
    runs, found = picks(random_search, TREE, 18, 18, [first, first, other])
    runs.require(found[0] == found[1], "differs between two generators with the same seed.")
    runs.require(set(found[0]) != set(found[2]), "is the same for any rng.")
