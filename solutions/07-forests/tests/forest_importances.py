import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

OK_FORMAT = False
name = "forest_importances"
points = 10
call = Caller(name)


@test_case(name="two trees with an equal say")
def equal_say(forest_importances):
    gains = np.array([[3.0, 1.0, 0.0], [0.0, 0.5, 0.5]])
    call(forest_importances, gains).equals([0.375, 0.375, 0.25])


@test_case(name="one tree never split")
def one_idle(forest_importances):
    call(forest_importances, np.array([[1.0, 4.0], [0.0, 0.0], [6.0, 4.0]])).equals([0.4, 0.6])


@test_case(name="no tree split")
def all_idle(forest_importances):
    call(forest_importances, np.zeros((2, 3))).equals([0.0, 0.0, 0.0])


def agrees(forest_importances, gains):
    call.agrees(forest_importances, reference.forest_importances, gains)


def random_gains(n_trees, d):
    return call.rng((n_trees, d)).exponential(size=(n_trees, d)) + 0.1


@test_case(name="a forest of many trees", hidden=True)
def many(forest_importances):
    agrees(forest_importances, random_gains(120, 7))


@test_case(name="trees whose gains differ hugely in size", hidden=True)
def scales(forest_importances):
    agrees(forest_importances, (random_gains(4, 5) + 1) * [[0.01], [1], [1e3], [1e9]])
    # Tiny is not zero. The loose tolerance leaves room for an epsilon in the divisor.
    call(forest_importances, np.array([[9e-9, 0.0], [0.0, 2.0]])).equals([0.5, 0.5], tolerance=0.1)


@test_case(name="trees that never split, and features that were never used", hidden=True)
def zeros(forest_importances):
    gains = random_gains(9, 6)
    gains[[0, 4, 8]] = gains[:, [0, 5]] = gains[2, 1:4] = 0
    agrees(forest_importances, gains)


@test_case(name="integer gains, and trees that are alike", hidden=True)
def integers(forest_importances):
    agrees(forest_importances, call.rng().integers(1, 9, (4, 4))[[0, 1, 1, 2, 1, 3]])


@test_case(name="a single tree, which may not have split", hidden=True)
def single_tree(forest_importances):
    agrees(forest_importances, random_gains(1, 5))
    agrees(forest_importances, np.zeros((1, 5)))


@test_case(name="a single feature", hidden=True)
def single_feature(forest_importances):
    agrees(forest_importances, np.array([[0.0], [2.5], [0.5]]))
    agrees(forest_importances, np.zeros((4, 1)))


@test_case(name="as many trees as features", hidden=True)
def square(forest_importances):
    agrees(forest_importances, random_gains(6, 6))
