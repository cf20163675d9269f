from functools import cache

import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "adaboost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def rehearse(adaboost_fit, y, script, *settings):
    """Boost models that predict the rows of `script` in turn, and note how they were fitted."""
    X, fitted = np.column_stack([np.arange(len(y)), np.linspace(9, 2, len(y))]), []

    class Model:
        fits = 0

        def fit(self, X, y, sample_weight=None):
            self.fits += 1
            self.X, self.y, self.says = np.array(X), np.array(y), script[len(fitted) % len(script)]
            self.weights = None if sample_weight is None else np.array(sample_weight)
            fitted.append(1)
            return self

        def predict(self, X):
            return self.says[np.asarray(X)[:, 0].astype(int)]

    ensemble = adaboost_fit(Model, X, y, *settings)
    if not isinstance(ensemble, list | tuple):
        return ensemble
    return [
        (m.fits, np.array_equal(m.X, X) and np.array_equal(m.y, y), m.weights, m.says, alpha)
        for m, alpha in ensemble
    ]


def boosts(adaboost_fit, y, script, settings, alphas, weights):
    shown = f"adaboost_fit(make_model, X, y, {', '.join(map(str, settings))}) with y = {y[:9]}"
    shown += f",\nand models that predict, in turn, {[row[:9] for row in script[:4]]}"
    result = call.probe(
        rehearse, adaboost_fit, np.array(y), np.array(script), *settings, shown=shown
    )
    for k, member in enumerate(result.items(len(alphas), "model")):
        fits, intact, w, says, alpha = member.parts("fits", "data", "sample_weight", "y", "alpha")
        member.require(fits.number() == 1, "was fitted more than once. Each round needs its own.")
        member.require(intact.number(), "was not fitted on X and y as they were given.")
        member.require(np.array_equal(says.array(None), script[k]), "is from another round.")
        w.equals(weights[k])
        alpha.equals(alphas[k])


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


def agrees(adaboost_fit, y, script, *settings):
    y, script = np.array(y), np.array(script)
    wanted = call.expected(rehearse, reference.adaboost_fit, y, script, *settings)
    alphas, weights = [member[4] for member in wanted], [member[2] for member in wanted]
    boosts(adaboost_fit, y, script, settings, alphas, weights)


def guesses(y, rounds, share=0.25):
    """Predictions of labels 0 and 1, each of which misses this share of the rows."""
    rng = call.rng(rounds)
    return [y ^ (rng.permutation(len(y)) < share * len(y)) for _ in range(rounds)]


@cache
def labels():
    # With a prime number of rows, no reweighting lands an error on exactly one half by chance.
    return busy_season(211).comes_back


@test_case(name="several rounds at the default rate", hidden=True)
def default_rate(adaboost_fit):
    agrees(adaboost_fit, labels(), guesses(labels(), 7), 6)


@test_case(name="learning rates below and above 1", hidden=True)
def rates(adaboost_fit):
    agrees(adaboost_fit, labels(), guesses(labels(), 61), 60, 0.02)
    agrees(adaboost_fit, labels(), guesses(labels(), 4, 0.35), 3, 1.5)
    agrees(adaboost_fit, labels(), guesses(labels(), 4), 3, 1e-6)  # The weights barely move.


@test_case(name="other codings of the two classes", hidden=True)
def codings(adaboost_fit):
    for coding in np.array([[-1, 1], [7, 3]]):
        agrees(adaboost_fit, coding[labels()], coding[np.array(guesses(labels(), 4))], 3, 0.7)


@test_case(name="a single round, or none", hidden=True)
def single_round(adaboost_fit):
    for rounds in (1, 0):
        agrees(adaboost_fit, labels(), guesses(labels(), 2), rounds)


@test_case(name="a model no better than chance, first or later", hidden=True)
def useless(adaboost_fit):
    good = guesses(labels(), 4)
    agrees(adaboost_fit, labels(), [*good[:2], 1 - good[2], good[3]], 4, 0.8)
    agrees(adaboost_fit, labels(), [1 - labels(), *good], 3)
    agrees(adaboost_fit, [0, 1, 0, 1], [[0, 1, 1, 0], [0, 1, 0, 0]], 2)


@test_case(name="a perfect model, first or later", hidden=True)
def flawless(adaboost_fit):
    good = guesses(labels(), 3)
    agrees(adaboost_fit, labels(), [*good[:2], labels(), good[2]], 5, 0.4)
    agrees(adaboost_fit, labels(), [labels(), *good], 4)


@test_case(name="models that are nearly perfect or nearly useless do not stop it", hidden=True)
def carries_on(adaboost_fit):
    rest = guesses(labels(), 2, 0.1)
    agrees(adaboost_fit, labels(), [*guesses(labels(), 1, 0.004), *rest], 3, 0.1)
    agrees(adaboost_fit, labels(), [*guesses(labels(), 1, 0.495), *rest], 3)
    y = np.arange(1009) % 2
    agrees(adaboost_fit, y, [*guesses(y, 1, 0.499), *guesses(y, 2)], 2)  # 504 rows are missed.
    # At this rate an imperfect model earns an alpha of 1, as a perfect one does.
    agrees(adaboost_fit, [0, 1, 0, 1], [[0, 1, 0, 0], [1, 1, 0, 1]], 2, 1 / np.log(3))
