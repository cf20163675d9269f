import math

import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller, Input, Inputs
from coffeeshop.search_checks import InTurn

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


def with_calls(result, grid, evaluate, n_iter, rng):
    return result, evaluate.asked


def judge(outcome, _, grid, evaluate, n_iter, rng):
    tried, asked = outcome.parts("result", "calls")
    result, asked = outcome.named("", tried.data), asked.items()
    count = min(n_iter, math.prod(map(len, grid.values())))
    pairs, picks = result.items(count, "pick"), set()
    result.require(len(asked) == count, "should take one call of evaluate for each pick.")
    for turn, pair in enumerate(pairs, 1):
        params, score = pair.parts("params", "score")
        # Written out, 1 differs from 1.0 and from "1".
        values = tuple(repr(value.data) for value in params.fields(*grid))
        known = all(v in map(repr, grid[name]) for name, v in zip(grid, values, strict=True))
        detail = f"actual:   {params.data}"
        is_from_grid = known and len(params.data) == len(grid)
        result.require(is_from_grid, "has a pick that is not in the grid.", detail)
        result.require(params.data == asked[turn - 1].data, "is not in the order tried.")
        score.equals(InTurn.score(turn))
        result.require(values not in picks, "has the same combination twice.", detail)
        picks.add(values)


def given(grid, n_iter, seed=0):
    return grid, InTurn(), n_iter, np.random.default_rng(int(seed))


def picks(random_search, *arguments):
    judge(call.look(with_calls, random_search, *arguments), None, *arguments)


def by_seed(random_search, grid, seeds):
    """For each seed, the twelve values of k that are tried."""
    runs = [random_search(grid, InTurn(), 12, np.random.default_rng(seed)) for seed in seeds]
    return [[params["k"] for params, score in tried] for tried in runs]


def follows_its_seed(result, *others):
    first, again, other = (run.array(None).tolist() for run in result.items(3))
    result.require(first == again, "differs between two generators with the same seed.")
    result.require(set(first) != set(other), "is the same for any rng.")


@test_case(name="five of six combinations")
def five_of_six(random_search):
    for seed in range(4):
        picks(random_search, *given({"depth": [2, 4, 8], "leaf": [1, 5]}, 5, seed))


@test_case(name="a budget larger than the grid")
def large_budget(random_search):
    picks(random_search, *given({"features": [0.5, 3, 4]}, 10))


@test_case(name="the picks depend on rng, and on nothing else")
def seeded(random_search):
    follows_its_seed(call.probe(by_seed, random_search, {"k": list(range(30))}, [0, 0, 1]))


def many_searches(random_search, grid, n_iter, count, rng):
    """The picks of many searches with one generator, as (a, b)."""
    runs = [random_search(grid, InTurn(), n_iter, rng) for _ in range(count)]
    return np.array([[(params["a"], params["b"]) for params, score in tried] for tried in runs])


# A fair search fails each of the next two less than once in 10^7.
def has_every_set(result, *others):
    found = (result.indices(2, 100, 2, 2) @ [2, 1]).tolist()
    result.require(all(a != b for a, b in found), "has the same combination twice.")
    result.require(len(set(map(frozenset, found))) == 6, "never holds some sets of combinations.")


def favours_nothing(result, *others):
    rows = result.indices(6, 30, 6, 2).reshape(-1, 2)
    detail = f"Values of a that are tried: {np.unique(rows[:, 0])}"
    result.require(len(np.unique(rows, axis=0)) == 12, "never holds some combinations.", detail)
    # The mean positions have standard deviations of 0.094 and 0.028. Allow 5.5 of those.
    result.require(all(abs(rows.mean(axis=0) - [2.5, 0.5]) < [0.52, 0.152]), "favours some values.")


inputs = Inputs(call, judge=judge, look=with_calls)


@inputs.ordinary("small grids, and every set of combinations equally likely")
def small_grids(rng):
    seeds = iter(rng.integers(100, size=12).tolist())
    yield given({"depth": [2, 4, 8, 16]}, 3, next(seeds))
    for n_iter in (5, 7, 8, 8):
        yield given({"leaf": [5, 1, 9], "depth": [2, 4, 8]}, n_iter, next(seeds))
    yield given({"leaf": [5, 1], "depth": [2, 4, 8], "features": [1, 3]}, 10, next(seeds))
    yield Input({"k": list(range(30))}, [3, 3, 4]).judged_by(follows_its_seed, probe=by_seed)
    for a, n_iter, count, is_fair in [(6, 6, 30, favours_nothing), (2, 2, 100, has_every_set)]:
        grid, own_rng = {"a": list(range(a)), "b": [0, 1]}, np.random.default_rng(next(seeds))
        yield Input(grid, n_iter, count, own_rng).judged_by(is_fair, probe=many_searches)


@inputs.edge("a budget that covers the grid exactly, or more")
def whole_grid(rng):
    for n_iter in (4, 5, 1000):
        yield given({"b": [4, 3], "a": [1, 0]}, n_iter)


@inputs.edge("a budget of one or none, a single combination, and an empty grid")
def little_to_choose(rng):
    yield from (given({"depth": [2, 4]}, n_iter) for n_iter in (1, 0))
    yield from (given(grid, 1) for grid in ({"depth": [3], "leaf": [7]}, {}))


@inputs.edge("None, text, tuples and numbers among the values")
def any_type(rng):
    yield given({"features": [2, 0.5, 3]}, 2)
    yield given({"features": ["sqrt", 2, 0.5], "depth": [None, 3], "layers": [(8, 4), (2, 2)]}, 11)


@inputs.secret("three settings of a tree")
def tree(rng):
    grid = {
        "min_samples_leaf": [10, 1, 5, 20],
        "max_depth": [*range(2, 11)],
        "max_features": [1, 2, 3],
    }
    yield given(grid, 101, rng.integers(2**62))
