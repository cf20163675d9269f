from functools import cache
from itertools import pairwise

import numpy as np
from otter.test_files import test_case
from scipy.stats import binom, chi2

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


RISK = 1e-7  # Of each statistical check, that it rejects a right answer.


@cache
def likely(trials, chance):
    return binom.interval(1 - RISK, trials, chance)


@cache
def chi_square_limit(degrees):
    return chi2.isf(RISK, degrees)


def happens(result, events, chance, what):
    (low, high), count = likely(events.size, chance), events.sum()
    detail = f"expected: about {chance:.2f}\nactual:   {events.mean():.2f}"
    result.require(count >= low, f"has {what} too seldom.", detail)
    result.require(count <= high, f"has {what} too often.", detail)


def is_generation(result, _, members, scores, grid, rate, rng):
    children_of(result, members, scores, grid)


def own(rng):
    return np.random.default_rng(int(rng.integers(100)))


def experiment(rng, check, names, values, kinds, scores, rate):
    """An input on a numbered grid, where `check(result, children, rate)` judges the children."""

    def judge(result, _, members, scores, grid, rate, rng):
        check(result, children_of(result, members, scores, grid), rate)

    members, grid = Built(population, names, kinds), Built(numbered_grid, names, values)
    return Input(members, scores, grid, rate, own(rng)).judged_by(judge)


def pedigrees(rng, check, names, members, rate):
    """Each member is of its own kind, so a value names its parent."""
    return experiment(rng, check, names, 40, range(members), np.arange(members), rate)


def clones(rng, check, names, values, rate):
    return experiment(rng, check, names, values, [1] * 13, np.ones(13), rate)


def has_tournaments(result, children, rate):
    n = len(children) + 1
    # The greater of two uniform draws has mean 2/3 and variance 1/18. Allow 5.4 deviations.
    margin = 5.4 / np.sqrt(18 * (n - 1))
    near(result, (children.mean() + 0.5) / n, 2 / 3, margin, "the better kind's values")
    result.require(len(np.unique(children)) > 0.4 * n, "comes from too few parents.")


def crosses_over(result, children, rate):
    couples = [set(child) for child in children.tolist()]
    parents = np.array([len(couple) for couple in couples])
    siblings = sum(one == other for one, other in pairwise(couples))
    result.require(siblings < 7, "breeds several children from one pair of parents.")
    result.require(parents.max() <= 2, "has a child with values from more than two parents.")
    result.require(np.sum(parents == 2) >= 4, "never mixes two parents.")
    mixed = children[parents == 2]
    sides = mixed == mixed[:, :1]
    result.require(len(np.unique(sides, axis=0)) > len(sides) / 2, "mixes children the same way.")
    happens(result, sides[:, 1:] != sides[:, :-1], 0.5, "a switch of parent between two names")
    imbalance = np.sum((2 * sides.sum(axis=1) - sides.shape[1]) ** 2) / sides.shape[1]
    result.require(imbalance < chi_square_limit(len(sides)), "favours one of the two parents.")


def mutates(result, children, rate):
    changed = children != 1
    happens(result, changed, rate * 19 / 20, "a changed value")
    happens(result, children >= 10, rate / 2, "a value from the second half of its list")
    if rate >= 0.5:
        result.require(len(np.unique(changed, axis=0)) > 6, "mutates children the same way.")
        result.require(changed.any(axis=1).sum() >= 11, "spares whole children from mutation.")


def by_seed(next_generation, members, scores, grid, seeds):
    return [next_generation(members, scores, grid, 0.5, np.random.default_rng(s)) for s in seeds]


def follows_its_seed(result, *others):
    first, again, other = (repr(run.data) for run in result.items(3))
    result.require(first == again, "differs between two generators with the same seed.")
    result.require(first != other, "is the same for any rng.")


def mixed_ranks(n):
    return np.arange(n) * 173 % n


def uneven_scores(n):
    """Only their order counts, however tiny and uneven the gaps between them are."""
    return np.geomspace(-1e-7, -1e-12, n)[mixed_ranks(n)]


def few_members(rng, n):
    grid = {"depth": [2, 4, 8, 16], "leaf": [1, 5, 9, 20]}
    members = [{"depth": grid["depth"][k], "leaf": grid["leaf"][-k]} for k in range(n)]
    return members, (rng.permutation(n) + 5) / 10, grid


inputs = Inputs(call, judge=is_generation)


@inputs.ordinary("the best survives, and tournaments, crossover and mutation keep their chances")
def breeding(rng):
    for n, rate in [(2, 1.0), (3, 1.0), (4, 1.0), (4, 0.5)]:
        yield *few_members(rng, n), rate, own(rng)
    members, grid = Built(population, 4, range(6)), Built(numbered_grid, 4, 9)
    yield Input(members, np.arange(6), grid, [3, 3, 4]).judged_by(follows_its_seed, probe=by_seed)
    yield pedigrees(rng, crosses_over, names=24, members=16, rate=0.0)
    yield clones(rng, mutates, names=20, values=20, rate=0.5)
    yield clones(rng, mutates, names=12, values=20, rate=0.15)
    kinds, scores = Built(mixed_ranks, 400), Built(uneven_scores, 400)
    yield experiment(rng, has_tournaments, 1, 400, kinds, scores, 0.0)


@inputs.edge("tied or extreme scores, and a population of one")
def odd_scores(rng):
    members, _, grid = few_members(rng, 4)
    for scores in ([-5e9, -4e9, -9e9, -3e9], [1, 7, 3, 7], [0, 2e-12, 1e-12, 0]):
        yield members, np.array(scores), grid, 0.5, own(rng)
    yield members[:1], np.array([0.3]), grid, 1.0, own(rng)


@inputs.edge("values of any type")
def any_type(rng):
    grid = {"leaf": [1, 0.1, 5], "features": ["sqrt", None, 2], "layers": [(8, 4), (2, 2), (1, 3)]}
    members = [{name: values[k] for name, values in grid.items()} for k in (0, 1, 2, 0, 2)]
    for rate in (0.0, 1.0):
        yield members, np.arange(5), grid, rate, own(rng)


def goes_by_place(result, children, rate):
    happens(result, children == 0, (31**2 - 1) / 60**2, "the worse kind's values")


def many_first_children(next_generation, members, grid, rng):
    runs = [next_generation(members, np.array([9, 1]), grid, 0.0, rng) for _ in range(42)]
    return [[run[1][name] == members[0][name] for name in grid] for run in runs]


def draws_with_replacement(result, *others):
    from_the_better = result.array(42, 4).sum(axis=1)
    # Both parents are the better member 9 times in 16, and they differ 6 times in 16.
    result.require((from_the_better % 4).any(), "never mixes two parents.")
    happens(result, from_the_better == 4, 9 / 16 + 6 / 16**2, "a copy of the better member")


@inputs.edge("tournaments between two members, and between equal members with different scores")
def odd_tournaments(rng):
    two = Input(population(4, [1, 0]), numbered_grid(4, 2), own(rng))
    yield two.judged_by(draws_with_replacement, probe=many_first_children)
    kinds, scores = [1] + [0] * 30 + [1] * 29, np.repeat([-1, 0, 1], [1, 30, 29])
    yield experiment(rng, goes_by_place, 1, 2, kinds, scores, 0.0)


def draws_any_value(result, children, rate):
    happens(result, children != 1, 2 / 3, "a changed value")
    for place in (0, 2):
        happens(result, children == place, 1 / 3, "a value from one end of its list")


def spares_neither_parent(result, children, rate):
    # Each parent should give about 9 of a child's 36 values, and mutation hardly any other twice.
    second_parent = np.array([np.sort(np.bincount(child, minlength=40))[-2] for child in children])
    result.require(np.sum(second_parent >= 5) >= 2, "mutates one parent's values more often.")


@inputs.edge("a mutation may draw any value of its list, whichever parent gave the old one")
def fresh_values(rng):
    yield clones(rng, draws_any_value, names=10, values=3, rate=1.0)
    yield pedigrees(rng, spares_neither_parent, names=36, members=13, rate=0.5)


@inputs.secret("a larger population")
def larger(rng):
    grid, kinds = numbered_grid(5, 12), rng.permutation(12)
    yield population(5, kinds), rng.normal(size=12), grid, 0.6, own(rng)
