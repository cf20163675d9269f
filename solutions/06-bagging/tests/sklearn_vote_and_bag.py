import warnings

import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop.signatures import require_default_size

OK_FORMAT = False
name = "sklearn_vote_and_bag"
points = 10
call = Caller(name)
PARTS = ("vote_labels", "bag_labels", "oob_accuracy")


@test_case(name="three groups, and one customer like no other")
def groups(sklearn_vote_and_bag):
    # Trees can single out the three customers at 1.5, but a line and seven neighbours cannot.
    X_test = np.array([[-0.7], [0.4], [1.5], [-2.0]])
    X_train, y_train = X_test.repeat([6, 7, 3, 1], axis=0), np.repeat([0, 1, 0, 2], [6, 7, 3, 1])
    with warnings.catch_warnings(action="ignore"):  # Two trees leave some rows with no judge.
        result = call(sklearn_vote_and_bag, X_train, y_train, X_test, 2)
    result.equals(([0, 1, 1, 0], [0, 1, 0, 0], 14 / 17), *PARTS)
    require_default_size(call, sklearn_vote_and_bag, 20)


def on_random_customers(sklearn_vote_and_bag, classes, n_estimators, n_test, seed):
    """Call it on 61 training rows and n_test test rows."""
    rng = np.random.default_rng(seed)
    # With repeated columns random_state decides the splits, and on few rows the penalty counts.
    X_train = np.tile(rng.normal(size=(61, 4)), 2)
    X_train = (X_train - X_train.mean(axis=0)) / X_train.std(axis=0)
    y_train = np.array(classes)[(X_train + rng.normal(size=(61, 8)))[:, : len(classes)].argmax(1)]
    with warnings.catch_warnings(action="ignore"):  # So few trees leave some rows with no judge.
        return sklearn_vote_and_bag(X_train, y_train, rng.normal(size=(n_test, 8)), n_estimators)


def judge(result, expected, *_):
    *labels, oob_accuracy = result.parts(*PARTS)
    for part, wanted in zip(labels, expected[:2], strict=True):
        said = part.array(len(wanted))
        row = np.argmax(said != wanted)
        detail = f"{np.sum(said != wanted)} labels differ, and first that of test row {row}.\n"
        detail += f"expected: {wanted[row]}\nactual:   {said[row]:g}"
        part.require(
            (said == wanted).all(), "is not right.", detail, seen=np.flatnonzero(said != wanted)
        )
    oob_accuracy.equals(expected[2])


# Each call fits three models and a bag, so there are few. This one tells every setting apart.
inputs = Inputs(call, reference.sklearn_vote_and_bag, judge=judge, probe=on_random_customers)


@inputs.ordinary("three classes, tied splits, and a bag of two trees")
def three_classes(rng):
    # A wrong penalty or number of neighbours changes only a few labels in a thousand.
    yield [-2, 3, 7], 2, 1000, 0


@inputs.secret("two classes, and other customers")
def two_classes(rng):
    yield [0, 1], 1, 105, int(rng.integers(2**32))
