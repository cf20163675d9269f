import math
import random

import numpy as np
import pandas as pd

from reference import parameter_grid


def shuffled(grid, rng):
    candidates = parameter_grid(grid)
    rng.shuffle(candidates)
    return candidates


def scored(picks, evaluate):
    return [(params, evaluate(params)) for params in picks]


def mistake_with_replacement(grid, evaluate, n_iter, rng):
    """A combination can come twice.

    Your picks are independent of each other, so some of the budget goes on repeats. What does
    your way of drawing do by default?
    """
    return scored([shuffled(grid, rng)[0] for _ in parameter_grid(grid)[:n_iter]], evaluate)


def mistake_budget_too_large(grid, evaluate, n_iter, rng):
    """More picks than combinations.

    NumPy cannot draw ten different things out of three. The docstring says what to do then.
    """
    return scored(rng.choice(parameter_grid(grid), n_iter, replace=False), evaluate)


def mistake_not_random(grid, evaluate, n_iter, rng):
    """The picks ignore rng.

    Every generator gives you the same combinations. Do you take the start of the grid, or make a
    generator of your own with a fixed seed?
    """
    return scored(parameter_grid(grid)[:n_iter], evaluate)


def mistake_global_state(grid, evaluate, n_iter, rng):
    """Randomness from elsewhere.

    The same seed should repeat the search. `np.random` and `random` have their own streams,
    which know nothing of the generator that you were given.
    """
    return scored(shuffled(grid, np.random)[:n_iter], evaluate)


def mistake_sorted(grid, evaluate, n_iter, rng):
    """Sorted by score.

    Return the history of the search as it happened. The caller will find the best.
    """
    return sorted(scored(shuffled(grid, rng)[:n_iter], evaluate), key=lambda pair: -pair[1])


def mistake_start_of_the_grid(grid, evaluate, n_iter, rng):
    """The picks ignore rng."""
    picks = parameter_grid(grid)[:n_iter]
    rng.shuffle(picks)
    return scored(picks, evaluate)


def mistake_few_values(grid, evaluate, n_iter, rng):
    """The picks are neighbours in the grid.

    A run of combinations from a random start tries few values of the first setting. Every set of
    combinations should be equally likely.
    """
    candidates = parameter_grid(grid)
    start = rng.integers(len(candidates))
    return scored((candidates[start:] + candidates[:start])[:n_iter], evaluate)


def right_rejection(grid, evaluate, n_iter, rng):
    picks = []
    while len(picks) < min(n_iter, math.prod(map(len, grid.values()))):
        params = {name: values[rng.integers(len(values))] for name, values in grid.items()}
        if params not in picks:
            picks.append(params)
    return [[params, evaluate(params=params)] for params in picks]


def right_pandas_in_grid_order(grid, evaluate, n_iter, rng):
    candidates = pd.Series(parameter_grid(grid))
    if n_iter < len(candidates):
        candidates = candidates.sample(n_iter, random_state=rng).sort_index()
    return scored(candidates, evaluate)


def right_seeded_child(grid, evaluate, n_iter, rng):
    candidates, own = parameter_grid(grid), random.Random(int(rng.integers(2**62)))
    return tuple(scored(own.sample(candidates, min(n_iter, len(candidates))), evaluate))
