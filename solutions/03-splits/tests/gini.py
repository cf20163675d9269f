import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "gini"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="three come back and one does not")
def three_to_one(gini):
    call(gini, np.array([1, 1, 0, 1])).equals(0.375)


@test_case(name="three drinks, labelled 1, 2 and 5")
def three_drinks(gini):
    call(gini, np.array([2, 5, 1, 2, 2])).equals(0.56)


@test_case(name="everyone comes back, or nobody is there")
def nothing_mixed(gini):
    call(gini, np.array([1, 1, 1])).equals(0.0)
    call(gini, np.array([], dtype=int)).equals(0.0)


def agrees(gini, y):
    call.agrees(gini, reference.gini, np.asarray(y, dtype=int))


def shuffled(labels, counts):
    return call.rng(labels).permutation(np.repeat(labels, counts))


@test_case(name="who came back in the busy season", hidden=True)
def season(gini):
    agrees(gini, busy_season(int(call.rng().integers(200, 300))).comes_back)


@test_case(name="an empty node", hidden=True)
def empty(gini):
    agrees(gini, [])


@test_case(name="nodes of one or two customers, and pure nodes", hidden=True)
def small_or_pure(gini):
    for y in ([4], [0], [3, 8], [0] * 5, [7] * 9):
        agrees(gini, y)


@test_case(name="many classes, in no order", hidden=True)
def many_classes(gini):
    agrees(gini, shuffled([0, 1, 2, 3, 4], [9, 2, 14, 5, 1]))
    agrees(gini, call.rng().integers(0, 400, 500))
    agrees(gini, call.rng().permutation(13))


@test_case(name="labels with gaps between them", hidden=True)
def gaps(gini):
    agrees(gini, shuffled([1, 2], [4, 7]))
    agrees(gini, shuffled([3, 10, 259, 65539], [6, 11, 2, 4]))


@test_case(name="negative labels", hidden=True)
def negative(gini):
    agrees(gini, shuffled([-1, 1], [8, 5]))
    agrees(gini, shuffled([-2, 1], [3, 6]))
    agrees(gini, shuffled([-3, -2, -1, 0, 2], [3, 7, 1, 5, 10]))
    agrees(gini, shuffled([0, 1, 2], [5, 3, 9]) - 10**9)


@test_case(name="large nodes with rare classes", hidden=True)
def rare_class(gini):
    agrees(gini, np.repeat([0, 1, 2], [call.rng().integers(1100, 1300), 6, 1]))
    agrees(gini, np.repeat([0, 1], [1500, 1]))
    agrees(gini, np.append(np.zeros(1200), np.arange(1, 31)))
