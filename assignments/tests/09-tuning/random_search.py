from brewgrade.checks import review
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


# The cases above are reported together, so that a check reads as one message.
cases = [five_of_six, large_budget, seeded]
del five_of_six, large_budget, seeded

# How each common mistake fails the cases above.
hints = [
    [
        "Your picks are independent of each other, so some of the budget goes on repeats. What does your way of drawing do by default?",
        {
            "five of six combinations": "veea6b",
            "a budget larger than the grid": "veea6b"
        }
    ],
    [
        "NumPy cannot draw ten different things out of three. The docstring says what to do then.",
        {
            "a budget larger than the grid": "v95c3a"
        }
    ],
    [
        "Every generator gives you the same combinations. Do you take the start of the grid, or make a generator of your own with a fixed seed?",
        {
            "the picks depend on rng, and on nothing else": "v4096a"
        }
    ],
    [
        "The same seed should repeat the search. `np.random` and `random` have their own streams, which know nothing of the generator that you were given.",
        {
            "the picks depend on rng, and on nothing else": "v8b512"
        }
    ],
    [
        "Return the history of the search as it happened. The caller will find the best.",
        {
            "five of six combinations": "vcdf21"
        }
    ],
    [
        "Every generator gives you the same combinations. Do you take the start of the grid, or make a generator of your own with a fixed seed?",
        {
            "the picks depend on rng, and on nothing else": "v4096a"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
