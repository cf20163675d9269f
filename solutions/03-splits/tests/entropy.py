import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "entropy"
points = 10
call = Caller(name, forbidden=["scipy.stats.entropy", "sklearn.tree"])


@test_case(name="half come back")
def half(entropy):
    call(entropy, np.array([0, 1, 1, 0])).equals(1.0)


@test_case(name="three drinks")
def three_drinks(entropy):
    call(entropy, np.array([0, 2, 1, 0])).equals(1.5)


@test_case(name="three drinks, labelled 1, 2 and 5")
def other_labels(entropy):
    call(entropy, np.array([2, 5, 1, 2])).equals(1.5)


@test_case(name="everyone comes back")
def pure(entropy):
    call(entropy, np.array([1, 1, 1])).equals(0.0)


inputs = Inputs(call, reference.entropy)


@inputs.ordinary("nodes of two to five classes")
def small_nodes(rng):
    for n in range(3, 11):
        yield small.labels(rng, n, classes=2)
        yield small.labels(rng, n, classes=3)
    for classes in (4, 5, 4, 5):
        yield small.labels(rng, 13, classes)


@inputs.edge("an empty node")
def empty(rng):
    yield np.array([], dtype=int)


@inputs.edge("pure nodes, and nodes of one or two customers")
def pure_or_tiny(rng):
    yield from map(np.array, ([0], [1], [0, 1], [1, 1], [0, 0, 0], [1] * 9))


@inputs.edge("labels with gaps between them, and many classes")
def gaps(rng):
    for names in ([1, 2], [7], [0, 2], [3, 10, 259], [65539, 3, 259, 10]):
        yield np.array(names)[small.labels(rng, len(names) + 3, len(names))]
    yield small.labels(rng, 16, classes=13)


@inputs.edge("negative labels")
def negative(rng):
    for names in ([-1, 1], [-2, 1], [-1, 0, 2], [-3, -2, -1], [-(10**9), 1 - 10**9]):
        yield np.array(names)[small.labels(rng, len(names) + 3, len(names))]


@inputs.large("large nodes with rare classes")
def rare_classes(rng):
    yield np.repeat([0, 1, 2], [rng.integers(1100, 1300), 6, 1])
    yield rng.permutation(np.append(np.zeros(1200, dtype=int), np.arange(1, 300)))


@inputs.secret("nodes of the busy season's size")
def larger_nodes(rng):
    for classes in (2, 3, 6):
        yield small.labels(rng, rng.integers(105, 300), classes)
