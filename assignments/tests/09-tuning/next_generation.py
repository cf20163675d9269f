from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "next_generation"
points = 10
call = Caller(name)


def breed(next_generation, population, scores, grid, rate, seeds, repeats):
    rngs = [rng for rng in map(np.random.default_rng, seeds) for _ in range(repeats)]
    return [next_generation(population, scores, grid, rate, rng) for rng in rngs]


def generations(next_generation, grid, members, scores, rate, seeds=(0,), repeats=1):
    """Breed `repeats` times from each seed. A member is a row of positions in the grid's lists."""
    population = [{key: grid[key][at] for key, at in zip(grid, m, strict=True)} for m in members]
    # The order of a dictionary's names means nothing.
    population[2::2] = [dict(reversed(member.items())) for member in population[2::2]]
    shown = f"next_generation(population, scores, grid, {rate}, rng) with {len(members)} members"
    shown += f",\nstarting with {population[:2]}, which score {scores[:2]}"
    arguments = (population, np.array(scores), grid, rate, list(seeds), repeats)
    runs = call.probe(breed, next_generation, *arguments, shown=shown)
    # Written out, 1 differs from 1.0 and from "1".
    places = {key: {repr(value): at for at, value in enumerate(grid[key])} for key in grid}
    top = max(scores)
    best = [list(m) for m, score in zip(members, scores, strict=True) if score == top]
    children = []
    for run in runs.items(len(seeds) * repeats):
        rows = []
        for member in runs.named("", run.data).items(len(members), "member"):
            params = member.data
            if not isinstance(params, dict) or params.keys() != grid.keys():
                member.fail("should be a dictionary with the names of the grid, and no others.")
            rows.append([places[key].get(repr(params[key])) for key in grid])
            if None in rows[-1]:
                runs.fail("has a value that is not in the grid.", f"actual:   {params}")
        runs.require(rows[0] in best, "does not start with the best of the old generation.")
        children += rows[1:]
    return runs, np.array(children)


def near(result, share, wanted, margin, what):
    low = share < wanted
    detail = f"expected: about {wanted:.2f}\nactual:   {share:.2f}"
    result.require(
        abs(share - wanted) <= margin, f"has {what} too {'seldom' if low else 'often'}.", detail
    )


@test_case(name="the best survives, even when every value mutates")
def best_survives(next_generation):
    grid = {"depth": [2, 4, 8], "features": [0.5, 3, 4]}
    members, scores = [(0, 0), (2, 1), (1, 2)], [-1.3, -1.1, -1.2]
    generations(next_generation, grid, members, scores, 1.0, seeds=range(6))


@test_case(name="who the parents are, when nothing mutates")
def parents_only(next_generation):
    grid, members = {"depth": list(range(1, 31))}, [(k,) for k in range(30)]
    result, children = generations(next_generation, grid, members, list(range(30)), 0.0)
    result.require(len(np.unique(children)) > 2, "has the same two parents for all its children.")
    # The better kind loses a tournament only if neither draw is of that kind: one time in four.
    grid = {"depth": [2, 4], "leaf": [1, 5]}
    result, children = generations(
        next_generation, grid, [(0, 0), (1, 1)] * 120, [0.6, 0.7] * 120, 0.0
    )
    near(result, children.mean(), 0.75, 0.175, "the better kind's values")
    result.require((children[:, 0] != children[:, 1]).any(), "never mixes two parents.")


@test_case(name="identical parents, whose children differ only by mutation")
def identical_parents(next_generation):
    grid = {"depth": [2, 4], "features": [3, 7], "leaf": [1, 5]}
    result, children = generations(next_generation, grid, [(0, 0, 0)] * 50, [0.7] * 50, 1.0)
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
            "the best survives, even when every value mutates": "vd3a79"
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
            "who the parents are, when nothing mutates": "v4b84d"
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
