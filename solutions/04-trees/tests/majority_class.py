import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "majority_class"
points = 10
call = Caller(name)


@test_case(name="three of five come back")
def most_come_back(majority_class):
    call(majority_class, np.array([0, 1, 1, 0, 1])).equals(1)


@test_case(name="three drinks, labelled 2, 5 and 9")
def three_drinks(majority_class):
    call(majority_class, np.array([9, 2, 9, 5, 9, 2, 5])).equals(9)


@test_case(name="a tie between 7 and 3")
def tie(majority_class):
    call(majority_class, np.array([7, 3, 3, 7, 1])).equals(3)


def agrees(majority_class, y):
    y = np.asarray(y)
    call(majority_class, y).equals(reference.majority_class(y), tolerance=0)


def shuffled(labels, counts):
    return call.rng(labels).permutation(np.repeat(labels, counts))


@test_case(name="who came back, after short waits and after long ones", hidden=True)
def season(majority_class):
    shop = busy_season()
    short = shop.X[:, 4] <= call.rng().uniform(5, 8)
    agrees(majority_class, shop.comes_back[short])
    agrees(majority_class, shop.comes_back[~short])


@test_case(name="a single customer, and a pure node", hidden=True)
def pure(majority_class):
    for y in ([6], [0], [4] * 5):
        agrees(majority_class, y)


@test_case(name="many classes, none of which has half", hidden=True)
def many_classes(majority_class):
    agrees(majority_class, shuffled([0, 1, 2, 3, 4, 5], [4, 5, 3, 2, 6, 5]))
    agrees(majority_class, [1, 1, 1, 8, 2, 8, 3, 8, 4, 8, 5, 5, 5])


@test_case(name="negative labels", hidden=True)
def negative(majority_class):
    agrees(majority_class, shuffled([-1, 1], [6, 5]))
    agrees(majority_class, shuffled([-8, -3, 0, 8], [3, 5, 2, 4]))


@test_case(name="labels far from zero", hidden=True)
def large(majority_class):
    agrees(majority_class, shuffled([12, 300, 1_200_001], [3, 2, 4]))
    agrees(majority_class, shuffled([0, 1, 2], [3, 4, 2]) - 10**9)


@test_case(name="ties of every kind", hidden=True)
def ties(majority_class):
    for y in ([1, 0], [0, 1], [16, 9, 24], [2, -2, -5, -5, 2, -2], [8, 8, 1, 1], [4, 6, 6, 4]):
        agrees(majority_class, y)
    # Among this many classes, NumPy's default sort does not keep tied counts in their order.
    for first in (2, 5, 11):
        agrees(majority_class, shuffled(list(range(40)), 1 + (np.arange(40) >= first)))


@test_case(name="large nodes, won narrowly", hidden=True)
def narrow_win(majority_class):
    votes = int(call.rng().integers(500, 600))
    agrees(majority_class, np.repeat([0, 2, 3], [votes, votes + 1, 200]))
    agrees(majority_class, np.repeat([0, 2], [255, 256]))
