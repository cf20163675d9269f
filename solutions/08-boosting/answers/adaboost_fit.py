import copy

import numpy as np

from reference import adaboost_step


def boost(make_model, X, y, rounds, rate, slip=""):
    w, ensemble = np.full(len(y), 1 / len(y)), []
    for _ in range(rounds):
        model = make_model().fit(X, y, None if slip == "unweighted" else w)
        error, alpha, new_w = adaboost_step(y, model.predict(X), w, rate)
        if slip == "counts rows":
            error = np.mean(model.predict(X) != y)
        if error >= 0.5 and slip == "skips useless":
            continue
        if error < 0.5 or slip == "keeps useless":
            ensemble.append((model, alpha))
        if error >= 0.5 or (error == 0 and slip != "past perfect"):
            break
        w = w if slip == "stale" else new_w
    return ensemble


def mistake_stale_weights(make_model, X, y, n_estimators, learning_rate=1.0):
    """The weights never change.

    Every model is fitted with the weights of the first round. What becomes of the third thing
    that `adaboost_step` returns?
    """
    return boost(make_model, X, y, n_estimators, learning_rate, "stale")


def mistake_unweighted_fit(make_model, X, y, n_estimators, learning_rate=1.0):
    """The models are not told the weights.

    A model that never sees the weights learns the same thing in every round. Look at your call
    of `fit`.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, "unweighted")


def mistake_one_model(make_model, X, y, n_estimators, learning_rate=1.0):
    """One model, fitted again and again.

    Fitting a model again wipes what it knew, so your list holds the last round many times over.
    How often do you call `make_model`?
    """
    model = make_model()
    return boost(lambda: model, X, y, n_estimators, learning_rate)


def mistake_no_rate(make_model, X, y, n_estimators, learning_rate=1.0):
    """The learning rate is not passed on.

    Your alphas are those of a rate of 1, which is what `adaboost_step` assumes unless told.
    """
    return boost(make_model, X, y, n_estimators, 1.0)


def mistake_keeps_useless(make_model, X, y, n_estimators, learning_rate=1.0):
    """A useless model is kept, or does not stop the loop.

    A model that is no better than chance is not stored, and no round follows it. Check the order
    of storing and stopping in your loop.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, "keeps useless")


def mistake_past_perfect(make_model, X, y, n_estimators, learning_rate=1.0):
    """The loop runs on after a perfect model.

    A perfect model leaves no mistake for the next one to mend. There are two reasons to stop.
    """
    return boost(make_model, X, y, n_estimators, learning_rate, "past perfect")


def mistake_unweighted_stop(make_model, X, y, n_estimators, learning_rate=1.0):
    """The loop stops on a count of rows.

    A later stump may miss most of the rows, as long as they are light. Which error does
    `adaboost_step` return?
    """
    return boost(make_model, X, y, n_estimators, learning_rate, "counts rows")


def mistake_drops_perfect(make_model, X, y, n_estimators, learning_rate=1.0):
    """A perfect model is dropped.

    It ends the loop, but it is the best member that you will get. Store it before you stop.
    """
    ensemble = boost(make_model, X, y, n_estimators, learning_rate)
    return [(model, alpha) for model, alpha in ensemble if (model.predict(X) != y).any()]


def mistake_skips_useless(make_model, X, y, n_estimators, learning_rate=1.0):
    """A useless model is kept, or does not stop the loop."""
    return boost(make_model, X, y, n_estimators, learning_rate, "skips useless")


def mistake_rate_twice(make_model, X, y, n_estimators, learning_rate=1.0):
    """The learning rate is applied twice.

    The alpha that `adaboost_step` returns already includes the rate.
    """
    ensemble = boost(make_model, X, y, n_estimators, learning_rate)
    return [(model, learning_rate * alpha) for model, alpha in ensemble]


def mistake_one_round_short(make_model, X, y, n_estimators, learning_rate=1.0):
    """One round too few.

    Count the turns of your loop when nothing stops it early.
    """
    w, members = np.full(len(y), 1 / len(y)), []
    for _ in range(1, n_estimators):
        model = make_model().fit(X, y, sample_weight=w)
        error, alpha, w = adaboost_step(y, model.predict(X), w, learning_rate)
        if error >= 0.5:
            break
        members.append((model, alpha))
        if error == 0:
            break
    return members


def mistake_fifty_rounds(make_model, X, y, n_estimators, learning_rate=1.0):
    """A long run stops early.

    A few rounds go right, but not many. Only a perfect model, a useless one or `n_estimators` may
    end the loop. Does yours have a limit of its own?
    """
    return boost(make_model, X, y, min(n_estimators, 50), learning_rate)


def mistake_twenty_rounds(make_model, X, y, n_estimators, learning_rate=1.0):
    """A long run stops early."""
    return boost(make_model, X, y, min(n_estimators, 20), learning_rate)


def right_recursive(make_model, X, y, n_estimators, learning_rate=1.0):
    def rounds(w, left):
        if left == 0:
            return []
        model = make_model()
        model.fit(X=X, y=y, sample_weight=w)
        error, alpha, w = adaboost_step(y, model.predict(X), w, learning_rate=learning_rate)
        if error >= 0.5:
            return []
        return [[model, alpha], *(rounds(w, left - 1) if error else [])]

    return rounds(np.ones(len(y)) / len(y), n_estimators)


def right_inline_with_copies(make_model, X, y, n_estimators, learning_rate=1.0):
    blank, w, models, alphas = make_model(), np.ones(len(y)), [], []
    while len(models) < n_estimators:
        w /= w.sum()
        model = copy.deepcopy(blank).fit(X, y, w)
        wrong = model.predict(X) != y
        if (error := w @ wrong) >= 0.5:
            break
        models.append(model)
        alphas.append(learning_rate * np.log(1 / error - 1) if error else 1)
        if not wrong.any():
            break
        w[wrong] *= np.exp(alphas[-1])
    return list(zip(models, alphas, strict=True))


def right_stops_on_alpha(make_model, X, y, n_estimators, learning_rate=1.0):
    w, ensemble = [1 / len(y)] * len(y), []
    for _ in range(n_estimators):
        model = make_model().fit(X.tolist(), list(y), sample_weight=w)
        error, alpha, w = adaboost_step(y, model.predict(X), np.array(w), learning_rate)
        if alpha > 0:
            ensemble.append((copy.deepcopy(model), alpha))
        if alpha <= 0 or error < 1e-12:
            break
    return tuple(ensemble)
