import random

import numpy as np
import pandas as pd


def bred(population, scores, grid, rate, rng, slip="", win=max):
    def parent():
        drawn = rng.choice(len(population), 2, replace=slip != "no replacement")
        return population[win(drawn, key=lambda member: scores[member])]

    def mutated(child):
        names = [name for name in grid if rng.random() < rate]
        for name in names[:1] if slip == "one name" else names:
            values = [value for value in grid[name] if slip != "differs" or value != child[name]]
            child[name] = rng.choice(values) if slip == "array" else values[rng.choice(len(values))]
        return child

    best = dict(population[np.argmax(scores)])
    children = [mutated(best) if slip == "mutated best" else best]
    for k in range(len(population) - 1):
        if k == 0 or slip != "one couple":
            mother = parent()
            father = mother if slip == "one parent" else parent()
        child = {name: (mother if rng.random() < 0.5 else father)[name] for name in grid}
        children.append(mutated(child))
    return children


def mistake_choice_of_values(population, scores, grid, mutation_rate, rng):
    """The values pass through an array.

    `rng.choice` turns a list into an array of one type, so 3 beside 0.5 comes back as 3.0. Draw
    a position in the list instead.
    """
    return bred(population, scores, grid, mutation_rate, rng, "array")


def mistake_mutated_best(population, scores, grid, mutation_rate, rng):
    """The best member does not survive unchanged.

    The first place belongs to the best of the old generation, with no breeding and no mutation.
    Otherwise the search could lose what it has found.
    """
    return bred(population, scores, grid, mutation_rate, rng, "mutated best")


def mistake_worse_wins(population, scores, grid, mutation_rate, rng):
    """Tournaments do not favour the better member.

    Your children are no better than the old generation. Does a tournament compare the scores of
    its two members, and keep the higher?
    """
    return bred(population, scores, grid, mutation_rate, rng, win=min)


def mistake_one_parent(population, scores, grid, mutation_rate, rng):
    """A child copies one parent whole.

    A child needs two tournaments, and then a toss of the coin for each name.
    """
    return bred(population, scores, grid, mutation_rate, rng, "one parent")


def mistake_one_couple(population, scores, grid, mutation_rate, rng):
    """One pair of parents breeds the whole generation.

    The rest of the population is lost at a stroke. Where in your function are the tournaments held?
    """
    return bred(population, scores, grid, mutation_rate, rng, "one couple")


def mistake_must_differ(population, scores, grid, mutation_rate, rng):
    """A mutation always changes the value.

    The new value is drawn from the whole list, which includes the present one.
    """
    return bred(population, scores, grid, mutation_rate, rng, "differs")


def mistake_without_replacement(population, scores, grid, mutation_rate, rng):
    """A tournament's two members always differ.

    Then the worst member can never be a parent. The docstring lets a member meet itself.
    """
    return bred(population, scores, grid, mutation_rate, rng, "no replacement")


def right_choice(population, scores, grid, mutation_rate, rng):
    return bred(population, scores, grid, mutation_rate, rng.spawn(1)[0])


def right_seeded_child(population, scores, grid, mutation_rate, rng):
    own, ranked = (
        random.Random(int(rng.integers(2**62))),
        list(zip(scores, population, strict=True)),
    )
    children = [sorted(ranked, key=lambda pair: pair[0])[-1][1]]
    for _ in range(len(population) - 1):
        parents = [max(own.choices(ranked, k=2), key=lambda pair: pair[0])[1] for _ in range(2)]
        children.append({})
        for name in sorted(grid):
            keep = own.random() >= mutation_rate
            children[-1][name] = own.choice([p[name] for p in parents] if keep else grid[name])
    return tuple(children)


def right_by_columns(population, scores, grid, mutation_rate, rng):
    n = len(population)
    first, second = rng.integers(n, size=(2, 2, n))
    parents = np.where(scores[first] > scores[second], first, second)
    children = [{} for _ in range(n)]
    for name, values in grid.items():
        donors = np.where(rng.random(n) < 0.5, *parents)
        fresh, mutates = rng.integers(len(values), size=n), rng.binomial(1, mutation_rate, n)
        for k, child in enumerate(children):
            child[name] = values[fresh[k]] if mutates[k] else population[donors[k]][name]
    return [population[pd.Series(scores).idxmax()], *children[1:]]


EQUIVALENT_MUTANTS = {
    "tournaments = rng.integers(len(population), size=(3, 2))": "A third winner is never used.",
    "parents = [population[a if scores[a] > scores[b] else b] for a, b in tournaments]": (
        "Either member may win a tie."
    ),
    "if rng.random() <= mutation_rate:": "A draw all but never equals the rate.",
}
