"""How the Bayesian and genetic searches choose what to try next.

Both have the signature of `random_search`, and try exactly n_iter different combinations, or all
there are. They work on a grid of positions, in which each name's values are 0, 1, 2, …
"""

from collections.abc import Callable

import numpy as np

from reference.linear import standardize
from reference.tuning import expected_improvement, next_generation, parameter_grid

Point = dict[str, int]
History = list[tuple[Point, float]]

# Each setting spans 0 to 1, and scores this far apart are taken to be fairly alike.
LENGTH_SCALE = 0.4
# The part of the scores' variance that is put down to the luck of the folds.
NOISE = 1e-3
RANDOM_STARTS = 4


def gaussian_process(
    tried: np.ndarray, scores: np.ndarray, untried: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mean and standard deviation to expect at the untried points, for standardized scores."""

    def similarity(points: np.ndarray) -> np.ndarray:
        distances = np.array([np.sum((points - point) ** 2, axis=1) for point in tried])
        return np.exp(-distances / (2 * LENGTH_SCALE**2))

    cross = similarity(untried)
    influence = np.linalg.solve(similarity(tried) + NOISE * np.eye(len(tried)), cross)
    variance = 1 - np.sum(cross * influence, axis=0)
    return scores @ influence, np.sqrt(np.maximum(variance, 0))


def bayesian_search(
    grid: dict[str, list[int]],
    evaluate: Callable[[Point], float],
    n_iter: int,
    rng: np.random.Generator,
) -> History:
    """After a few random tries, always try the point with the greatest expected improvement."""
    candidates = parameter_grid(grid)
    points = np.array([list(point.values()) for point in candidates], dtype=float)
    points /= np.maximum(points.max(axis=0), 1)
    untried = rng.permutation(len(candidates))
    tried: list[int] = []
    scores: list[float] = []
    while len(tried) < n_iter and len(untried):
        choice = 0
        if len(tried) >= RANDOM_STARTS:
            z, _, _ = standardize(np.array(scores))
            mean, std = gaussian_process(points[tried], z, points[untried])
            choice = int(np.argmax(expected_improvement(mean, std, z.max())))
        tried.append(int(untried[choice]))
        untried = np.delete(untried, choice)
        scores.append(evaluate(candidates[tried[-1]]))
    return [(candidates[index], score) for index, score in zip(tried, scores, strict=True)]


def genetic_search(
    grid: dict[str, list[int]],
    evaluate: Callable[[Point], float],
    n_iter: int,
    rng: np.random.Generator,
    population_size: int,
    mutation_rate: float,
) -> History:
    """Breed from a random population. A combination that comes up again is not scored again."""
    candidates = parameter_grid(grid)
    budget = min(n_iter, len(candidates))
    tried: dict[frozenset[tuple[str, int]], tuple[Point, float]] = {}
    shuffled = [candidates[index] for index in rng.permutation(len(candidates))]
    strangers = (point for point in shuffled if frozenset(point.items()) not in tried)
    population = shuffled[:population_size]
    while True:
        keys = [frozenset(point.items()) for point in population]
        if all(key in tried for key in keys):
            # The population has become inbred, so a newcomer joins it.
            population[-1] = next(strangers)
            continue
        for key, point in zip(keys, population, strict=True):
            if key not in tried:
                tried[key] = (point, evaluate(point))
            if len(tried) == budget:
                return list(tried.values())
        scores = np.array([tried[key][1] for key in keys])
        population = next_generation(population, scores, grid, mutation_rate, rng)
