import warnings

import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_vote_and_bag"
points = 10
call = Caller(name)
PARTS = ("vote_labels", "bag_labels", "oob_accuracy")


@test_case(name="three groups, and one customer like no other", points=3)
def groups(sklearn_vote_and_bag):
    # Trees can single out the three customers at 1.5, but a line and seven neighbours cannot.
    # Out of bag, no tree can know the label of the customer at −2. They get the other 16 right.
    X_test = np.array([[-0.7], [0.4], [1.5], [-2.0]])
    X_train, y_train = X_test.repeat([6, 7, 3, 1], axis=0), np.repeat([0, 1, 0, 2], [6, 7, 3, 1])
    result = call(sklearn_vote_and_bag, X_train, y_train, X_test, 8)
    result.equals(([0, 1, 1, 0], [0, 1, 0, 0], 16 / 17), *PARTS)


def agrees(sklearn_vote_and_bag, X_train, y_train, X_test, *n_estimators):
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    args = ((X_train - mean) / std, y_train, (X_test - mean) / std, *n_estimators)
    call.agrees(sklearn_vote_and_bag, quiet_reference, *args, parts=PARTS)


def quiet_reference(*args):
    # A bag of a few trees leaves some rows with no judge, which is no concern of the instructor's.
    with warnings.catch_warnings(action="ignore"):
        return reference.sklearn_vote_and_bag(*args)


@test_case(name="the busy season, with the default number of trees", hidden=True, points=4)
def season(sklearn_vote_and_bag):
    shop = busy_season(500, call.rng().integers(10**6))
    agrees(sklearn_vote_and_bag, shop.X[:120], shop.comes_back[:120], shop.X[120:])


@test_case(name="three classes, tied splits, and another number of trees", hidden=True, points=3)
def tied_splits(sklearn_vote_and_bag):
    # With repeated columns random_state decides the splits, and on few rows the penalty counts.
    rng = call.rng()
    X_train = np.tile(rng.normal(size=(61, 4)), 2)
    y_train = np.array([-2, 3, 7])[(X_train[:, :3] + rng.normal(size=(61, 3))).argmax(axis=1)]
    agrees(sklearn_vote_and_bag, X_train, y_train, rng.normal(size=(500, 8)), 3)
