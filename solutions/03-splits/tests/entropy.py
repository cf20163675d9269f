import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "entropy"
points = 10
call = Caller(name, forbidden=["scipy.stats.entropy", "sklearn.tree"])


@test_case(name="half come back")
def half(entropy):
    call(entropy, np.array([0, 1, 1, 0])).equals(1.0)


@test_case(name="three drinks, labelled 1, 2 and 5")
def three_drinks(entropy):
    call(entropy, np.array([2, 5, 1, 2])).equals(1.5)


@test_case(name="everyone comes back")
def pure(entropy):
    call(entropy, np.array([1, 1, 1])).equals(0.0)


def agrees(entropy, y):
    call.agrees(entropy, reference.entropy, np.asarray(y, dtype=int))


def shuffled(labels, counts):
    return call.rng(labels).permutation(np.repeat(labels, counts))


@test_case(name="who came back in the busy season", hidden=True)
def season(entropy):
    agrees(entropy, busy_season(int(call.rng().integers(200, 300))).comes_back)


@test_case(name="an empty node", hidden=True)
def empty(entropy):
    agrees(entropy, [])


@test_case(name="nodes of one or two customers, and pure nodes", hidden=True)
def small_or_pure(entropy):
    for y in ([4], [0], [3, 8], [0] * 5, [7] * 9):
        agrees(entropy, y)


@test_case(name="many classes, in no order", hidden=True)
def many_classes(entropy):
    agrees(entropy, shuffled([0, 1, 2, 3, 4], [9, 2, 14, 5, 1]))
    agrees(entropy, call.rng().integers(0, 400, 500))
    agrees(entropy, call.rng().permutation(13))


@test_case(name="labels with gaps between them", hidden=True)
def gaps(entropy):
    agrees(entropy, shuffled([1, 2], [4, 7]))
    agrees(entropy, shuffled([3, 10, 259, 65539], [6, 11, 2, 4]))


@test_case(name="negative labels", hidden=True)
def negative(entropy):
    agrees(entropy, shuffled([-1, 1], [8, 5]))
    agrees(entropy, shuffled([-2, 1], [3, 6]))
    agrees(entropy, shuffled([-3, -2, -1, 0, 2], [3, 7, 1, 5, 10]))
    agrees(entropy, shuffled([0, 1, 2], [5, 3, 9]) - 10**9)


@test_case(name="large nodes with rare classes", hidden=True)
def rare_class(entropy):
    agrees(entropy, np.repeat([0, 1, 2], [call.rng().integers(1100, 1300), 6, 1]))
    agrees(entropy, np.repeat([0, 1], [1500, 1]))
    agrees(entropy, np.append(np.zeros(1200), np.arange(1, 31)))
