import copy

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils import resample


def bag(make_model, X, y, n_estimators, draw):
    samples = [draw(len(y)) for _ in range(n_estimators)]
    return [(make_model().fit(X[rows], y[rows]), rows) for rows in samples]


def mistake_one_model(make_model, X, y, n_estimators, rng):
    """One model, fitted again and again.

    Each fit wipes out the last, and your list holds the same object many times. How often do you
    call `make_model`?
    """
    model = make_model()
    return bag(lambda: model, X, y, n_estimators, lambda n: rng.integers(n, size=n))


def mistake_no_replacement(make_model, X, y, n_estimators, rng):
    """Drawn without replacement.

    Every sample of yours holds each row once, so all the models learn the same thing. A row that
    has been drawn must be able to come up again.
    """
    return bag(make_model, X, y, n_estimators, rng.permutation)


def mistake_global_state(make_model, X, y, n_estimators, rng):
    """Randomness from somewhere else.

    Your samples cannot be repeated. Functions such as `np.random.choice`, and a generator made
    with no seed, take no notice of the `rng` that you were given.
    """
    return bag(make_model, X, y, n_estimators, lambda n: np.random.choice(n, n))


def mistake_one_sample(make_model, X, y, n_estimators, rng):
    """One sample for all.

    Models that see the same rows make the same errors. Is the draw inside your loop, and does the
    generator move on between draws?
    """
    rows = rng.integers(len(y), size=len(y))
    return bag(make_model, X, y, n_estimators, lambda n: rows)


def mistake_last_row(make_model, X, y, n_estimators, rng):
    """The last row is never drawn.

    The upper end of `rng.integers` is already left out, as it is in `range`.
    """
    return bag(make_model, X, y, n_estimators, lambda n: rng.integers(0, n - 1, size=n))


def mistake_whole_data(make_model, X, y, n_estimators, rng):
    """The sample is drawn but not used.

    Look at what you hand to `fit`. The indices should choose its rows.
    """
    return [(make_model().fit(X, y), rng.choice(len(y), len(y))) for _ in range(n_estimators)]


def mistake_unpaired(make_model, X, y, n_estimators, rng):
    """Rows parted from their labels.

    Each customer in a sample must keep their own y. One draw has to choose from both arrays.
    """
    samples = rng.integers(len(y), size=(n_estimators, len(y)))
    return [(make_model().fit(X[rows], y), rows) for rows in samples]


def mistake_own_seed(make_model, X, y, n_estimators, rng):
    """A seed of your own.

    Your samples are the same whatever generator is handed in. Choosing the seed is the caller's
    job.
    """
    own = np.random.default_rng(42)
    return bag(make_model, X, y, n_estimators, lambda n: own.integers(n, size=n))


def mistake_too_few_rows(make_model, X, y, n_estimators, rng):
    """Samples that are too small.

    A bootstrap sample has as many rows as the data, and the repeats stay in. The 63% comes about
    by itself.
    """
    return bag(make_model, X, y, n_estimators, lambda n: np.unique(rng.integers(n, size=n)))


def mistake_few_seeds(make_model, X, y, n_estimators, rng):
    """Only a few samples are possible.

    Many of your models share a sample. A generator seeded with a small number can give only as
    many samples as there are such numbers. Can you draw from `rng` itself?
    """
    children = map(np.random.default_rng, rng.integers(100, size=n_estimators))
    return bag(make_model, X, y, n_estimators, lambda n: next(children).choice(n, n))


def mistake_joined_table(make_model, X, y, n_estimators, rng):
    """y takes on the type of X.

    With an X of integers, your models get tips that have lost their cents. Index the two arrays
    apart, and convert neither.
    """
    return bag(make_model, X, y.astype(X.dtype), n_estimators, lambda n: rng.integers(n, size=n))


def mistake_no_duplicates(make_model, X, y, n_estimators, rng):
    """Some samples are drawn again.

    Every sample counts as it falls, even one that another model has, or that holds all the rows
    or only one label. Drawing again makes the others more likely.
    """
    seen = set()

    def draw(n):
        while (rows := tuple(rng.integers(n, size=n))) in seen:
            pass
        seen.add(rows)
        return np.array(rows)

    return bag(make_model, X, y, n_estimators, draw)


def mistake_always_out_of_bag(make_model, X, y, n_estimators, rng):
    """Some samples are drawn again."""

    def draw(n):
        rows = rng.integers(n, size=n)
        return draw(n) if len(set(rows)) == n > 1 else rows

    return bag(make_model, X, y, n_estimators, draw)


def mistake_rounded_draw(make_model, X, y, n_estimators, rng):
    """Some rows are more likely than others.

    Count how often each row is drawn. Rounding a random number, for one, gives the first and the
    last row half the chance of the rest.
    """
    return bag(
        make_model, X, y, n_estimators, lambda n: rng.uniform(0, n - 1, n).round().astype(int)
    )


def mistake_stratified(make_model, X, y, n_estimators, rng):
    """Each label keeps its share.

    A bootstrap sample takes no notice of y. Every draw is from all the rows.
    """

    def draw(n):
        return np.array([rng.choice(np.flatnonzero(y == label)) for label in y])

    return bag(make_model, X, y, n_estimators, draw)


def mistake_63_percent(make_model, X, y, n_estimators, rng):
    """Samples that are too small."""
    return bag(make_model, X, y, n_estimators, lambda n: rng.choice(n, int(0.632 * n)))


def right_loops(make_model, X, y, n_estimators, rng):
    ensemble = []
    while len(ensemble) < n_estimators:
        rows = sorted(int(rng.random() * len(y)) for _ in y)
        model = make_model()
        model.fit(X=[X[i] for i in rows], y=[y[i] for i in rows])
        ensemble.append([copy.deepcopy(model), rows])
    return ensemble


def right_pandas(make_model, X, y, n_estimators, rng):
    frame = pd.DataFrame(X)
    samples = [frame.sample(frac=1, replace=True, random_state=rng) for _ in range(n_estimators)]
    return [(make_model().fit(rows, y[rows.index]), rows.index) for rows in samples]


def right_spawned_counts(make_model, X, y, n_estimators, rng):
    children = iter(rng.spawn(n_estimators))

    def draw(n):
        return np.repeat(np.arange(n), next(children).multinomial(n, np.full(n, 1 / n)))

    return bag(make_model, X, y, n_estimators, draw)


def right_resample(make_model, X, y, n_estimators, rng):
    state = np.random.RandomState(rng.integers(2**32))

    def draw(n):
        return resample(np.arange(n), random_state=state)

    return bag(lambda: clone(make_model()), X, y, n_estimators, draw)


def right_joined_table(make_model, X, y, n_estimators, rng):
    table, samples = np.column_stack([X, y]), rng.choice(len(y), (n_estimators, len(y)))
    return [(make_model().fit(table[rows, :-1], table[rows, -1]), rows) for rows in samples]


def right_seed_for_each(make_model, X, y, n_estimators, rng):
    children = map(np.random.default_rng, rng.integers(10_000, size=n_estimators))
    return bag(make_model, X, y, n_estimators, lambda n: next(children).choice(n, n))
