from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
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


def agrees(tree_importances, tree, n_features):
    call(tree_importances, tree, n_features).equals(reference.tree_importances(tree, n_features))


def random_tree(rng, depth, features, scale=1.0):
    if depth == 0:
        return leaf(float(rng.normal()), int(rng.integers(1, 9)))
    sides = [random_tree(rng, depth - 1, features, scale) for _ in range(2)]
    gain = scale * float(rng.uniform(0.1, 0.5))
    return split(int(rng.choice(features)), float(rng.normal()), gain, *sides)


@test_case(name="a bushy tree on seven features", hidden=True)
def bushy(tree_importances):
    agrees(tree_importances, random_tree(call.rng(), 5, range(7)), 7)


@test_case(name="unused features, first, last and in between", hidden=True)
def unused(tree_importances):
    agrees(tree_importances, random_tree(call.rng(), 3, [2, 5, 11]), 14)


@test_case(name="a stump, and a single feature", hidden=True)
def stump(tree_importances):
    agrees(tree_importances, random_tree(call.rng(), 1, [3]), 4)
    agrees(tree_importances, random_tree(call.rng(), 2, [0]), 1)


@test_case(name="nothing is gained anywhere", hidden=True)
def no_gain(tree_importances):
    agrees(tree_importances, leaf(0, 12), 5)
    agrees(tree_importances, random_tree(call.rng(), 2, range(3), scale=0.0), 3)


@test_case(name="a split that gains nothing, above splits that do", hidden=True)
def zero_at_root(tree_importances):
    rng = call.rng()
    tree = split(2, 0.0, 0.0, random_tree(rng, 1, [0]), random_tree(rng, 2, [1]))
    agrees(tree_importances, tree, 3)


@test_case(name="very small gains, and very large ones", hidden=True)
def scales(tree_importances):
    for scale in (2e-4, 1e7):
        agrees(tree_importances, random_tree(call.rng(), 3, range(4), scale), 4)
    slight = split(1, 0.0, 2e-5, leaf(0), leaf(1))
    agrees(tree_importances, split(0, 0.0, 0.5, slight, leaf(2)), 2)


@test_case(name="a very deep, lopsided tree", hidden=True)
def deep(tree_importances):
    tree = leaf(1.0, 50)
    for level in range(110):
        sides = (tree, leaf(0.0)) if level % 3 else (leaf(0.0), tree)
        tree = split(level // 40, float(level), 1 / (1 + level), *sides)
    agrees(tree_importances, tree, 3)
