"""Judges random draws by their properties, since right answers draw in many different ways."""

from typing import Any

import numpy as np

from brewgrade.checks import Value

SEEDS = (0, 0, 1, 2)


def is_likely(counts: Any, trials: int, p: float) -> bool:
    """Whether each count of successes could come from that many trials with the chance p.

    By Chernoff's bound a fair count fails with a chance below 2·exp(−25) = 3e-11, so one case
    may test thirty counts and still wrongly reject less than once in 10^9 runs.
    """
    share = np.clip(np.asarray(counts) / trials, 1e-12, 1 - 1e-12)
    divergence = share * np.log(share / p) + (1 - share) * np.log((1 - share) / (1 - p))
    return bool((trials * divergence <= 25).all())


def require_seeded(result: Value, *_: Any) -> None:
    """The result holds a table of what was drawn for each of the seeds 0, 0 and 1."""
    first, again, other = (run.array(None, None) for run in result.items(3, "run"))
    same = np.array_equal(first, again)
    result.require(same, "differs between two runs whose generators have the same seed.")
    same = np.array_equal(first, other)
    result.require(not same, "is the same for generators with different seeds.")


def require_each_seeded(result: Value, *_: Any) -> None:
    """The result holds a table for each of `SEEDS`, whose every row must be a random draw."""
    runs = [run.array(None, None) for run in result.items(len(SEEDS), "run")]
    require_seeded(result.named(result.part, runs[:3]))
    for number, draws in enumerate(zip(*runs, strict=False)):
        is_fixed = all(np.array_equal(draws[0], other) for other in draws[1:])
        detail = f"Draw {number} is always {draws[0].astype(int).tolist()}."
        result.require(not is_fixed, "has a draw that is the same whatever the seed.", detail)
