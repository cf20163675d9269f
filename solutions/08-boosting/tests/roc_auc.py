import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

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


def ranked(rng, ones, zeros, step=0.1):
    """Different scores, in a ranking that is neither perfect, nor the reverse, nor even."""
    n = ones + zeros
    while True:
        y = rng.permutation(np.repeat([1, 0], [ones, zeros]))
        scores = np.round(rng.permutation(max(9, 2 * n))[:n] * step + step, 9)
        if reference.roc_auc(y, scores) not in (0, 0.5, 1):
            return y, scores


def arrays(y, scores):
    return np.array(y), np.array(scores)


inputs = Inputs(call, reference.roc_auc)


@inputs.ordinary("a few customers, ranked well or badly")
def few_customers(rng):
    yield arrays([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.8])
    yield arrays([1, 0, 1, 0], [0.1, 0.3, 0.4, 0.8])
    yield arrays([0, 1, 1, 0, 0], [-0.9, -0.2, 0.6, 0.1, -0.5])
    for ones, zeros in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (7, 3)]:
        yield ranked(rng, ones, zeros)
    yield ranked(rng, 3, 3, step=1.5)
    yield ranked(rng, 3, 7, step=0.001)


@inputs.edge("tied scores")
def tied(rng):
    yield arrays([1, 0], [0.5, 0.5])
    yield arrays([0, 1], [0.5, 0.5])
    yield arrays([1, 0, 0, 1], [0.5, 0.5, 0.2, 0.9])
    yield arrays([1, 1, 0, 0, 0], [0.7, 0.7, 0.2, 0.2, 0.9])
    yield arrays([0, 1, 1, 0, 1, 0, 0], [1, 1, 1, 0, 0, 0, 2])


@inputs.edge("a perfect ranking, its reverse, and a class with a single customer")
def extremes(rng):
    yield arrays([0, 1], [0.2, 0.7])
    yield arrays([1, 1, 0], [0.2, 0.3, 0.7])
    yield arrays([0, 0, 1, 0], [0.1, 0.2, 0.3, 0.4])


@inputs.edge("scores that are huge, tiny, negative or barely different")
def scales(rng):
    y, scores = arrays([0, 1, 0, 1], [1.0, 2.0, 3.0, 4.0])
    for moved in (scores * 1e12, scores * 1e-14, scores - 20, 1000 + scores * 1e-7):
        yield y, moved


@inputs.secret("more customers")
def more(rng):
    y = small.labels(rng, 105)
    yield y, rng.normal(size=105) + y
