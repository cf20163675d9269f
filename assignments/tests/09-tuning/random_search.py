from brewgrade.checks import review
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
    """1.25, 0, \u22121.25, 2.5, \u22123.75, \u2026, which no sorting leaves in order."""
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


# The cases above are reported together, so that a check reads as one message.
cases = [five_of_six, large_budget, seeded]
del five_of_six, large_budget, seeded

# How each common mistake fails the cases above.
hints = [
    [
        "Your picks are independent of each other, so some of the budget goes on repeats. What does your way of drawing do by default?",
        {
            "five of six combinations": "veea6b",
            "a budget larger than the grid": "veea6b",
            "the picks depend on rng, and on nothing else": "veea6b"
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
            "five of six combinations": "vcdf21",
            "the picks depend on rng, and on nothing else": "vcdf21"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
