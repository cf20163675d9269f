from functools import partial

import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeClassifier

import reference
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import small
from coffeeshop.learners import Script, Stump, only_fits, opened
from coffeeshop.stand_ins import numbered

OK_FORMAT = False
name = "adaboost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def rounds(ensemble, make_model, X, *_):
    """For each pair: what its model was fitted on, what it predicts, and its alpha."""
    if not isinstance(ensemble, list | tuple):
        return ensemble
    models = opened([model for model, _ in ensemble])
    pairs = zip(models, ensemble, strict=True)
    return [(seen, model.predict(X), alpha) for seen, (model, alpha) in pairs]


def require_rounds(result, X, y, expected):
    """`expected` holds the sample_weight, the predictions and the alpha of each round."""
    members = [each.parts("model", "predictions", "alpha") for each in result.items(each="round")]
    fits = only_fits([model for model, _, _ in members])
    for (model, said, alpha), given, wanted in zip(members, fits, expected, strict=False):
        X_seen, y_seen, w = given
        is_intact = np.array_equal(X_seen.array(None, None), X) and np.array_equal(
            y_seen.array(None), y
        )
        model.require(is_intact, "was not fitted on X and y as they were given.")
        model.require(w.data is not None, "was fitted without sample_weight.")
        w.equals(wanted[0])
        said.equals(wanted[1])
        alpha.equals(wanted[2])
    result.items(len(expected), "model")


def rounds_of(adaboost_fit, *args):
    return rounds(adaboost_fit(*args), *args)


def boosts(adaboost_fit, y, lines, settings, alphas, weights):
    X, y = numbered(len(y)), np.array(y)
    result = call.probe(rounds_of, adaboost_fit, Script(lines), X, y, *settings)
    require_rounds(result, X, y, list(zip(weights, lines, alphas, strict=False)))


@test_case(name="two rounds at a learning rate of 0.5")
def two_rounds(adaboost_fit):
    y, script = [1, 1, 1, 0, 0], [[1, 1, 1, 0, 1], [0, 1, 1, 0, 0]]
    weights = [[0.2] * 5, [1 / 6, 1 / 6, 1 / 6, 1 / 6, 1 / 3]]
    boosts(adaboost_fit, y, script, (2, 0.5), [np.log(4) / 2, np.log(5) / 2], weights)


@test_case(name="the second model is worse than chance")
def worse_than_chance(adaboost_fit):
    y, script = [1, 1, 0, 0], [[1, 1, 0, 1], [1, 0, 0, 1], [0, 1, 0, 0]]
    boosts(adaboost_fit, y, script, (3,), [np.log(3)], [[0.25] * 4])


@test_case(name="the second model is perfect")
def perfect(adaboost_fit):
    y, script = [1, 1, 0, 0], [[1, 1, 0, 1], [1, 1, 0, 0], [0, 1, 0, 0]]
    weights = [[0.25] * 4, [1 / 6, 1 / 6, 1 / 6, 1 / 2]]
    boosts(adaboost_fit, y, script, (3,), [np.log(3), 1.0], weights)


def judge(result, right, make_model, X, y, *settings):
    expected = [(model["fits"][0][2], said, alpha) for model, said, alpha in right]
    require_rounds(result, X, y, expected)


def in_line(rng, n, n_estimators, *learning_rate, labels=(0, 1), most_wrong=False):
    """Customers on whom no stump is perfect or useless. If `most_wrong`, one misses most rows."""
    X, labels = np.arange(1.0, n + 1)[:, np.newaxis], np.array(labels)
    while True:
        y = labels[small.labels(rng, n)]
        ensemble = reference.adaboost_fit(Stump, X, y, n_estimators + 1, *learning_rate)
        if len(ensemble) > n_estimators and min(alpha for _, alpha in ensemble) > 0.01:
            missed = [np.mean(model.predict(X) != y) for model, _ in ensemble[:n_estimators]]
            if max(missed) > 0.5 or not most_wrong:
                return Stump, X, y, n_estimators, *learning_rate


def scripted(y, lines, *settings):
    return Script(lines), numbered(len(y)), np.array(y), *settings


def alphas(ensemble, *_):
    return [alpha for _, alpha in ensemble]


def has_alphas(result, *_):
    result.named("the list of alphas", result.data).equals(np.log([6, 3]))


def has_every_round(result, _, make_model, X, y, n_estimators, learning_rate):
    result.items(n_estimators, "model")


Y, FIRST_WRONG, LAST_WRONG = [1, 1, 0, 0], [0, 1, 0, 0], [1, 1, 0, 1]
inputs = Inputs(call, reference.adaboost_fit, judge=judge, look=rounds)


@inputs.ordinary("a few rounds or many, at several learning rates")
def few_rounds(rng):
    yield in_line(rng, 4, 2)
    yield in_line(rng, 4, 2, 0.5)
    yield in_line(rng, 5, 3, most_wrong=True)
    yield in_line(rng, 5, 3, 0.5)
    yield in_line(rng, 5, 3, 1.5)
    yield in_line(rng, 7, 5, 0.8, most_wrong=True)
    X, y = np.arange(1.0, 8)[:, np.newaxis], np.array([0, 0, 0, 1, 1, 1, 0])
    make_stump = partial(DecisionTreeClassifier, max_depth=1)
    yield Input(make_stump, X, y, 2).judged_by(has_alphas, look=alphas)
    many = Input(*scripted(Y, [LAST_WRONG, FIRST_WRONG], 101, 0.02))
    yield many.judged_by(has_every_round, look=alphas)


@inputs.edge("other codings of the two classes, and an integer X")
def codings(rng):
    yield in_line(rng, 4, 2, labels=(-1, 1))
    make_model, X, *rest = in_line(rng, 4, 2, labels=(7, 3))
    yield make_model, X.astype(int), *rest


@inputs.edge("a model no better than chance, first or later")
def useless(rng):
    yield scripted(Y, [[0, 0, 1, 0], FIRST_WRONG], 2)
    yield scripted(Y, [[0, 1, 1, 0], FIRST_WRONG], 2)
    # The second misses only one row, but by then that row holds most of the weight.
    yield scripted(Y, [LAST_WRONG, LAST_WRONG, FIRST_WRONG], 3, 2.0)


@inputs.edge("a perfect model, first or later")
def flawless(rng):
    yield scripted(Y, [Y, FIRST_WRONG], 2)
    yield scripted(Y, [LAST_WRONG, Y, FIRST_WRONG], 3, 0.4)


@inputs.edge("one round, none, and models that only look like a reason to stop")
def carries_on(rng):
    yield scripted(Y, [LAST_WRONG, FIRST_WRONG], 1)
    yield scripted(Y, [LAST_WRONG], 0)
    yield scripted(Y, [LAST_WRONG, FIRST_WRONG], 2, 1e-6)  # The weights barely move.
    yield scripted(Y, [LAST_WRONG, FIRST_WRONG], 2, 1 / np.log(3))  # Alpha is 1, as if perfect.


@inputs.large("models that are nearly perfect or nearly useless do not stop it")
def nearly_special(rng):
    y, rows = rng.integers(2, size=1009), np.arange(1009)
    yield scripted(y, [y ^ (rows < 504), y ^ (rows == 600), y ^ (rows < 99)], 3, 0.1)


@inputs.secret("more customers and rounds")
def more(rng):
    yield in_line(rng, 105, 6, rng.uniform(0.3, 0.9))
