"""What the checks of bagging and of forests both ask about models fitted on random rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from brewgrade.checks import Value
from coffeeshop.stand_ins import Recorder


def opened(result: Any) -> Any:
    """A result with each `Recorder` replaced by what it remembers, so that a test can read it."""
    numbers: dict[int, int] = {}  # Unlike addresses, these are the same in every run.

    def convert(item: Any) -> Any:
        if isinstance(item, Recorder):
            return {"id": numbers.setdefault(id(item), len(numbers)), **vars(item)}
        return [convert(each) for each in item] if isinstance(item, list | tuple) else item

    return convert(result)


def training_sets(models: list[Value], X: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """The X and y that each opened model saw, if all are separate models that were fitted once."""
    seen: set[float] = set()
    sets = []
    for model in models:
        is_model = isinstance(model.data, dict) and "fits" in model.data
        model.require(is_model, "should be a model made by the function that was handed in.")
        identity, fits = model.fields("id", "fits")
        model.require(identity.number() not in seen, "is the same object as an earlier model.")
        seen.add(identity.number())
        sets.append(fits.items())
    for model, calls in zip(models, sets, strict=True):
        model.require(calls, "was never fitted.")
        model.require(len(calls) == 1, "was fitted more than once.")
    return [_arrays(model, calls[0], X) for model, calls in zip(models, sets, strict=True)]


def _arrays(model: Value, fit: Value, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    features, targets = fit.parts("X", "y")
    rows = model.named(f"the X given to {model.part}", features.data).array(None, None)
    model.require(rows.shape[1] == X.shape[1], "was not fitted on every column.")
    detail = f"expected: {len(X)} rows\nactual:   {len(rows)} rows"
    model.require(len(rows) >= len(X), "was fitted on too few rows.", detail)
    model.require(len(rows) == len(X), "was fitted on too many rows.", detail)
    return rows, model.named(f"the y given to {model.part}", targets.data).array(len(X))


def rows_seen(models: list[Recorder]) -> np.ndarray:
    """For models fitted on `numbered` rows, the row numbers that each saw."""
    return np.array([model.fits[-1][0][:, 0] for model in models])


def _counts(samples: Value, models: int, n: int) -> np.ndarray:
    """How often each model saw each row, once the plainest faults are ruled out."""
    rows = samples.named("the table of rows that each model saw", samples.data)
    drawn = rows.indices(n, models, n)
    cells = drawn + n * np.arange(models)[:, np.newaxis]
    counts = np.bincount(cells.ravel(), minlength=models * n).reshape(models, n)
    samples.require(counts.max() > 1, "has no sample in which a row is repeated.")
    samples.require((counts != counts[0]).any(), "gives every model the same sample.")
    samples.require(counts[:, -1].any(), "has no sample that holds the last row.")
    samples.require(counts.any(axis=0).all(), "leaves some row out of every sample.")
    return counts


# Each check below takes `draw(models, n)`, which gives the `rows_seen` of an ensemble. Fair draws
# fail one of them less than once in 10^10 runs.
Draw = Callable[[int, int], Value]


def require_replacement(draw: Draw) -> None:
    _counts(draw(40, 4), 40, 4)


def require_fair_on_many_rows(draw: Draw) -> None:
    samples = draw(200, 200)
    counts = _counts(samples, 200, 200)
    distinct, totals = (counts > 0).sum(axis=1).mean(), counts.sum(axis=0)
    samples.require(abs(distinct - 126.608) <= 3.61, "does not hold about 63% of the rows a model.")
    samples.require(totals.min() >= 100 and totals.max() <= 320, "favours some rows over others.")
    samples.require(np.ptp(totals) > 10, "shares out the rows too evenly for independent draws.")
    different = len({sample.tobytes() for sample in counts})
    samples.require(different >= 140, "gives many models a sample that another already has.")


def require_fair_on_few_rows(draw: Draw) -> None:
    samples = draw(400, 3)
    totals = _counts(samples, 400, 3).sum(axis=0)
    samples.require((abs(totals - 400) <= 125).all(), "favours some rows over others.")
    samples = draw(100, 2)
    kinds = set(_counts(samples, 100, 2)[:, 0])
    samples.require(len(kinds) == 3, "never holds some samples that fair draws would give.")


def require_seeded(run: Callable[[int], Value], seed: int) -> None:
    """`run(seed)` gives the numbers that were drawn with a generator of that seed."""
    first, again, other = run(seed), run(seed), run(seed + 1)
    drawn = first.array(None, None)
    same = np.array_equal(drawn, again.array(None, None))
    first.require(same, "differs between two runs whose generators have the same seed.")
    same = np.array_equal(drawn, other.array(None, None))
    first.require(not same, "is the same for generators with different seeds.")
