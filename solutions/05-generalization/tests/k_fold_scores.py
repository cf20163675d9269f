import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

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


def agrees(k_fold_scores, X, y, k, make_model=Witness, score=lopsided):
    call.agrees(k_fold_scores, reference.k_fold_scores, make_model, X, y, k, score)


def drawn(n, d):
    rng = call.rng((n, d))
    return rng.normal(size=(n, d)), rng.normal(size=n)


@test_case(name="ten folds of the busy season", hidden=True)
def season(k_fold_scores):
    shop = busy_season()
    agrees(k_fold_scores, shop.X, shop.tip, 10)


@test_case(name="folds of unequal sizes", hidden=True)
def unequal(k_fold_scores):
    agrees(k_fold_scores, *drawn(23, 3), 5)


@test_case(name="as many folds as rows", hidden=True)
def leave_one_out(k_fold_scores):
    agrees(k_fold_scores, *drawn(33, 2), 33)


@test_case(name="a single feature", hidden=True)
def single_feature(k_fold_scores):
    agrees(k_fold_scores, *drawn(9, 1), 2)


@test_case(name="integer labels, with predictions that are fractions", hidden=True)
def integers(k_fold_scores):
    X, _ = drawn(14, 2)
    agrees(k_fold_scores, X, call.rng().choice([-2, 1, 5], 14), 3)


@test_case(name="repeated rows", hidden=True)
def repeats(k_fold_scores):
    X, y = drawn(4, 5)
    rows = [0, 1, 2, 0, 3, 3, 1, 0]
    agrees(k_fold_scores, X[rows], y[rows], 4)


@test_case(name="another model, another score, and very small targets", hidden=True)
def another(k_fold_scores):
    X, y = drawn(17, 2)
    agrees(k_fold_scores, X, y, 7, MeanModel, largest_miss)
