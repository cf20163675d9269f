import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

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


def agrees(knn_predict, m, d, n, k, labels=(0, 1, 2), scale=1.0):
    rng = call.rng((m, d, n, k))
    X_train, X = rng.normal(size=(m, d)) * scale, rng.normal(size=(n, d)) * scale
    call.agrees(knn_predict, reference.knn_predict, X_train, rng.choice(labels, m), X, k)


@test_case(name="the busy season, with its features as they are", hidden=True)
def season(knn_predict):
    shop = busy_season(140, call.rng().integers(10**6))
    X_train, y_train = shop.X[:100], shop.comes_back[:100]
    call.agrees(knn_predict, reference.knn_predict, X_train, y_train, shop.X[100:], 7)


@test_case(name="many classes, with negative labels and tied votes", hidden=True)
def many_classes(knn_predict):
    agrees(knn_predict, 40, 5, 40, 4, labels=(-7, -1, 0, 3, 20))
    agrees(knn_predict, 12, 2, 8, 3, labels=(200_000, 200_001))


@test_case(name="rows that are in the training set, once or several times", hidden=True)
def itself(knn_predict):
    X, y = call.rng().normal(size=(25, 3)), call.rng().permutation(25)
    call(knn_predict, X, y, X.copy(), 1).equals(y)
    X_train = np.array([[0.0], [1.0], [1.0], [1.0], [2.5], [3.0], [4.0]])
    call(knn_predict, X_train, np.array([3, 6, 6, 6, 3, 3, 3]), X_train[:2], 5).equals([6, 6])


@test_case(name="many neighbours, up to every training row", hidden=True)
def everyone(knn_predict):
    agrees(knn_predict, 60, 2, 30, 35)
    X_train, X = np.array([[0.0], [1.0], [5.0]]), np.array([[-1.0], [6.0]])
    call(knn_predict, X_train, np.array([8, 3, 8]), X, 3).equals([8, 8])


@test_case(name="a single feature, and a single row", hidden=True)
def single(knn_predict):
    agrees(knn_predict, 20, 1, 25, 3)
    agrees(knn_predict, 9, 3, 1, 3)
    agrees(knn_predict, 1, 2, 3, 1, labels=(6,))


@test_case(name="very small and very large distances", hidden=True)
def scales(knn_predict):
    agrees(knn_predict, 30, 3, 20, 3, scale=1e-7)
    agrees(knn_predict, 30, 3, 20, 5, scale=1e7)


@test_case(name="integer arrays, with equally distant rows", hidden=True)
def equally_distant(knn_predict):
    # Whichever of the equally distant rows are chosen, the vote comes out the same.
    X_train, X = np.array([[2], [-2], [0], [2], [1], [-2], [2]]), np.array([[0]])
    call(knn_predict, X_train, np.array([3, 3, 6, 3, 6, 3, 3]), X, 3).equals([6])
    X_train = np.array([[2], [1], [0], [-1], [1]])
    call(knn_predict, X_train, np.array([3, 6, 3, 6, 6]), X, 3).equals([6])
    X_train, y_train = np.array([[0], [1]]), np.array([3, 6])
    call(knn_predict, X_train, y_train, np.array([[0.4], [0.6]]), 1).equals([3, 6])
