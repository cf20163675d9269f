import copy

import numpy as np
import pandas as pd


def boost(make_model, X, y, rounds, rate, subsample, rng, slip=""):
    start = 0.0 if slip == "zero" else np.mean(y)
    prediction, models, size = np.full(len(y), start), [], max(1, int(subsample * len(y)))
    if slip == "like y":
        prediction = np.full_like(y, start).astype(float)
    for k in range(rounds):
        if k == 0 or slip != "one draw":
            rows = rng.choice(len(y), size, replace=slip == "replace")
        models.append(make_model().fit(X[rows], (y - prediction)[rows]))
        if slip == "last only":
            prediction[:] = start
        moved = rows if slip == "drawn only" else slice(None)
        prediction[moved] += rate * models[-1].predict(X[moved])
    return start, models


def mistake_no_rate(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Each correction is taken in full.

    Your second model is fitted as if the learning rate were 1. The residuals must be those of
    the ensemble as it will later predict.
    """
    return boost(make_model, X, y, n_estimators, 1.0, subsample, rng)


def mistake_last_model_only(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Earlier corrections are forgotten.

    Your first two rounds are right. From the third on, the residual must allow for every model
    so far, and not only the latest.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, rng, "last only")


def mistake_with_replacement(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Rows drawn with replacement.

    That is a bootstrap. Here no row may come twice in a round. What does your way of drawing do
    by default?
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, rng, "replace")


def mistake_drawn_rows_only(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Only the drawn rows are corrected.

    A model learns from some of the rows, but once in the ensemble it predicts for all of them.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, rng, "drawn only")


def mistake_one_draw(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """One subsample for all rounds.

    The rows that miss your draw are never learnt from. Where in your function is the draw made?
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, rng, "one draw")


def mistake_starts_at_zero(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Starts from zero.

    Before any model is fitted, which single number is the best guess at everybody's tip?
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, rng, "zero")


def mistake_one_model(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """One model, fitted again and again.

    Fitting a model again wipes what it knew, so your list holds the last round many times over.
    How often do you call `make_model`?
    """
    model = make_model()
    return boost(lambda: model, X, y, n_estimators, learning_rate, subsample, rng)


def mistake_fits_y(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """The models are fitted to y itself.

    Each model should learn only what the ensemble so far gets wrong. Look at what you hand to
    `fit`.
    """
    return np.mean(y), boost(make_model, X, y, n_estimators, 0.0, subsample, rng, "zero")[1]


def mistake_stale_residuals(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """The residuals never change.

    Every model is fitted to the residuals of the first round. Work them out inside your loop,
    from the predictions as they then stand.
    """
    return boost(make_model, X, y, n_estimators, 0.0, subsample, rng)


def mistake_rounds_size(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """The number of rows is rounded up.

    Where the share is no whole number of rows, you draw one too many. `int` always rounds down.
    """
    share = (round(subsample * len(y)) + 0.5) / len(y)
    return boost(make_model, X, y, n_estimators, learning_rate, share, rng)


def mistake_global_state(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Randomness from somewhere else.

    Your draws cannot be repeated. Functions such as `np.random.choice` take no notice of the `rng`
    that you were given.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, np.random)


def mistake_integer_start(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """Fractions are lost when y holds integers.

    An array made in the image of y holds integers too, and cannot store the mean.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, subsample, rng, "like y")


def mistake_residuals_grow(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    """The correction is added to the residuals.

    Your first round is right. When a prediction rises, which way does its residual move?
    """
    n, residuals, models = len(y), y - y.mean(), []
    for _ in range(n_estimators):
        rows = rng.choice(n, max(1, int(subsample * n)), replace=False)
        models.append(make_model().fit(X[rows], residuals[rows]))
        residuals += learning_rate * models[-1].predict(X)
    return y.mean(), models


def right_lists(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    start, models = sum(y) / len(y), []
    guesses = [start] * len(y)
    for child in rng.spawn(n_estimators):
        rows = list(range(len(y)))
        child.shuffle(rows)
        rows = rows[: int(subsample * len(y)) or 1]
        model = make_model()
        model.fit(X=[X[i] for i in rows], y=[y[i] - guesses[i] for i in rows])
        guesses = [g + learning_rate * p for g, p in zip(guesses, model.predict(X), strict=True)]
        models.append(model)
    return [start, models]


def right_pandas(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    left, models = pd.Series(y - y.mean()), []
    for _ in range(n_estimators):
        drawn = left.sample(max(1, int(subsample * len(y))), random_state=rng)
        models.append(make_model().fit(X[drawn.index], drawn))
        left -= learning_rate * models[-1].predict(X)
    return y.mean(), models


def right_mask_and_copies(make_model, X, y, n_estimators, learning_rate, subsample, rng):
    own, blank = np.random.default_rng(rng.integers(2**63)), make_model()
    total, models = np.zeros(len(y)), []
    for _ in range(n_estimators):
        drawn = own.permutation(len(y)) < max(1, int(subsample * len(y)))
        residuals = y - y.mean() - learning_rate * total
        models.append(copy.deepcopy(blank).fit(X[drawn], residuals[drawn]))
        total += models[-1].predict(X)
    return y.mean(), tuple(models)
