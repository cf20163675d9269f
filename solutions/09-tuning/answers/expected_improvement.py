import math
from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy.stats import norm


def improvement(lead, std):
    z = lead / np.maximum(std, 1e-12)
    return lead * norm.cdf(z) + std * norm.pdf(z)


def mistake_divides_by_zero(mean, std, best):
    """No rule for a certain score.

    Where std is 0, z divides by zero, and 0/0 is NaN. Those candidates have a formula of their
    own.
    """
    z = (mean - best) / std
    return (mean - best) * norm.cdf(z) + std * norm.pdf(z)


def mistake_zero_when_certain(mean, std, best):
    """A certain score never improves.

    If you know that a candidate scores 7, and the best so far is 5, what do you expect to gain?
    """
    return np.where(std > 0, improvement(mean - best, std), 0)


def mistake_minimising(mean, std, best):
    """Lower is taken as better.

    Many books give the formula for an error that is to be made small. Here a candidate with a
    higher mean should promise more.
    """
    return improvement(best - mean, std)


def mistake_swapped(mean, std, best):
    """Φ and φ are swapped.

    Capital Φ is a probability, which rises from 0 to 1. Small φ is the bell curve. Which of them
    goes with the lead?
    """
    z = (mean - best) / np.maximum(std, 1e-12)
    return np.where(std > 0, (mean - best) * norm.pdf(z) + std * norm.cdf(z), (mean - best).clip(0))


def mistake_no_root_two(mean, std, best):
    """erf is given z itself.

    Your Φ is right at 0 and too steep around it. Φ(1) should be 0.841.
    """
    z = (mean - best) / np.maximum(std, 1e-12)
    return (mean - best) * norm.cdf(z * np.sqrt(2)) + std * norm.pdf(z)


def mistake_negative_gain(mean, std, best):
    """A certain loss counts against a candidate.

    Trying a poor candidate takes nothing away, since we keep the best so far.
    """
    return np.where(std > 0, improvement(mean - best, std), mean - best)


def mistake_squared_minus(mean, std, best):
    """The density grows with z.

    The minus in φ stands outside the square. Look at your brackets.
    """
    gap = mean - best
    z = gap / np.where(std > 0, std, 1)
    density = np.exp((-z) ** 2 / 2) / np.sqrt(2 * np.pi)
    return np.where(std > 0, gap * norm.cdf(z) + std * density, np.maximum(gap, 0))


def mistake_gap_is_clipped(mean, std, best):
    """A mean below the best is raised to it.

    You are right where the mean beats the best. Only a certain score has its gap cut off at 0.
    """
    gap = np.maximum(mean - best, 0)
    z = gap / np.where(std > 0, std, 1)
    return np.where(std > 0, gap * norm.cdf(z) + std * norm.pdf(z), gap)


def mistake_all_certain(mean, std, best):
    """One certain score makes them all certain.

    You are right until certain and doubtful candidates share an array. Decide for each one
    separately.
    """
    if np.any(std == 0):
        return np.maximum(mean - best, 0.0)
    z = (mean - best) / std
    return (mean - best) * norm.cdf(z) + std * norm.pdf(z)


def right_scipy_with_guard(mean, std, best):
    return improvement(mean - best, std + 1e-9)


def right_loops(mean, std, best):
    gains, bell = [], NormalDist()
    for m, s in zip(mean.tolist(), std.tolist(), strict=True):
        z = (m - best) / s if s else 0
        gains.append(s * (z * bell.cdf(z) + bell.pdf(z)) if s else max(m - best, 0))
    return gains


def right_pandas(mean, std, best):
    lead = pd.Series(mean) - best
    z = lead / std
    chance = z.map(lambda value: math.erfc(-value / 2**0.5) / 2)
    gain = lead * chance + std * np.exp(-z * z / 2) / math.tau**0.5
    return gain.where(std > 0, lead.clip(lower=0))


EQUIVALENT_MUTANTS = {
    "z = lead / np.where(std >= 0, std, 1)": "Where std is 0, z is never used.",
    "z = lead / np.where(std > 0, std, 2)": "Where std is 0, z is never used.",
    "z = lead / np.where(std > 0, std, 0)": "Where std is 0, z is never used.",
}
