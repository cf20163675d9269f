from functools import cache
from itertools import pairwise

import numpy as np
from otter.test_files import test_case
from scipy.stats import binom, chi2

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


RISK = 1e-11  # Of each statistical check, that it rejects a right answer.


@cache
def likely(trials, chance):
    return binom.interval(1 - RISK, trials, chance)


@cache
def chi_square_limit(degrees):
    return chi2.isf(RISK, degrees)


def happens(result, events, chance, what):
    low, high = likely(events.size, chance)
    result.require(events.sum() >= low, f"has {what} too seldom.")
    result.require(events.sum() <= high, f"has {what} too often.")


def seeds(count=1):
    return call.rng().integers(2**62, size=count).tolist()


def numbered(names, values):
    return {f"setting{k}": list(range(100 * k, 100 * k + values)) for k in range(names)}


@test_case(name="the best comes first: with ties, with values of any type, and alone", hidden=True)
def elite(next_generation):
    grid = {"leaf": [1, 0.1, 5], "features": ["sqrt", None, 2], "layers": [(8, 4), (2, 2), (1, 3)]}
    members = [(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 0, 0), (2, 2, 2)]
    for scores in ([-5e9, -4e9, -9e9, -3e9, -2e9], [1, 7, 3, 7, 0], [2e-12, 1e-12, 0, 0, 0]):
        generations(next_generation, grid, members, scores, 0.6, seeds(2))
    generations(next_generation, grid, members[:1], [0.3], 1.0, seeds())


@test_case(name="a parent is the better of two draws", hidden=True)
def tournaments(next_generation):
    n = 700
    ranks = call.rng().permutation(n)
    # Only their order counts, however tiny and uneven the gaps between the scores are.
    scores = (-np.geomspace(1e-7, 1e-12, n)[ranks]).tolist()
    result, children = generations(
        next_generation, numbered(1, n), ranks[:, None], scores, 0.0, seeds()
    )
    # The greater of two uniform draws has mean 2/3 and variance 1/18. Allow 6.6 deviations.
    margin = 6.6 / np.sqrt(18 * (n - 1))
    near(result, (children.mean() + 0.5) / n, 2 / 3, margin, "the better kind's values")
    result.require(len(np.unique(children)) > 300, "comes from too few parents.")
    # The score belongs to a place in the population, and not to the first member that is equal.
    members, scores = [[1]] + [[0]] * 50 + [[1]] * 49, [-1] + [0] * 50 + [1] * 49
    result, children = generations(next_generation, numbered(1, 2), members, scores, 0.0, seeds())
    happens(result, children == 0, 0.51**2 - 0.01**2, "the worse kind's values")


@test_case(name="draws are with replacement, even from two members", hidden=True)
def with_replacement(next_generation):
    members = [[1] * 12, [0] * 12]
    result, children = generations(
        next_generation, numbered(12, 2), members, [9, 1], 0.0, seeds(), repeats=56
    )
    kinds = children.sum(axis=1)
    # Both parents are the better member 9 times in 16, and they differ 6 times in 16.
    result.require((kinds == 12).any(), "never has the same member as both parents.")
    result.require(((kinds > 0) & (kinds < 12)).any(), "never mixes two parents.")


def pedigrees(next_generation, names, rate):
    """Breed 20 members, the kth with the kth value of every list, so a value names its parent."""
    members = np.repeat(np.arange(20)[:, None], names, axis=1)
    grid, scores = numbered(names, 20), list(range(20))
    return generations(next_generation, grid, members, scores, rate, seeds())


@test_case(name="each child has its own two parents, who count equally", hidden=True)
def crossover(next_generation):
    names = 160
    result, children = pedigrees(next_generation, names, 0)
    couples = [set(child) for child in children.tolist()]
    parents = np.array([len(couple) for couple in couples])
    siblings = sum(one == other for one, other in pairwise(couples))
    result.require(siblings < 9, "breeds several children from one pair of parents.")
    result.require(parents.max() <= 2, "has a child with values from more than two parents.")
    result.require(np.sum(parents == 2) >= 6, "never mixes two parents.")
    mixed = children[parents == 2]
    sides = mixed == mixed[:, :1]
    result.require(len(np.unique(sides, axis=0)) == len(sides), "mixes two children the same way.")
    happens(result, sides[:, 1:] != sides[:, :-1], 0.5, "a switch of parent between two names")
    imbalance = np.sum((2 * sides.sum(axis=1) - names) ** 2) / names
    result.require(imbalance < chi_square_limit(len(sides)), "favours one of the two parents.")


@test_case(name="each value mutates by itself, at the given rate", hidden=True)
def mutation(next_generation):
    grid, members, scores = numbered(44, 20), [[7] * 44] * 16, [0.5] * 16
    result, children = generations(next_generation, grid, members, scores, 0.5, seeds())
    changed = children != 7
    happens(result, changed, 0.5 * 19 / 20, "a changed value")
    happens(result, children >= 10, 0.5 / 2, "a value from the second half of its list")
    result.require(len(np.unique(changed, axis=0)) == 15, "mutates two children the same way.")
    result.require(changed.any(axis=1).all(), "spares whole children from mutation.")
    result, children = generations(next_generation, grid, members, scores, 0.15, seeds())
    happens(result, children != 7, 0.15 * 19 / 20, "a changed value")
    # Each parent should give about 22 of a child's 80 values, and mutation 2 of every other kind.
    result, children = pedigrees(next_generation, 80, 0.5)
    second_parent = np.array([np.sort(np.bincount(child, minlength=20))[-2] for child in children])
    result.require(np.sum(second_parent >= 11) >= 6, "mutates one parent's values more often.")


@test_case(name="a mutation may draw any value of its list", hidden=True)
def fresh_values(next_generation):
    grid = numbered(12, 3)
    result, children = generations(next_generation, grid, [[1] * 12] * 26, [2] * 26, 1, seeds())
    happens(result, children != 1, 2 / 3, "a changed value")
    for place in (0, 2):
        happens(result, children == place, 1 / 3, "a value from one end of its list")
    result.require((children != 1).any(axis=0).all(), "has a name that never mutates.")


@test_case(name="the same seed gives the same children, and another gives others", hidden=True)
def repeatable(next_generation):
    members, (first, other) = call.rng().integers(9, size=(12, 5)), seeds(2)
    arguments = (numbered(5, 9), members, list(range(12)), 0.4, [first, first, other])
    result, children = generations(next_generation, *arguments)
    one, same, another = np.split(children, 3)
    result.require((one == same).all(), "differs between two generators with the same seed.")
    result.require((one != another).any(), "is the same for any rng.")
