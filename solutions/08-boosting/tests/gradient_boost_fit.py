import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "gradient_boost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


class Halves:
    """Predicts the mean target of a row's half. Column 0 numbers the rows, column 1 the halves."""

    fits = 0

    def fit(self, X, y):
        self.fits += 1
        self.rows, halves = np.asarray(X).T.astype(int)
        self.targets = np.array(y, dtype=float)
        counts = np.bincount(halves, minlength=2)
        self.means = np.bincount(halves, self.targets, minlength=2) / np.maximum(counts, 1)
        return self

    def predict(self, X):
        return self.means[np.asarray(X)[:, 1].astype(int)]


def halves(n):
    return np.column_stack([np.arange(n), np.arange(n) >= n / 2])


def record(gradient_boost_fit, y, rounds, rate, subsample, seed):
    rng = np.random.default_rng(seed)  # Given a generator, this returns it as it is.
    result = gradient_boost_fit(Halves, halves(len(y)), y, rounds, rate, subsample, rng)
    if result is None:
        return None
    start, models = result
    return start, [(m.fits, m.rows.tolist(), m.targets.tolist()) for m in models]


def fitted(gradient_boost_fit, y, rounds, rate, subsample, size, seed=0):
    """The start, and for each model its rows and their targets, in the order of the rows."""
    shown = f"gradient_boost_fit(make_model, X, y, {rounds}, {rate}, {subsample}, rng)"
    shown += f" with y = {y[:9]},\nand models that predict the mean of each half of the rows"
    settings = (rounds, rate, subsample, seed)
    result = call.probe(record, gradient_boost_fit, np.array(y), *settings, shown=shown)
    start, models = result.parts("start", "models")
    lessons = []
    for k, model in enumerate(models.items(rounds, "model")):
        model = result.named(f"model {k}", model.data)
        fits, rows, targets = model.parts("fits", "rows", "targets")
        model.require(fits.number() == 1, "was fitted more than once. Each round needs its own.")
        rows = rows.indices(len(y), None)
        model.require(len(rows) == size, f"was fitted on {len(rows)} rows, not {size}.")
        result.require(len(set(rows)) == size, "has a model that was given the same row twice.")
        order = np.argsort(rows)
        lessons.append((rows[order], result.named(targets.part, targets.array(size)[order])))
    return start, lessons


@test_case(name="three rounds on four tips, at a learning rate of 0.5")
def three_rounds(gradient_boost_fit):
    start, lessons = fitted(gradient_boost_fit, [1.0, 3.0, 6.0, 10.0], 3, 0.5, 1.0, size=4)
    start.equals(5.0)
    wanted = [[-4, -2, 1, 5], [-2.5, -0.5, -0.5, 3.5], [-1.75, 0.25, -1.25, 2.75]]
    for (_, targets), residuals in zip(lessons, wanted, strict=True):
        targets.equals(residuals)


@test_case(name="rows that were not drawn are corrected too")
def not_drawn(gradient_boost_fit):
    # Any six of the seven include both halves, so the first model is exact whatever is drawn.
    _, lessons = fitted(gradient_boost_fit, [1, 1, 1, 1, 8, 8, 8], 30, 1.0, 0.95, size=6)
    later = np.concatenate([targets.data for _, targets in lessons[1:]])
    lessons[1][1].named("a later model", later).require(
        np.allclose(later, 0, atol=1e-6),
        "was given a residual other than 0, though the first model was exact.",
        seen=np.ptp(later) > 6,
    )


@test_case(name="each round draws its own half of the rows")
def own_rows(gradient_boost_fit):
    start, lessons = fitted(gradient_boost_fit, [2.0] * 10, 8, 0.1, 0.5, size=5)
    draws = {tuple(rows) for rows, _ in lessons}
    start.named("every model", None).require(len(draws) > 1, "was fitted on the same rows.")


def replays(gradient_boost_fit, y, rounds, rate, subsample, size):
    """Whichever rows were drawn, each model's targets follow from the models before it."""
    seed = int(call.rng().integers(2**32))
    start, lessons = fitted(gradient_boost_fit, y, rounds, rate, subsample, size, seed)
    start.equals(np.mean(y))
    X, residuals = halves(len(y)), y - np.mean(y)
    for rows, targets in lessons:
        targets.equals(residuals[rows])
        residuals = residuals - rate * Halves().fit(X[rows], residuals[rows]).predict(X)


def tips(n):
    return np.sort(call.rng(n).normal(4, 3, n))


@test_case(name="the busy season, with every row", hidden=True)
def season(gradient_boost_fit):
    replays(gradient_boost_fit, np.sort(busy_season().tip), 6, 0.1, 1.0, size=300)
    replays(gradient_boost_fit, tips(9), 1, 0.3, 1.0, size=9)


@test_case(name="subsamples, at several learning rates", hidden=True)
def subsamples(gradient_boost_fit):
    for rate in (0.05, 1.0, 1.5):
        replays(gradient_boost_fit, tips(24), 4, rate, 0.75, size=18)
    # This rate overshoots, so that predictions leave the range of y.
    replays(gradient_boost_fit, np.array([1.0, 1.5, 2.0, 8.0, 8.5, 9.0]), 3, 1.8, 0.9, size=5)


@test_case(name="targets that are integers, negative, small or constant", hidden=True)
def odd_targets(gradient_boost_fit):
    replays(gradient_boost_fit, np.array([-7, -2, -4, 3, 1, 9, -3]), 3, 0.3, 1.0, size=7)
    replays(gradient_boost_fit, tips(8) / 1000 - 50, 3, 0.3, 0.5, size=4)
    replays(gradient_boost_fit, np.full(4, 3), 3, 1.0, 1.0, size=4)


@test_case(name="a share that is no whole number of rows, or less than one", hidden=True)
def sizes(gradient_boost_fit):
    for n, subsample, size in [
        (10, 0.79, 7),
        (11, 0.3, 3),
        (30, 0.999, 29),
        (9, 0.01, 1),
        (1, 0.5, 1),
    ]:
        replays(gradient_boost_fit, tips(n), 3, 0.4, subsample, size)


def draws(gradient_boost_fit, n, rounds, subsample, seeds):
    """For each seed, the rows of each round."""
    runs = [record(gradient_boost_fit, np.arange(n), rounds, 0.1, subsample, s)[1] for s in seeds]
    return [np.array([sorted(rows) for _, rows, _ in run]) for run in runs]


@test_case(name="every set of rows is equally likely", hidden=True)
def uniform(gradient_boost_fit):
    seed = int(call.rng().integers(2**32))
    (run,) = call.probe(draws, gradient_boost_fit, 4, 150, 0.5, [seed]).items(1)
    rows = run.indices(4, 150, 2)
    # A fair draw fails one of these less than once in 10^10.
    run.require(len(set(map(tuple, rows))) == 6, "does not draw from all the sets of rows.")
    run.require(abs(np.bincount(rows.ravel()) - 75).max() <= 41, "favours some rows.")
    shared = (rows[1:, :, None] == rows[:-1, None, :]).sum(axis=(1, 2))
    alike = max(np.sum(shared == 0), np.sum(shared == 2))  # Each is due in one round of six.
    run.require(alike <= 60, "draws rows that depend on those of the round before.")


@test_case(name="the same seed draws the same rows", hidden=True)
def repeatable(gradient_boost_fit):
    seed = int(call.rng().integers(2**32))
    result = call.probe(draws, gradient_boost_fit, 40, 3, 0.5, [seed, seed])
    first, again = (run.indices(40, 3, 20) for run in result.items(2))
    result.require(np.array_equal(first, again), "uses randomness that does not come from rng.")


def draws_twice(gradient_boost_fit, seed):
    return draws(gradient_boost_fit, 40, 3, 0.5, [np.random.default_rng(seed)] * 2)


@test_case(name="another seed, or a second call, draws other rows", hidden=True)
def seeded(gradient_boost_fit):
    seed = int(call.rng().integers(2**32))
    result = call.probe(draws, gradient_boost_fit, 40, 3, 0.5, [seed, seed + 1])
    first, other = (run.indices(40, 3, 20) for run in result.items(2))
    result.require(not np.array_equal(first, other), "is the same whatever rng is.")
    result = call.probe(draws_twice, gradient_boost_fit, seed)
    first, second = (run.indices(40, 3, 20) for run in result.items(2))
    result.require(not np.array_equal(first, second), "is the same in a second call with one rng.")
