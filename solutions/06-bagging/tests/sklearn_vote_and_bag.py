import warnings

import numpy as np
from otter.test_files import test_case

import reference
from coffeeshop.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_vote_and_bag"
points = 10
call = Caller(name)


PARTS = ("vote_labels", "bag_labels", "oob_accuracy")


@test_case(name="two groups, and one customer like no other")
def groups(sklearn_vote_and_bag):
    # Trees that never saw the last customer cannot know her label. They get the other 15 right.
    X_train = np.array([[-1.0]] * 8 + [[0.8]] * 7 + [[2.4]])
    y_train, X_test = np.array([0] * 8 + [1] * 7 + [2]), np.array([[0.8], [-1.0]])
    result = call(sklearn_vote_and_bag, X_train, y_train, X_test, 9)
    result.equals(([1, 0], [1, 0], 15 / 16), *PARTS)


def agrees(sklearn_vote_and_bag, X_train, y_train, X_test, *n_estimators):
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    args = ((X_train - mean) / std, y_train, (X_test - mean) / std, *n_estimators)
    call.agrees(sklearn_vote_and_bag, quiet_reference, *args, parts=PARTS)


def quiet_reference(*args):
    # A bag of a few trees leaves some rows with no judge, which is no concern of the instructor's.
    with warnings.catch_warnings(action="ignore"):
        return reference.sklearn_vote_and_bag(*args)


@test_case(name="the busy season, with the default number of trees", hidden=True)
def season(sklearn_vote_and_bag):
    shop = busy_season(500, call.rng().integers(10**6))
    agrees(sklearn_vote_and_bag, shop.X[:120], shop.comes_back[:120], shop.X[120:])


@test_case(name="three classes, and another number of trees", hidden=True)
def three_classes(sklearn_vote_and_bag):
    rng = call.rng()
    X, y = rng.normal(size=(400, 3)), rng.choice([-2, 3, 7], 100)
    agrees(sklearn_vote_and_bag, X[:100], y, X[100:], 4)


@test_case(name="tied splits, which random_state decides", hidden=True)
def tied_splits(sklearn_vote_and_bag):
    rng = call.rng("ties")
    X_train, y_train = np.tile(rng.normal(size=(60, 2)), 4), rng.permutation(60) % 2
    agrees(sklearn_vote_and_bag, X_train, y_train, rng.normal(size=(300, 8)), 3)
