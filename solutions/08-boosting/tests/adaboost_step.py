import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import small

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


def learner(rng, error, labels=(0, 1), n=4, digits=9):
    """Labels, predictions and uneven weights, with this much weight on a third of the rows."""
    classes, wrong = np.arange(n) % 2, np.arange(n) < max(1, n // 3)
    w = rng.integers(1, 6, n) * 1.0
    w *= np.where(wrong, error / w[wrong].sum(), (1 - error) / w[~wrong].sum())
    w[:-1] = w[:-1].round(digits)
    w[-1] = round(1 - w[:-1].sum(), digits)
    order, labels = rng.permutation(n), np.array(labels)
    return labels[classes][order], labels[classes ^ wrong][order], w[order]


def arrays(y, y_pred, w, *learning_rate):
    return np.array(y), np.array(y_pred), np.array(w), *learning_rate


inputs = Inputs(call, reference.adaboost_step, parts=PARTS)


@inputs.ordinary("a few rows, at several learning rates")
def few_rows(rng):
    yield arrays([0, 1], [1, 1], [0.2, 0.8])
    yield arrays([1, 0], [0, 0], [0.2, 0.8], 0.5)
    yield arrays([0, 1, 1], [0, 1, 0], [0.5, 0.25, 0.25], 2.0)
    yield arrays([0, 1, 0, 1, 1], [0, 1, 1, 0, 1], [0.2] * 5)
    # Most rows are wrong, but they are light.
    yield arrays([0, 1, 1], [1, 0, 1], [0.1, 0.2, 0.7])
    for error, n in [(0.1, 3), (0.4, 4), (0.3, 6), (0.45, 7)]:
        yield learner(rng, error, n=n, digits=2)
        yield *learner(rng, error, n=n, digits=3), float(small.numbers(rng, (), 0, 0.9, 0.1))


@inputs.edge("other codings of the two classes")
def codings(rng):
    for labels in [(-1, 1), (1, 2), (-7, -3), (0, 5), (10**9, 10**9 + 1)]:
        yield learner(rng, 0.3, labels, n=6, digits=2)


@inputs.edge("an error of 0, at any learning rate")
def no_error(rng):
    yield arrays([0, 1], [0, 1], [0.25, 0.75])
    yield arrays([0, 1], [0, 1], [0.25, 0.75], 0.5)
    yield arrays([0, 1, 1], [1, 1, 1], [0.0, 0.25, 0.75], 2.0)  # Its wrong row has no weight.
    yield arrays([1], [1], [1.0])


@inputs.edge("an error of one half or more")
def no_better_than_chance(rng):
    yield arrays([0, 1], [0, 0], [0.25, 0.75])
    yield arrays([0, 1, 1], [0, 0, 1], [0.25, 0.5, 0.25], 0.5)
    yield arrays([0, 1], [1, 0], [0.25, 0.75], 2.0)
    yield arrays([0, 1], [1, 1], [0.5004, 0.4996])


def is_close(result, _, *args):
    # A guard such as error + 1e-8 is fair, though it shows in the logarithm of so small an error.
    tolerance = 1e-2 if args[2][0] < 1e-6 else 1e-3
    result.equals(reference.adaboost_step(*args), *PARTS, tolerance=tolerance)


@inputs.edge("errors close to the two special cases, a tiny rate, and one class only")
def nearly_special(rng):
    yield arrays([0, 1], [1, 1], [0.4996, 0.5004])
    yield arrays([0, 1], [1, 1], [0.02, 0.98], 0.01)
    yield arrays([1, 1, 1], [1, 0, 1], [0.0, 0.25, 0.75], 2)
    for error in (1e-4, 1e-5, 4e-7):
        yield Input(*arrays([0, 1], [1, 1], [error, 1 - error])).judged_by(is_close)


@inputs.secret("more rows")
def more(rng):
    yield learner(rng, rng.uniform(0.1, 0.45), n=105)
    yield *learner(rng, rng.uniform(0.1, 0.45), n=25), rng.uniform(1.1, 3)
