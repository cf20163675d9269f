"""Exercises of assignment 09: four ways to search for good hyperparameters."""

from collections.abc import Callable
from typing import Any

import numpy as np


def parameter_grid(grid: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """List every combination of the values in grid, which maps each name to a list of values.

    Take the names as sorted(grid) does, and each name's values in the order given. The last name
    changes fastest, so {"b": [1, 2], "a": [9, 8]} gives (a, b) = (9, 1), (9, 2), (8, 1), (8, 2).
    Values may be of any type, and must come through unchanged: 1 is not 1.0, nor "1".

    Return a list of dicts, each from every name to one value. An empty grid gives [{}], and a
    name with no values gives [].
    """
    from itertools import product

    names = sorted(grid)
    combinations = product(*(grid[name] for name in names))
    return [dict(zip(names, values, strict=True)) for values in combinations]


def grid_search(
    make_model: Callable[..., Any],
    X: np.ndarray,
    y: np.ndarray,
    grid: dict[str, list[Any]],
    evaluate: Callable[[dict[str, Any]], float],
) -> tuple[Any, dict[str, Any], np.ndarray]:
    """Try every combination in the grid, then refit the best on all the data.

    Call evaluate(params) once for each dict of `parameter_grid(grid)`. It gives a cross-validated
    score, which may be negative, and higher is better. On a tie, the earliest combination wins.
    Then fit a new make_model(**best_params) on all of X and y with model.fit(X, y), which returns
    the model.

    Return (model, best_params, scores), with the scores in the order of `parameter_grid`.
    """
    candidates = parameter_grid(grid)
    scores = np.array([evaluate(params) for params in candidates])
    best_params = candidates[np.argmax(scores)]
    return make_model(**best_params).fit(X, y), best_params, scores


def random_search(
    grid: dict[str, list[Any]],
    evaluate: Callable[[dict[str, Any]], float],
    n_iter: int,
    rng: np.random.Generator,
) -> list[tuple[dict[str, Any], float]]:
    """Try n_iter different combinations from the grid, picked at random.

    Pick from the dicts of `parameter_grid(grid)`, so that every set of n_iter of them is equally
    likely, and none is picked twice. If there are fewer than n_iter, try them all. Call
    evaluate(params) once for each pick, and for nothing else, to get its score. All randomness
    comes from the Generator rng, and a second call with it picks afresh.

    Return a list of (params, score) in the order tried, which may be any order.
    """
    candidates = parameter_grid(grid)
    picks = rng.permutation(len(candidates))[:n_iter]
    return [(candidates[pick], evaluate(candidates[pick])) for pick in picks]


def expected_improvement(mean: np.ndarray, std: np.ndarray, best: float) -> np.ndarray:
    """Work out by how much each untried candidate can be expected to beat the best score so far.

    mean and std have shape (n,): we believe that each candidate's score is normal, with that mean
    and standard deviation. Higher scores are better. With z = (mean − best) / std,

        EI = (mean − best) · Φ(z) + std · φ(z)

    where φ(z) = exp(−z²/2) / √(2π) and Φ(z) = (1 + erf(z/√2)) / 2. `math.erf` takes one number at
    a time. Where std is 0 the score is certain, and EI = max(mean − best, 0).

    Return EI, of shape (n,). Keep its fractions, even if mean and std hold integers.
    """
    from math import erf

    lead = mean - best
    z = lead / np.where(std > 0, std, 1)
    density = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    chance = np.array([(1 + erf(value / np.sqrt(2))) / 2 for value in z])
    return np.where(std > 0, lead * chance + std * density, np.maximum(lead, 0))


def next_generation(
    population: list[dict[str, Any]],
    scores: np.ndarray,
    grid: dict[str, list[Any]],
    mutation_rate: float,
    rng: np.random.Generator,
) -> list[dict[str, Any]]:
    """Breed one generation of a genetic search.

    population is a list of dicts, each with one value for every name in grid, and must be left as
    it was. scores has a score for each of them, and higher is better. The first member of the new
    generation equals the best of the old (any of them, on a tie). Breed each of the others anew:

    1. Pick two parents, each by its own tournament: draw two members uniformly with replacement,
       and keep the one with the higher score (either, on a tie).
    2. For each name separately, take the value of one parent or the other, with equal chance.
    3. For each name separately, with probability mutation_rate, replace that value by a uniform
       draw from grid[name], which may happen to be the same value.

    Values may be of any type, and must come through unchanged. All randomness comes from the
    Generator rng, and a second call with it breeds afresh.

    Return a list of dicts, as long as population.
    """
    children = [dict(population[np.argmax(scores)])]
    while len(children) < len(population):
        tournaments = rng.integers(len(population), size=(2, 2))
        parents = [population[a if scores[a] >= scores[b] else b] for a, b in tournaments]
        child = {name: parents[rng.integers(2)][name] for name in grid}
        for name, values in grid.items():
            if rng.random() < mutation_rate:
                child[name] = values[rng.integers(len(values))]
        children.append(child)
    return children
