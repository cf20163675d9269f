import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs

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


def node(rng, labels, counts):
    return rng.permutation(np.repeat(labels, counts))


inputs = Inputs(call, reference.majority_class, tolerance=0)


@inputs.ordinary("small nodes with one winner")
def small_nodes(rng):
    for counts in ([2, 1], [1, 2], [2, 3], [3, 1, 2], [1, 3, 2], [2, 1, 3], [3, 2, 4, 1]):
        yield node(rng, range(len(counts)), counts)
        yield node(rng, np.sort(rng.choice(np.arange(1, 10), len(counts), replace=False)), counts)
    yield np.array([1, 1, 1, 8, 2, 8, 3, 8, 4, 8, 5, 5, 5])


@inputs.edge("a single customer, and a pure node")
def pure(rng):
    yield from map(np.array, ([0], [1], [4, 4, 4]))


@inputs.edge("negative labels, and labels far from zero")
def any_labels(rng):
    yield node(rng, [-1, 1], [2, 1])
    yield node(rng, [-8, -3, 0, 8], [1, 3, 1, 2])
    yield node(rng, [12, 300, 1_200_001], [1, 1, 2])
    yield node(rng, [0, 1, 2], [1, 2, 1]) - 10**9


@inputs.edge("ties")
def ties(rng):
    yield from map(np.array, ([1, 0], [0, 1], [16, 9, 24], [8, 8, 1, 1], [4, 6, 6, 4]))
    # Among this many classes, NumPy's default sort does not keep tied counts in their order.
    for first in (2, 5, 11):
        yield node(rng, range(40), 1 + (np.arange(40) >= first))


@inputs.large("large nodes, won narrowly")
def narrow_win(rng):
    votes = rng.integers(500, 600)
    yield np.repeat([0, 2, 3], [votes, votes + 1, 200])
    yield np.repeat([0, 2], [255, 256])


@inputs.secret("larger nodes")
def larger_nodes(rng):
    for classes in (2, 3, 6):
        yield node(rng, range(classes), rng.choice(np.arange(5, 60), classes, replace=False))
