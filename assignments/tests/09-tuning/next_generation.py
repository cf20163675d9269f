from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Built, Caller, Input, Inputs
from coffeeshop.search_checks import numbered_grid, population

OK_FORMAT = False
name = "next_generation"
points = 10
call = Caller(name)


def children_of(result, members, scores, grid):
    """Check a generation, and return its children as rows of positions in the grid's lists."""
    # Written out, 1 differs from 1.0 and from "1".
    places = {name: {repr(value): at for at, value in enumerate(grid[name])} for name in grid}
    rows = []
    for member in result.items(len(members), "member"):
        params = member.data
        if not isinstance(params, dict) or params.keys() != grid.keys():
            member.fail("should be a dictionary with the names of the grid, and no others.")
        rows.append([places[name].get(repr(params[name])) for name in grid])
        if None in rows[-1]:
            result.fail("has a value that is not in the grid.", f"actual:   {params}")
    first, best = (
        result.items()[0].data,
        [members[at] for at in np.flatnonzero(scores == max(scores))],
    )
    detail = f"expected: {str(best[0])[:200]}\nactual:   {str(first)[:200]}"
    result.require(first in best, "does not start with the best of the old generation.", detail)
    return np.array(rows[1:])


def bred(next_generation, members, scores, grid, rate, seed=0):
    scores = np.array(scores)
    result = call(next_generation, members, scores, grid, rate, np.random.default_rng(seed))
    return result, children_of(result, members, scores, grid)


def near(result, share, wanted, margin, what):
    problem = f"has {what} too {'seldom' if share < wanted else 'often'}."
    detail = f"expected: about {wanted:.2f}\nactual:   {share:.2f}"
    result.require(abs(share - wanted) <= margin, problem, detail)


@test_case(name="the best survives, even when every value mutates")
def best_survives(next_generation):
    grid = {"depth": [2, 4, 8], "features": [0.5, 3, 4]}
    members = [
        {"depth": 2, "features": 0.5},
        {"depth": 8, "features": 3},
        {"depth": 4, "features": 4},
    ]
    for seed in range(4):
        bred(next_generation, members, [-1.3, -1.1, -1.2], grid, 1.0, seed)


@test_case(name="who the parents are, when nothing mutates")
def parents_only(next_generation):
    # The better kind loses a tournament only if neither draw is of that kind: one time in four.
    members, grid = population(2, [0, 1] * 45), numbered_grid(2, 2)
    result, children = bred(next_generation, members, [0.6, 0.7] * 45, grid, 0.0)
    near(result, children.mean(), 0.75, 0.23, "the better kind's values")
    result.require((children[:, 0] != children[:, 1]).any(), "never mixes two parents.")


@test_case(name="identical parents, whose children differ only by mutation")
def identical_parents(next_generation):
    members, grid = population(4, [0] * 26), numbered_grid(4, 2)
    result, children = bred(next_generation, members, [0.7] * 26, grid, 1.0)
    near(result, children.mean(), 0.5, 0.28, "a changed value")
    result.require((children.sum(axis=1) > 1).any(), "never changes two values of one child.")


# The cases above are reported together, so that a check reads as one message.
cases = [best_survives, parents_only, identical_parents]
del best_survives, parents_only, identical_parents

# How each common mistake fails the cases above.
hints = [
    [
        "`rng.choice` turns a list into an array of one type, so 3 beside 0.5 comes back as 3.0. Draw a position in the list instead.",
        {
            "the best survives, even when every value mutates": "vaeb40"
        }
    ],
    [
        "The first place belongs to the best of the old generation, with no breeding and no mutation. Otherwise the search could lose what it has found.",
        {
            "the best survives, even when every value mutates": "vd3a79",
            "identical parents, whose children differ only by mutation": "vd3a79"
        }
    ],
    [
        "Your children are no better than the old generation. Does a tournament compare the scores of its two members, and keep the higher?",
        {
            "who the parents are, when nothing mutates": "vef898"
        }
    ],
    [
        "A child needs two tournaments, and then a toss of the coin for each name.",
        {
            "who the parents are, when nothing mutates": "vb6341"
        }
    ],
    [
        "The rest of the population is lost at a stroke. Where in your function are the tournaments held?",
        {
            "who the parents are, when nothing mutates": "vef898"
        }
    ],
    [
        "The new value is drawn from the whole list, which includes the present one.",
        {
            "identical parents, whose children differ only by mutation": "vb83bc"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
