from functools import partial

import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "k_fold_scores"
points = 10
LOOPS = ("cross_val_score", "cross_validate", "cross_val_predict")
call = Caller(name, forbidden=[f"sklearn.model_selection.{loop}" for loop in LOOPS])


class MeanModel:
    """Predicts the mean of every y that it has ever been fitted on."""

    def __init__(self):
        self.seen = []

    def fit(self, X, y):
        self.seen += list(y)
        return self

    def predict(self, X):
        return np.full(len(X), sum(self.seen) / len(self.seen))

    def get_params(self, deep=True):  # So that scikit-learn's clone works.
        return {}


def mean_miss(y, y_pred):
    return sum(a - b for a, b in zip(y, y_pred, strict=True)) / len(y)


def largest_miss(y, y_pred):
    return max(abs(a - b) for a, b in zip(y, y_pred, strict=True))


@test_case(name="the mean tip, scored by its mean miss on two folds")
def two_folds(k_fold_scores):
    X, y = np.zeros((4, 1)), np.array([1.0, 3.0, 5.0, 11.0])
    call(k_fold_scores, MeanModel, X, y, 2, mean_miss).equals([-6.0, 6.0])


@test_case(name="the mean tip, scored by its largest miss on two folds")
def other_score(k_fold_scores):
    X, y = np.zeros((4, 1)), np.array([1.0, 3.0, 5.0, 11.0])
    call(k_fold_scores, MeanModel, X, y, 2, largest_miss).equals([7.0, 9.0])


@test_case(name="the mean tip, on folds of two rows, one and one")
def uneven(k_fold_scores):
    X, y = np.zeros((4, 1)), np.array([1, 2, 3, 9])
    call(k_fold_scores, MeanModel, X, y, 3, mean_miss).equals([-4.5, -1.0, 7.0])


class Witness(MeanModel):
    """Its predictions change with any change in the rows, or pairing, that it was fitted on."""

    def fit(self, X, y):
        self.seen.append(np.asarray(y) @ np.asarray(X))
        return self

    def predict(self, X):
        return np.asarray(X) @ sum(self.seen)


def lopsided(y, y_pred):
    return sum(a * (b - 2 * a) for a, b in zip(y, y_pred, strict=True))


def drawn(rng, n, d):
    return small.features(rng, n, d), rng.permutation(n) * 1.5 + 1


inputs = Inputs(call, reference.k_fold_scores)


@inputs.ordinary("a few rows, with several models and scores")
def few_rows(rng):
    for n, k in [(4, 2), (5, 2), (6, 3), (7, 3), (8, 3)]:
        yield MeanModel, *drawn(rng, n, 2), k, mean_miss
        yield Witness, *drawn(rng, n, 2), k, lopsided
    stump = partial(DecisionTreeRegressor, max_depth=1, random_state=0)
    yield stump, *drawn(rng, 6, 1), 2, mean_miss


@inputs.edge("as many folds as rows")
def leave_one_out(rng):
    for n in (2, 3, 12):
        yield Witness, *drawn(rng, n, 2), n, lopsided


@inputs.edge("integer labels, with predictions that are fractions")
def integers(rng):
    yield MeanModel, np.zeros((4, 1)), np.array([-2, 1, 5, 2]), 2, largest_miss
    yield Witness, small.numbers(rng, (5, 2)), np.array([-2, 1, 5, 1, 1]), 3, lopsided


@inputs.edge("repeated rows")
def repeats(rng):
    X, y = drawn(rng, 3, 2)
    rows = [0, 1, 0, 2, 2, 1]
    yield Witness, X[rows], y[rows], 3, lopsided


@inputs.secret("ten folds of many rows")
def many_rows(rng):
    yield Witness, rng.normal(size=(103, 4)), rng.normal(size=103), 10, lopsided
