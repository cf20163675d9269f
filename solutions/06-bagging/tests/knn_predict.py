import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "knn_predict"
points = 10
call = Caller(name, forbidden=["sklearn.neighbors"])


@test_case(name="five customers on a line, and three neighbours")
def line(knn_predict):
    X_train, y_train = np.array([[1.0], [2.0], [4.0], [7.0], [8.0]]), np.array([1, 0, 0, 1, 1])
    call(knn_predict, X_train, y_train, np.array([[0.0], [6.0]]), 3).equals([0, 1])


@test_case(name="the nearest as the crow flies")
def crow(knn_predict):
    X_train, y_train = np.array([[0.0, 5.0], [3.0, 3.0], [-6.0, 0.0]]), np.array([4, 7, 9])
    call(knn_predict, X_train, y_train, np.array([[0.0, 0.0], [-5.0, 1.0]]), 1).equals([7, 9])


@test_case(name="a tied vote")
def tied_vote(knn_predict):
    X_train, y_train = np.array([[0.0], [3.0], [9.0]]), np.array([5, 2, 5])
    call(knn_predict, X_train, y_train, np.array([[1.0], [8.0]]), 2).equals([2, 2])


def is_clear(row, X_train, y_train, k):
    """Whether no distance is 0, and neither the distances nor the vote are tied."""
    distances = np.linalg.norm(X_train - row, axis=1)
    counts = np.unique(y_train[distances.argsort()[:k]], return_counts=True)[1]
    gaps = np.diff(np.sort(distances), prepend=0)[: k + 1]
    return gaps.min() > 1e-4 and np.sum(counts == counts.max()) == 1


def customers(rng, m, d, n, k, labels=(0, 1), step=1):
    while True:
        X_train, X = (small.numbers(rng, (rows, d), -9, 9, step) for rows in (m, 4 * n))
        y_train = np.array(labels)[small.labels(rng, m, len(labels))]
        clear = [row for row in X if is_clear(row, X_train, y_train, k)]
        if len(clear) >= n:
            return X_train, y_train, np.array(clear[:n]), k


def arrays(X_train, y_train, X, k):
    return np.array(X_train), np.array(y_train), np.array(X), k


inputs = Inputs(call, reference.knn_predict)


@inputs.ordinary("a few customers, with two classes or three")
def few_customers(rng):
    yield arrays([[1.0], [5.0]], [1, 0], [[2.0], [4.0], [7.0]], 1)
    # The vote overrules the nearest row, however near it is.
    yield arrays([[1.0], [5.0], [6.0], [9.0]], [0, 1, 1, 0], [[1.5], [8.5]], 3)
    # Adding the differences, or taking the largest, would choose another row.
    yield arrays([[0.0, 5.0], [3.0, 3.0]], [0, 1], [[0.0, 0.0], [-1.0, 6.0]], 1)
    yield arrays([[0.0, 5.0], [4.0, 4.0]], [0, 1], [[0.0, 0.0], [5.0, 5.0]], 1)
    # With one neighbour fewer, the vote would be tied.
    yield arrays([[1.0], [2.0], [3.0], [4.0], [9.0]], [1, 4, 7, 7, 1], [[0.0], [3.75]], 4)
    # Standard units would choose another row too.
    yield arrays([[10.0, 0.0], [50.0, 1.0]], [0, 1], [[25.0, 1.0], [35.0, 0.0]], 1)
    for m, d, n, k in [(5, 1, 2, 3), (5, 2, 4, 3), (6, 3, 3, 1), (8, 2, 4, 5), (9, 2, 5, 4)]:
        yield customers(rng, m, d, n, k)
        yield customers(rng, m, d, n, k, labels=(1, 4, 7))
    yield customers(rng, 14, 3, 8, 7, labels=(0, 1, 2), step=0.1)
    yield arrays([[0.11], [0.14]], [0, 1], [[0.124], [0.126]], 1)


@inputs.edge("tied votes")
def tied_votes(rng):
    yield arrays([[0.0], [3.0]], [1, 0], [[1.0], [2.0]], 2)
    yield arrays([[0.0], [3.0]], [0, 1], [[1.0], [-1.0]], 2)
    yield arrays([[0.0], [3.0], [7.0], [20.0]], [9, 3, 10, 0], [[1.0], [6.0]], 3)


@inputs.edge("negative and large labels")
def any_labels(rng):
    yield customers(rng, 4, 1, 2, 3, labels=(-1, 1))
    yield customers(rng, 6, 2, 4, 3, labels=(-7, -2, 0))
    yield customers(rng, 4, 1, 3, 1, labels=(200_000, 200_001))


@inputs.edge("equally distant rows, and rows that are in the training set")
def equally_distant(rng):
    # Whichever of the equally distant rows are chosen, the vote comes out the same.
    yield arrays([[0.0], [1.0], [3.0]], [5, 2, 8], [[0.0], [1.0], [3.0]], 1)
    yield arrays([[2.0], [1.0], [0.0], [-1.0], [1.0]], [3, 6, 3, 6, 6], [[0.0]], 3)
    yield arrays([[2.0], [-2.0], [0.0], [2.0], [1.0], [-2.0]], [3, 3, 6, 3, 6, 3], [[0.0]], 3)
    yield arrays([[1.0], [-1.0], [1.0], [2.0], [3.0]], [3, 6, 6, 3, 3], [[0.0]], 3)


@inputs.edge("a single row, and every row as a neighbour")
def sizes(rng):
    yield arrays([[1.0, 2.0]], [6], [[0.0, 0.0], [3.0, 1.0]], 1)
    yield arrays([[0.0], [1.0], [5.0]], [8, 3, 8], [[-1.0], [6.0]], 3)
    yield customers(rng, 5, 2, 1, 3)


@inputs.edge("integer arrays, and very small and very large distances")
def scales(rng):
    yield arrays([[0], [1]], [3, 6], [[0.4], [0.6]], 1)
    yield arrays([[0.6], [1.1]], [3, 6], [[0], [1]], 1)
    yield arrays([[1, 1], [0, 1]], [3, 6], [[0, 0], [2, 1]], 1)
    yield arrays([[1e-7], [4e-7]], [3, 6], [[2e-7], [3e-7]], 1)
    yield arrays([[1e7], [4e7]], [3, 6], [[2e7], [3e7]], 1)


@inputs.secret("more customers and neighbours")
def more(rng):
    yield customers(rng, 40, 12, 10, 15, labels=(0, 1, 2), step=0.001)
    # The last of the 105 neighbours decides the vote.
    X_train, y_train = (
        np.sort(rng.uniform(1, 9, (110, 1)), axis=0),
        np.repeat([0, 1, 0], [52, 53, 5]),
    )
    yield X_train, y_train, np.array([[0.0], [0.5]]), 105
