import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

from brewgrade.checks import Caller, Input, Inputs, Value
from coffeeshop import chance
from coffeeshop.bootstrap_checks import rows_seen
from coffeeshop.learners import GroupMeans, Recorder, only_fits, open_models, opened

OK_FORMAT = False
name = "gradient_boost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def halves(n):
    """An X whose first column numbers the rows, and whose last says which half each is in."""
    return np.column_stack([np.arange(n), np.arange(n) >= n / 2]).astype(float)


def lessons(result, X, rounds, size):
    """The start, and for each model its rows and their targets, in the order of the rows."""
    start, models = result.parts("start", "models")
    models = [
        Value(each.data, result.call, f"model {k}")
        for k, each in enumerate(models.items(rounds, "model"))
    ]
    found = []
    for model, (X_seen, targets, _) in zip(models, only_fits(models), strict=True):
        X_seen = X_seen.array(None, X.shape[1])
        rows = X_seen[:, 0].clip(0, len(X) - 1).astype(int)
        model.require((X[rows] == X_seen).all(), "was fitted on something other than rows of X.")
        detail = f"expected: {size} rows\nactual:   the rows {rows[:12].tolist()}"
        model.require(len(rows) >= size, "was fitted on too few rows.", detail)
        model.require(len(rows) == size, "was fitted on too many rows.", detail)
        result.require(len(set(rows)) == size, "has a model that got the same row twice.", detail)
        order = np.argsort(rows)
        found.append((rows[order], result.named(targets.part, targets.array(size)[order])))
    return start, found


def boosted(gradient_boost_fit, y, rounds, rate, subsample, size):
    args = GroupMeans, halves(len(y)), np.array(y), rounds, rate, subsample
    result = call.probe(open_models, gradient_boost_fit, *args, np.random.default_rng(0))
    return lessons(result, args[1], rounds, size)


@test_case(name="three rounds on four tips, at a learning rate of 0.5")
def three_rounds(gradient_boost_fit):
    start, found = boosted(gradient_boost_fit, [1.0, 3.0, 6.0, 10.0], 3, 0.5, 1.0, size=4)
    start.equals(5.0)
    wanted = [[-4, -2, 1, 5], [-2.5, -0.5, -0.5, 3.5], [-1.75, 0.25, -1.25, 2.75]]
    for (_, targets), residuals in zip(found, wanted, strict=True):
        targets.equals(residuals)


@test_case(name="rows that were not drawn are corrected too")
def not_drawn(gradient_boost_fit):
    # Any six of the seven include both halves, so the first model is exact whatever is drawn.
    start, found = boosted(gradient_boost_fit, [1.0] * 4 + [8.0] * 3, 6, 1.0, 0.9, size=6)
    later = np.concatenate([targets.data for _, targets in found[1:]])
    start.named("a later model", later).require(
        np.allclose(later, 0, atol=1e-6),
        "was given a residual other than 0, though the first model was exact.",
        seen=np.ptp(later) > 6,
    )


@test_case(name="each round draws its own half of the rows")
def own_rows(gradient_boost_fit):
    # Fair draws are all alike once in 252^4 = 4·10^9 runs.
    start, found = boosted(gradient_boost_fit, np.arange(10.0), 5, 0.1, 0.5, size=5)
    draws = {tuple(rows) for rows, _ in found}
    start.named("every model", None).require(len(draws) > 1, "was fitted on the same rows.")


def judge(result, _, make_model, X, y, rounds, rate, subsample, rng):
    """Whichever rows were drawn, each model's targets follow from the models before it."""
    size = max(1, int(subsample * len(y)))
    start, found = lessons(result, X, rounds, size)
    start.equals(np.mean(y))
    residuals, if_only_drawn = y - np.mean(y), y - np.mean(y)
    for rows, targets in found:
        wanted = residuals[rows]
        if size == len(y):
            targets.equals(wanted)
        elif not np.allclose(targets.data, wanted, rtol=1e-6, atol=1e-6):
            # The values depend on the draws, so they cannot tell one mistake from another.
            is_stale = np.allclose(targets.data, if_only_drawn[rows])
            detail = f"{targets.part}, for the rows {rows.tolist()}:\n"
            detail += f"expected: {wanted}\nactual:   {targets.data}"
            result.fail("has a model that was not fitted to the residuals.", detail, is_stale)
        correction = rate * make_model().fit(X[rows], wanted).predict(X)
        residuals = residuals - correction
        if_only_drawn[rows] -= correction[rows]


def rows_drawn(gradient_boost_fit, n, n_estimators, subsample, rng):
    """The rows of each round."""
    y = np.arange(float(n))
    _, models = gradient_boost_fit(Recorder, halves(n), y, n_estimators, 0.1, subsample, rng)
    return np.sort(rows_seen(models))


def is_fair(result, _, n, rounds, *settings):
    # Fair draws of 2 rows in 4 miss one of the six sets with a chance of 6 · (5/6)^130 = 3e-10.
    rows = result.indices(n, rounds, 2)
    result.require((rows[:, 0] != rows[:, 1]).all(), "has a model that got the same row twice.")
    _, counts = np.unique(rows, axis=0, return_counts=True)
    result.require(len(counts) > 1, "has the same rows in every round.")
    result.require(len(counts) == 6, "does not draw from all the sets of rows.")
    is_even = chance.is_likely(counts, rounds, 1 / 6)
    is_even &= chance.is_likely(np.bincount(rows.ravel()), rounds, 1 / 2)
    result.require(is_even, "favours some rows.")
    shared = (rows[1:, :, None] == rows[:-1, None, :]).sum(axis=(1, 2))
    alike = np.bincount(shared, minlength=3)[[0, 2]]  # Each is due in one round of six.
    is_free = alike.all() and chance.is_likely(alike, rounds - 1, 1 / 6)
    result.require(is_free, "draws rows that depend on those of the round before.")


def rows_by_seed(gradient_boost_fit, *args):
    """The rows for the seeds 0, 0, 1 and 2, and from a second call with the last generator."""
    generators = [np.random.default_rng(seed) for seed in chance.SEEDS]
    return [rows_drawn(gradient_boost_fit, *args, rng) for rng in [*generators, generators[-1]]]


def is_seeded(result, *_):
    runs = [run.array(None, None) for run in result.items(5, "run")]
    chance.require_each_seeded(result.named("", runs[:4]))
    result.require(not np.array_equal(*runs[3:]), "is the same in a second call with one rng.")


def predictions(result, make_model, X, *_):
    start, models = result
    return start, [model.predict(X) for model in models]


def halves_the_residuals(result, *_):
    result.equals((3.0, [[-2, 0, 2], [-1, 0, 1]]), "start", "the models' predictions")


def generator(rng):
    return np.random.default_rng(int(rng.integers(1000)))


def boosting(rng, y, *settings):
    return GroupMeans, halves(len(y)), np.array(y), *settings, generator(rng)


def tips(rng, n):
    """In no order, and larger in one half."""
    return rng.permutation(n) / 2 + 7.0 * (np.arange(n) < n / 2)


inputs = Inputs(call, judge=judge, look=opened)


@inputs.ordinary("a few rounds, on all rows or on a fair draw of them")
def few_rounds(rng):
    yield boosting(rng, [1.0, 5.0], 3, 0.5, 1.0)
    yield boosting(rng, [8.0, 3.0, 1.0], 3, 0.1, 1.0)
    yield boosting(rng, tips(rng, 5), 4, 0.3, 1.0)
    yield boosting(rng, tips(rng, 4), 2, 1.0, 1.0)
    # A share is rounded down, whether it lies nearer the whole number above or below.
    for n, rate, subsample in [(6, 0.5, 0.5), (7, 1.0, 0.8), (8, 0.1, 0.75), (9, 0.3, 0.6)]:
        yield boosting(rng, tips(rng, n), 4, rate, subsample)
    yield Input(4, 130, 0.5, generator(rng)).judged_by(is_fair, probe=rows_drawn)
    yield Input(24, 2, 0.5).judged_by(is_seeded, probe=rows_by_seed)
    X, y = np.array([[1.0], [2.0], [3.0]]), np.array([1.0, 3.0, 5.0])
    real = Input(DecisionTreeRegressor, X, y, 2, 0.5, 1.0, generator(rng))
    yield real.judged_by(halves_the_residuals, look=predictions)


@inputs.edge("integer arrays")
def integers(rng):
    yield boosting(rng, [1, 4], 2, 0.5, 1.0)
    make_model, X, *rest = boosting(rng, [7.5, 2.0, 1.25], 2, 0.3, 1.0)
    yield make_model, X.astype(int), *rest


@inputs.edge("targets that are negative, close or constant, and a rate that overshoots")
def odd_targets(rng):
    yield boosting(rng, [-7.0, -2.0, 3.0], 2, 0.3, 1.0)
    yield boosting(rng, [50.001, 50.004], 3, 0.3, 1.0)
    yield boosting(rng, [3.0, 3.0], 3, 1.0, 1.0)
    yield boosting(rng, [1.0, 9.0], 3, 1.8, 1.0)


@inputs.edge("a share of less than one row or of nearly all, a single row, and a single round")
def sizes(rng):
    yield boosting(rng, tips(rng, 3), 2, 0.5, 0.1)
    yield boosting(rng, tips(rng, 4), 1, 0.5, 0.999)
    yield boosting(rng, [2.5], 2, 0.5, 0.5)


@inputs.secret("more customers and rounds")
def more(rng):
    yield boosting(rng, tips(rng, 105) + rng.normal(size=105), 6, rng.uniform(0.05, 0.9), 0.7)
