import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "roc_auc"
points = 10
call = Caller(name, forbidden=["sklearn.metrics.roc_auc_score", "sklearn.metrics.roc_curve"])


@test_case(name="five pairs out of six in the right order")
def five_of_six(roc_auc):
    call(roc_auc, np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.6, 0.4, 0.2, -0.5])).equals(5 / 6)


@test_case(name="a tie")
def tie(roc_auc):
    call(roc_auc, np.array([0, 1, 0, 1]), np.array([0.1, 0.5, 0.5, 0.8])).equals(0.875)


@test_case(name="worse than guessing")
def backwards(roc_auc):
    call(roc_auc, np.array([0, 1, 0, 0]), np.array([3.0, 2.0, 1.0, 4.0])).equals(1 / 3)


def agrees(roc_auc, y, scores):
    call.agrees(roc_auc, reference.roc_auc, y, scores)


def labels(ones, zeros):
    return call.rng(ones).permutation(np.repeat([1, 0], [ones, zeros]))


@test_case(name="the busy season, ranked by waiting time", hidden=True)
def season(roc_auc):
    shop = busy_season(200)
    agrees(roc_auc, shop.comes_back, -shop.X[:, 4])


@test_case(name="whole-number scores with many ties", hidden=True)
def many_ties(roc_auc):
    y = labels(17, 26)
    agrees(roc_auc, y, call.rng().integers(-2, 3, 43) + y)
    agrees(roc_auc, y, call.rng().integers(0, 2, 43))


@test_case(name="the same score for everyone", hidden=True)
def all_tied(roc_auc):
    agrees(roc_auc, labels(3, 8), np.full(11, 0.3))
    agrees(roc_auc, np.array([1, 0]), np.zeros(2))


@test_case(name="a perfect ranking, and its reverse", hidden=True)
def extremes(roc_auc):
    y = labels(6, 9)
    scores = 2 * y + call.rng().uniform(size=15)
    agrees(roc_auc, y, scores)
    agrees(roc_auc, y, -scores)


@test_case(name="a class with a single customer", hidden=True)
def rare_class(roc_auc):
    for y in (labels(1, 20), labels(20, 1)):
        agrees(roc_auc, y, call.rng().normal(size=21))


@test_case(name="scores that are huge, tiny or barely different", hidden=True)
def scales(roc_auc):
    y = labels(14, 11)
    scores = call.rng().normal(size=25) + 1.5 * y
    for moved in (scores * 1e12, scores * 1e-14, 1000 + scores * 1e-7):
        agrees(roc_auc, y, moved)


@test_case(name="scores that are all negative, with rows sorted by label", hidden=True)
def negative(roc_auc):
    y = np.repeat([1, 0], [12, 7])
    scores = call.rng().normal(-20, 1, 19).round(1) + y
    agrees(roc_auc, y, scores)
    agrees(roc_auc, y[::-1], scores[::-1])
