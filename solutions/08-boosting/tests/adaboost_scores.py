import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "adaboost_scores"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


class Stump:
    """Predicts 1 where a column is above a threshold, and 0 elsewhere."""

    def __init__(self, column, threshold):
        self.column, self.threshold = column, threshold
        self.__name__ = f"<1 if x[{column}] > {threshold}>"

    def predict(self, X):
        return (np.asarray(X)[:, self.column] > self.threshold).astype(int)


@test_case(name="one model with the say of three")
def three_to_one(adaboost_scores):
    ensemble = [(Stump(0, 1), 3.0), (Stump(0, 3), 1.0)]
    call(adaboost_scores, ensemble, np.array([[0.0], [2.0], [4.0]])).equals([-1.0, 0.5, 1.0])


@test_case(name="two small voices against a loud one")
def outvoted(adaboost_scores):
    ensemble = [(Stump(0, 0), 0.2), (Stump(0, 0), 0.4), (Stump(1, 0), 1.4)]
    call(adaboost_scores, ensemble, np.array([[1.0, 0.0], [0.0, 1.0]])).equals([-0.4, 0.4])


@test_case(name="a single model")
def single_model(adaboost_scores):
    call(adaboost_scores, [(Stump(0, 1), 0.5)], np.array([[2.0], [0.0]])).equals([1.0, -1.0])


def agrees(adaboost_scores, X, alphas):
    rng = call.rng(len(alphas))
    columns = rng.integers(X.shape[1], size=len(alphas))
    stumps = [Stump(column, X[rng.integers(len(X)), column] - 0.01) for column in columns]
    ensemble = list(zip(stumps, alphas, strict=True))
    call.agrees(adaboost_scores, reference.adaboost_scores, ensemble, X)


def alphas(count):
    return call.rng().uniform(0.1, 2, count).tolist()


@test_case(name="many stumps on the busy season", hidden=True)
def season(adaboost_scores):
    agrees(adaboost_scores, busy_season(120).X, alphas(30))


@test_case(name="as many models as customers", hidden=True)
def square(adaboost_scores):
    agrees(adaboost_scores, busy_season(6).X, alphas(6))


@test_case(name="a single customer", hidden=True)
def single_row(adaboost_scores):
    ensemble = [(Stump(0, 0), 0.7), (Stump(1, 0), 0.2), (Stump(2, 0), 1.1)]
    call.agrees(adaboost_scores, reference.adaboost_scores, ensemble, np.array([[1.0, 1.0, -1.0]]))


@test_case(name="whole numbers for X and the alphas", hidden=True)
def integers(adaboost_scores):
    agrees(adaboost_scores, call.rng().integers(-9, 10, (20, 3)), [2, 1, 5, 3])


@test_case(name="very small and very large alphas", hidden=True)
def scales(adaboost_scores):
    for scale in (0.02, 1e5):
        agrees(adaboost_scores, busy_season(20).X, [scale * alpha for alpha in alphas(9)])
    ensemble = [(Stump(0, 0), 1.0), (Stump(1, 0), 2e-5)]
    call.agrees(adaboost_scores, reference.adaboost_scores, ensemble, np.eye(2))


@test_case(name="models that give every customer the same label", hidden=True)
def constant_models(adaboost_scores):
    never, always, X = Stump(0, 99), Stump(0, -99), busy_season(9).X
    for ensemble in ([(never, 0.3)], [(always, 2.0)], [(never, 1.0), (always, 0.6)]):
        call.agrees(adaboost_scores, reference.adaboost_scores, ensemble, X)


@test_case(name="equal alphas, a tied vote, and a model that is listed twice", hidden=True)
def tie(adaboost_scores):
    ensemble, X = [(Stump(0, 0), 0.8), (Stump(1, 0), 0.8)], np.array([[1, 0], [1, 1], [0, 1]])
    call.agrees(adaboost_scores, reference.adaboost_scores, ensemble, X)
    call.agrees(adaboost_scores, reference.adaboost_scores, [*ensemble, ensemble[0]], X)
