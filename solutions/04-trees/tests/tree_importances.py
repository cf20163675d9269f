from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop.tree_checks import leaf, split

OK_FORMAT = False
name = "tree_importances"
points = 10
call = Caller(name, forbidden=["sklearn.tree"])


@test_case(name="the two splits of the lesson")
def two_splits(tree_importances):
    tree = split(0, 7.0, 0.1, split(2, 10.0, 0.5, leaf(1, 3), leaf(0, 3)), leaf(0, 4))
    call(tree_importances, tree, 3).equals([0.25, 0.0, 0.75])


@test_case(name="a feature that is used twice")
def used_twice(tree_importances):
    left = split(0, 2.0, 0.25, leaf(0, 1), leaf(1, 3))
    right = split(1, 9.0, 0.5, leaf(1, 2), leaf(0, 2))
    call(tree_importances, split(1, 5.0, 0.25, left, right), 2).equals([0.2, 0.8])


@test_case(name="a tree that is a single leaf")
def single_leaf(tree_importances):
    call(tree_importances, leaf(1, 5), 2).equals([0.0, 0.0])


def random_tree(rng, depth, features, scale=1.0):
    if depth == 0:
        return leaf(int(rng.integers(2)), int(rng.integers(1, 5)))
    sides = [random_tree(rng, depth - 1, features, scale) for _ in range(2)]
    gain = scale * int(rng.integers(1, 6)) / 10
    return split(int(rng.choice(features)), float(rng.integers(1, 9)), gain, *sides)


def two_splits_of(rng, upper, lower, on_the_left):
    sides = [random_tree(rng, 1, [lower]), random_tree(rng, 0, [])]
    return split(upper, 5.0, 0.25, *(sides if on_the_left else sides[::-1]))


inputs = Inputs(call, reference.tree_importances)


@inputs.ordinary("small trees")
def small_trees(rng):
    for upper, lower, n_features in [(0, 1, 2), (1, 0, 2), (2, 0, 3), (1, 2, 4)]:
        for on_the_left in (True, False):
            yield two_splits_of(rng, upper, lower, on_the_left), n_features
    for upper, lower in [(0, 1), (1, 0)]:
        sides = random_tree(rng, 1, [upper]), random_tree(rng, 1, [lower])
        yield split(upper, 5.0, 0.25, *sides), 2
    yield random_tree(rng, 3, range(3)), 3


@inputs.edge("a stump, and a single feature")
def stump(rng):
    yield random_tree(rng, 1, [3]), 14
    yield two_splits_of(rng, 0, 0, True), 1


@inputs.edge("nothing is gained anywhere")
def no_gain(rng):
    yield leaf(0, 12), 3
    yield random_tree(rng, 1, range(3), scale=0.0), 3


@inputs.edge("a split that gains nothing, above splits that do")
def zero_at_root(rng):
    yield split(2, 0.0, 0.0, random_tree(rng, 1, [0]), random_tree(rng, 1, [1])), 3


@inputs.edge("very small gains, and very large ones")
def scales(rng):
    yield split(0, 0.0, 0.5, split(1, 0.0, 2e-5, leaf(0), leaf(1)), leaf(2)), 2
    for scale in (2e-4, 1e7):
        yield random_tree(rng, 2, range(3), scale), 3


def lopsided(depth):
    tree = leaf(1.0, 50)
    for level in range(depth):
        sides = (tree, leaf(0.0)) if level % 3 else (leaf(0.0), tree)
        tree = split(3 * level // depth, float(level), 1 / (1 + level), *sides)
    return tree, 3


@inputs.large("a very deep, lopsided tree")
def deep(rng):
    yield lopsided(110)


@inputs.secret("a bushy tree on seven features, and a deeper one")
def bushy(rng):
    yield random_tree(rng, 5, range(7)), 7
    yield lopsided(22)
