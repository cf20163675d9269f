import copy

import numpy as np
import pandas as pd

from reference import count_features


def grow(make_tree, X, y, max_features, seeds, draw):
    count, samples = count_features(max_features, X.shape[1]), [draw(len(y)) for _ in seeds]
    pairs = zip(seeds, samples, strict=True)
    return [make_tree(count, seed).fit(X[rows], y[rows]) for seed, rows in pairs]


def mistake_columns_per_tree(make_tree, X, y, n_estimators, max_features, rng):
    """Features are drawn once for each tree.

    A forest draws features at every node, and the tree does that itself. It needs all the columns
    to draw from.
    """
    count, trees = count_features(max_features, X.shape[1]), []
    for seed in rng.integers(2**31, size=n_estimators):
        rows, columns = rng.choice(len(y), len(y)), np.sort(rng.permutation(X.shape[1])[:count])
        trees.append(make_tree(count, seed).fit(X[rows][:, columns], y[rows]))
    return trees


def mistake_no_bootstrap(make_tree, X, y, n_estimators, max_features, rng):
    """No bootstrap.

    Every tree of yours sees each row exactly once. A forest is still a bag: it draws rows with
    replacement as well as features.
    """
    return grow(make_tree, X, y, max_features, rng.integers(2**31, size=n_estimators), np.arange)


def mistake_one_seed(make_tree, X, y, n_estimators, max_features, rng):
    """One seed for all.

    Trees with the same seed draw the same features at the root. Is the seed drawn inside your loop?
    """
    seeds = [rng.integers(2**31)] * n_estimators
    return grow(make_tree, X, y, max_features, seeds, lambda n: rng.choice(n, n))


def mistake_counted_seeds(make_tree, X, y, n_estimators, max_features, rng):
    """The seeds do not come from the generator.

    Your trees get the same seeds whatever `rng` is, so every forest repeats the same draws of
    features. Draw the seeds too.
    """
    return grow(make_tree, X, y, max_features, range(n_estimators), lambda n: rng.choice(n, n))


def mistake_rule_for_count(make_tree, X, y, n_estimators, max_features, rng):
    """A rule for a count.

    `make_tree` takes a number of features, not a rule such as "sqrt". You have a function that
    turns the rule into a number.
    """
    seeds = rng.integers(2**31, size=n_estimators)
    return grow(
        lambda _, seed: make_tree(max_features, seed), X, y, None, seeds, lambda n: rng.choice(n, n)
    )


def mistake_count_of_rows(make_tree, X, y, n_estimators, max_features, rng):
    """Rows are counted for features.

    Your count depends on the number of customers. Which entry of `X.shape` counts the features?
    """
    count, seeds = count_features(max_features, len(X)), rng.integers(2**31, size=n_estimators)
    return grow(make_tree, X, y, count, seeds, lambda n: rng.choice(n, n))


def mistake_global_state(make_tree, X, y, n_estimators, max_features, rng):
    """Rows from another source of randomness.

    Your samples cannot be repeated. Functions such as `np.random.choice` take no notice of the
    `rng` that you were given.
    """
    seeds = rng.integers(2**31, size=n_estimators)
    return grow(make_tree, X, y, max_features, seeds, lambda n: np.random.choice(n, n))


def mistake_one_sample(make_tree, X, y, n_estimators, max_features, rng):
    """One sample for all.

    Every tree needs rows of its own. Is the draw inside your loop?
    """
    rows, seeds = rng.choice(len(y), len(y)), rng.integers(2**31, size=n_estimators)
    return grow(make_tree, X, y, max_features, seeds, lambda n: rows)


def mistake_large_seeds(make_tree, X, y, n_estimators, max_features, rng):
    """Seeds that are too large.

    Compare the upper end of your draw with the docstring's.
    """
    seeds = rng.integers(2**32, size=n_estimators)
    return grow(make_tree, X, y, max_features, seeds, lambda n: rng.choice(n, n))


def mistake_last_row(make_tree, X, y, n_estimators, max_features, rng):
    """The last row is never drawn.

    The upper end of `rng.integers` is already left out, as it is in `range`.
    """
    seeds = rng.integers(2**31, size=n_estimators)
    return grow(make_tree, X, y, max_features, seeds, lambda n: rng.integers(0, n - 1, n))


def mistake_few_seeds(make_tree, X, y, n_estimators, max_features, rng):
    """Trees share their seeds.

    Your seeds come from so few numbers that they repeat. In Python a power is written `**`, and `^`
    means something else.
    """
    n, d = X.shape
    trees = []
    for _ in range(n_estimators):
        rows = rng.integers(n, size=n)
        tree = make_tree(count_features(max_features, d), int(rng.integers(2 ^ 31)))
        trees.append(tree.fit(X[rows], y[rows]))
    return trees


def right_loops(make_tree, X, y, n_estimators, max_features, rng):
    trees = []
    for _ in range(n_estimators):
        rows = [int(rng.random() * len(y)) for _ in y]
        tree = make_tree(seed=rng.integers(10_000), count=count_features(max_features, len(X[0])))
        tree.fit(X=[X[i] for i in rows], y=[y[i] for i in rows])
        trees.append(copy.deepcopy(tree))
    return tuple(trees)


def right_pandas(make_tree, X, y, n_estimators, max_features, rng):
    def draw(n):
        return pd.Series(range(n)).sample(n, replace=True, random_state=rng).sort_values()

    return grow(make_tree, X, y, max_features, rng.choice(2**31, n_estimators, replace=False), draw)


def right_rows_from_seeds(make_tree, X, y, n_estimators, max_features, rng):
    seeds = rng.integers(2**31 - 1, size=n_estimators).tolist()
    children = map(np.random.default_rng, seeds)
    return grow(make_tree, X, y, max_features, seeds, lambda n: next(children).choice(n, n))


EQUIVALENT_MUTANTS = {"seed = int(rng.integers(2 ** 30))": "These seeds are in range too."}
