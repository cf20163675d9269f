import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import small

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


def gains(rng, n_trees, d, step=1.0):
    return small.numbers(rng, (n_trees, d), 0, 9 * step**0.5, step)


inputs = Inputs(call, reference.forest_importances)


@inputs.ordinary("a few trees, which do not all use every feature")
def few_trees(rng):
    yield np.array([[1.0, 3.0], [6.0, 2.0]])
    yield np.array([[0.0, 1.0, 1.0], [3.0, 1.0, 0.0]])
    yield np.array([[2.0, 0.0], [1.0, 3.0], [0.0, 0.5]])
    yield np.array([[0.1, 0.0, 0.3], [0.4, 0.0, 0.1]])
    for n_trees, d in [(2, 3), (3, 2), (3, 3), (5, 4)]:
        yield gains(rng, n_trees, d)
        yield gains(rng, n_trees, d, step=0.01)


@inputs.edge("some trees never split")
def some_idle(rng):
    yield np.array([[0.0, 0.0], [1.0, 3.0]])
    yield np.array([[1.0, 1.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 3.0, 1.0]])


@inputs.edge("no tree split, in forests of any shape")
def none_split(rng):
    yield from (np.zeros(shape) for shape in [(1, 2), (3, 2), (2, 1)])


def is_about(result, _, gains):
    result.equals([0.5, 0.5], tolerance=0.1)  # This leaves room for an epsilon in the divisor.


@inputs.edge("gains that are tiny or huge")
def scales(rng):
    yield np.array([[0.01, 0.03], [3e9, 1e9]])
    yield Input(np.array([[9e-9, 0.0], [0.0, 2.0]])).judged_by(is_about)


@inputs.edge("integer gains, trees that are alike, a single tree, and a single feature")
def odd_tables(rng):
    yield np.array([[1, 3], [2, 2]])
    yield np.array([[1.0, 3.0], [1.0, 3.0], [4.0, 1.0]])
    yield np.array([[1.0, 3.0, 4.0]])
    yield np.array([[2.5], [0.5]])


@inputs.secret("more trees and features")
def more(rng):
    yield rng.exponential(size=(105, 12)) + 0.1
