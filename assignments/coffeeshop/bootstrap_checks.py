"""What the checks of bagging and of forests both ask about models fitted on random rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from brewgrade.checks import Value
from coffeeshop.chance import SEEDS, is_likely
from coffeeshop.learners import only_fits


def training_sets(models: list[Value], X: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """The X and y that each opened model saw, if they have the shape of a bootstrap sample."""
    sets = []
    for model, (features, targets, _) in zip(models, only_fits(models), strict=True):
        rows = features.array(None, None)
        model.require(rows.shape[1] == X.shape[1], "was not fitted on every column.")
        detail = f"expected: {len(X)} rows\nactual:   {len(rows)} rows"
        model.require(len(rows) >= len(X), "was fitted on too few rows.", detail)
        model.require(len(rows) == len(X), "was fitted on too many rows.", detail)
        sets.append((rows, targets.array(len(X))))
    return sets


def rows_seen(ensemble: list, *_: Any) -> Any:
    """For models fitted on `numbered` rows, the row numbers that each saw."""
    models = [each[0] if isinstance(each, list | tuple) else each for each in ensemble]
    samples = [model.fits[-1][0][:, 0] for model in models]
    return np.array(samples) if len(set(map(len, samples))) == 1 else samples


def samples_by_seed(fit: Callable, *args: Any) -> list[np.ndarray]:
    """The rows that each model saw, with generators of the seeds 0, 0, 1 and 2."""
    return [np.array(rows_seen(fit(*args, np.random.default_rng(seed)))) for seed in SEEDS]


def samples_of_nine_calls(fit: Callable, *args: Any) -> np.ndarray:
    """The rows that each model saw, with generators of the seeds 0 to 8."""
    return np.vstack([rows_seen(fit(*args, np.random.default_rng(seed))) for seed in range(9)])


def counts_of(result: Value, samples: Any, models: int, n: int) -> np.ndarray:
    """How often each model saw each row, once the plainest faults are ruled out."""
    drawn = result.named("the table of rows that each model saw", samples).indices(n, models, n)
    cells = drawn + n * np.arange(models)[:, np.newaxis]
    counts = np.bincount(cells.ravel(), minlength=models * n).reshape(models, n)
    result.require(counts.max() > 1, "has no sample in which a row is repeated.")
    result.require((counts != counts[0]).any(), "gives every model the same sample.")
    result.require(counts[:, -1].any(), "has no sample that holds the last row.")
    result.require(counts.any(axis=0).all(), "leaves some row out of every sample.")
    return counts


def require_fair(result: Value, samples: Any, y: np.ndarray, models: int) -> None:
    """For 150 samples of 8 rows, fair draws fail less than once in 10^9 runs."""
    n = len(y)
    counts = counts_of(result, samples, models, n)
    totals, draws = counts.sum(axis=0), models * n
    # Rounding a random number to a row slights both ends, which shows best in their sum.
    is_even = is_likely(totals, draws, 1 / n) and is_likely(totals[0] + totals[-1], draws, 2 / n)
    result.require(is_even, "favours some rows over others.", f"times drawn: {totals.tolist()}")
    distinct = (counts > 0).sum(axis=1)
    is_bootstrap = is_likely(distinct.sum(), draws, 1 - (1 - 1 / n) ** n) and np.ptp(distinct)
    result.require(is_bootstrap, "repeats rows more or less often than independent draws do.")
    is_free = np.ptp(totals) and np.ptp(counts @ y)
    result.require(is_free, "shares out the rows or the labels too evenly for independent draws.")
    different = len({sample.tobytes() for sample in counts})
    result.require(different >= 0.7 * models, "gives many models a sample that another has.")


def require_repeats(result: Value, *_: Any) -> None:
    """Judges `rows_seen` for one model on 25 rows, which fair draws fail once in 5·10^9 runs."""
    (sample,) = result.named("the table of rows that each model saw", result.data).indices(
        25, 1, 25
    )
    result.require(len(set(sample)) < 25, "has no sample in which a row is repeated.")


def require_any_sample(result: Value, *_: Any) -> None:
    """Judges `samples_of_nine_calls` for four models, on two rows with different labels.

    Two rows can be drawn in four ways. Fair draws fail less than once in 10^9 runs.
    """
    counts = counts_of(result, result.data, 9 * 4, 2)
    ways = np.sort((result.indices(2, 9 * 4, 2) @ [2, 1]).reshape(9, 4))
    result.require((np.diff(ways) == 0).any(), "never gives two models the same sample.")
    result.require((counts == 1).any(), "has no sample that holds every row.")
