import numpy as np
import pandas as pd

from reference import count_features


def among(X, y, max_features, find_split, draw):
    columns = draw(X.shape[1], count_features(max_features, X.shape[1]))
    split = find_split(X[:, columns], y)
    return split and (columns[split[0]], *split[1:])


def mistake_local_number(X, y, max_features, find_split, rng):
    """The feature is numbered within the draw.

    `find_split` sees a narrow table, and counts that table's columns from 0. Which column of the
    whole X is the one that it chose?
    """
    count = count_features(max_features, X.shape[1])
    return find_split(X[:, rng.choice(X.shape[1], count, replace=False)], y)


def mistake_replacement(X, y, max_features, find_split, rng):
    """A column is drawn twice.

    Rows are drawn with replacement, but features are not: a repeat only wastes a place. What does
    `rng.choice` do by default?
    """
    return among(X, y, max_features, find_split, rng.choice)


def mistake_global_state(X, y, max_features, find_split, rng):
    """Randomness from somewhere else.

    Your draws cannot be repeated. Functions such as `np.random.choice` take no notice of the `rng`
    that you were given.
    """
    return among(X, y, max_features, find_split, lambda d, count: np.random.permutation(d)[:count])


def mistake_same_columns(X, y, max_features, find_split, rng):
    """The same columns at every node.

    Each call must make a new draw from `rng`. The first few columns, or a generator with a fixed
    seed of your own, give the same ones every time.
    """
    return among(X, y, max_features, find_split, lambda d, count: np.arange(count))


def mistake_all_columns(X, y, max_features, find_split, rng):
    """Every column is searched.

    `find_split` looks at whatever you hand it. Hand it only the columns that were drawn.
    """
    return find_split(X, y)


def mistake_last_column(X, y, max_features, find_split, rng):
    """The last column is never drawn.

    The upper end of a range is already left out.
    """

    def draw(d, count):
        return rng.permutation(d - 1 if count < d else d)[:count]

    return among(X, y, max_features, find_split, draw)


def mistake_local_number_sorted(X, y, max_features, find_split, rng):
    """The feature is numbered within the draw."""
    count = count_features(max_features, X.shape[1])
    return find_split(X[:, np.sort(rng.permutation(X.shape[1])[:count])], y)


def mistake_tries_again(X, y, max_features, find_split, rng):
    """No split is not passed on.

    Your function is right until `find_split` gives None. Look at its answer before you unpack
    it, and do not draw again.
    """
    columns = rng.permutation(X.shape[1])[: count_features(max_features, X.shape[1])]
    split = find_split(X[:, columns], y) or find_split(X, y)
    return split and (columns[split[0]], *split[1:])


def mistake_mask(X, y, max_features, find_split, rng):
    """The columns are looked up in another order.

    `find_split` counts the columns in the order in which it got them. A mask or a sort changes
    that order, so look the feature up in the same list that chose them.
    """
    columns = rng.choice(X.shape[1], count_features(max_features, X.shape[1]), replace=False)
    split = find_split(X[:, np.sort(columns)], y)
    return split and (columns[split[0]], *split[1:])


def mistake_window(X, y, max_features, find_split, rng):
    """Some columns are drawn more often.

    Count how often each column comes up. A run of neighbouring columns, for one, seldom holds the
    first or the last.
    """

    def draw(d, count):
        return rng.integers(d - count + 1) + np.arange(count)

    return among(X, y, max_features, find_split, draw)


def right_loop(X, y, max_features, find_split, rng):
    columns = set()
    while len(columns) < count_features(max_features, len(X[0])):
        columns.add(int(rng.integers(len(X[0]))))
    columns = sorted(columns)
    split = find_split(X=[[row[j] for j in columns] for row in X], y=list(y))
    return None if split is None else [columns[split[0]], split[1], split[2]]


def right_pandas(X, y, max_features, find_split, rng):
    count = count_features(max_features, X.shape[1])
    frame = pd.DataFrame(X).sample(count, axis=1, random_state=rng)
    split = find_split(frame, y)
    return split and (frame.columns[split[0]], *split[1:])


def right_random_keys(X, y, max_features, find_split, rng):
    (child,) = rng.spawn(1)
    return among(X, y, max_features, find_split, lambda d, count: child.random(d).argsort()[:count])


def right_window_on_a_circle(X, y, max_features, find_split, rng):
    def draw(d, count):
        return (rng.integers(d) + np.arange(count)) % d

    return among(X, y, max_features, find_split, draw)
