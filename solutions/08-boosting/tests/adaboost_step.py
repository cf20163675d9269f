import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "adaboost_step"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])
PARTS = ("error", "alpha", "new_w")


@test_case(name="one wrong out of four, with equal weights")
def one_of_four(adaboost_step):
    result = call(adaboost_step, np.array([1, 1, 0, 0]), np.array([1, 1, 0, 1]), np.full(4, 0.25))
    result.equals((0.25, np.log(3), [1 / 6, 1 / 6, 1 / 6, 1 / 2]), *PARTS)


@test_case(name="unequal weights, labels −1 and 1, and a learning rate of 0.5")
def half_rate(adaboost_step):
    y, y_pred, w = np.array([-1, 1, 1]), np.array([1, 1, 1]), np.array([0.2, 0.3, 0.5])
    result = call(adaboost_step, y, y_pred, w, 0.5)
    result.equals((0.2, np.log(2), [1 / 3, 1 / 4, 5 / 12]), *PARTS)


@test_case(name="a perfect learner, and a useless one")
def special_cases(adaboost_step):
    y, w = np.array([0, 1, 1]), np.array([0.5, 0.25, 0.25])
    call(adaboost_step, y, np.array([0, 1, 1]), w).equals((0.0, 1.0, w), *PARTS)
    call(adaboost_step, y, np.array([1, 0, 1]), w).equals((0.75, 0.0, w), *PARTS)


def agrees(adaboost_step, *args, **options):
    call.agrees(adaboost_step, reference.adaboost_step, *args, parts=PARTS, **options)


def learner(error, labels=(0, 1), n=12):
    """Labels, predictions and uneven weights, with this much weight on a third of the rows."""
    rng = call.rng((error, labels, n))
    classes, wrong = np.arange(n) % 2, np.arange(n) < n // 3
    w = rng.uniform(0.2, 1, n)
    w *= np.where(wrong, error / w[wrong].sum(), (1 - error) / w[~wrong].sum())
    order, labels = rng.permutation(n), np.array(labels)
    return labels[classes][order], labels[classes ^ wrong][order], w[order]


@test_case(name="rules of thumb on the busy season, at the default rate", hidden=True)
def season(adaboost_step):
    shop, w = busy_season(), call.rng().uniform(0.5, 1, 300)
    rule = (shop.X[:, 4] < 7).astype(int)
    agrees(adaboost_step, shop.comes_back, rule, np.full(300, 1 / 300))
    agrees(adaboost_step, shop.comes_back, rule, w / w.sum())


@test_case(name="other codings of the two classes", hidden=True)
def codings(adaboost_step):
    for labels in [(-1, 1), (1, 2), (-7, -3), (0, 5), (10**9, 10**9 + 1)]:
        agrees(adaboost_step, *learner(0.3, labels))


@test_case(name="learning rates below and above 1", hidden=True)
def rates(adaboost_step):
    for rate in (0.01, call.rng().uniform(0.2, 0.8), 2, 3.5):
        agrees(adaboost_step, *learner(0.15), rate)


@test_case(name="an error of 0, at any learning rate", hidden=True)
def no_error(adaboost_step):
    y, y_pred, w = learner(0.0, (2, 4))  # Its wrong rows have no weight.
    agrees(adaboost_step, y, y_pred, w, 0.3)
    y, _, w = learner(0.4)
    agrees(adaboost_step, y, y, w, 2.0)
    agrees(adaboost_step, np.array([1]), np.array([1]), np.array([1.0]))


@test_case(name="an error of one half or more", hidden=True)
def no_better_than_chance(adaboost_step):
    y, w = np.array([0, 1, 1, 0]), np.array([0.125, 0.5, 0.25, 0.125])
    agrees(adaboost_step, y, np.array([0, 0, 1, 0]), w)
    agrees(adaboost_step, y, 1 - y, w)
    agrees(adaboost_step, *learner(0.5004))
    agrees(adaboost_step, *learner(0.8, (3, 9)), 0.5)


@test_case(name="errors close to the two special cases", hidden=True)
def nearly_special(adaboost_step):
    agrees(adaboost_step, *learner(0.4996))
    agrees(adaboost_step, *learner(0.02))
    # A guard such as error + 1e-8 is fair, though it shows in the logarithm of so small an error.
    for error, tolerance in [(1e-4, 1e-3), (1e-5, 1e-3), (4e-7, 1e-2)]:
        agrees(adaboost_step, *learner(error), tolerance=tolerance)


@test_case(name="one class only, and weights that outvote the count of rows", hidden=True)
def lopsided(adaboost_step):
    w = np.array([0.05, 0.1, 0.0, 0.15, 0.7])
    agrees(adaboost_step, np.array([0, 1, 0, 1, 1]), np.array([1, 0, 1, 0, 1]), w)
    agrees(adaboost_step, np.ones(5, dtype=int), np.array([1, 0, 1, 0, 1]), w)
    agrees(adaboost_step, np.array([0, 1, 1, 0, 0]), np.zeros(5, dtype=int), w)
