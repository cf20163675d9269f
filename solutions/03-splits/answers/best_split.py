from collections import Counter

import numpy as np
import pandas as pd

from reference import gini, information_gain


def gini_gain(y, left):
    return information_gain(y, left, gini)


def candidates(X, y, smallest, gain=gini_gain, is_left=np.less_equal):
    return [
        (feature, threshold, gain(y, left))
        for feature, x in enumerate(X.T)
        for threshold in np.unique(x)
        for left in [is_left(x, threshold)]
        if min(left.sum(), (~left).sum()) >= smallest
    ]


def best(splits):
    return max(splits, key=lambda split: split[2], default=None)


def mistake_unweighted(X, y, min_samples_leaf=1):
    """The two sides count equally.

    Your search likes to cut off a lone customer, because a tiny pure side counts as much as a large
    mixed one. You have already written a gain that weights the sides.
    """

    def gain(y, left):
        return gini(y) - (gini(y[left]) + gini(y[~left])) / 2

    return best(candidates(X, y, min_samples_leaf, gain))


def mistake_leaf_size_on_one_side(X, y, min_samples_leaf=1):
    """The leaf size is not enforced on both sides.

    A split counts only if the left and the right each keep at least min_samples_leaf rows.
    """
    splits = candidates(X, y, 1)
    return best([s for s in splits if np.sum(X[:, s[0]] <= s[1]) >= min_samples_leaf])


def mistake_leaf_size_on_the_right(X, y, min_samples_leaf=1):
    """The leaf size is not enforced on both sides."""
    splits = candidates(X, y, 1)
    return best([s for s in splits if np.sum(X[:, s[0]] > s[1]) >= min_samples_leaf])


def mistake_leaf_size_ignored(X, y, min_samples_leaf=1):
    """The leaf size is not enforced on both sides."""
    return best(candidates(X, y, 1))


def mistake_leaf_size_afterwards(X, y, min_samples_leaf=1):
    """The leaf size is checked after the search.

    When the best split of all leaves too few rows, another split may still be allowed.
    """
    split = best(candidates(X, y, 1))
    return split if split in candidates(X, y, min_samples_leaf) else None


def mistake_no_split_as_tuple(X, y, min_samples_leaf=1):
    """No answer for when no split is allowed.

    With one row, equal values or too large a leaf size, there is nothing to choose from. What does
    the docstring ask for then?
    """
    return best(candidates(X, y, min_samples_leaf)) or (None, None, 0.0)


def mistake_no_split_raises(X, y, min_samples_leaf=1):
    """No answer for when no split is allowed."""
    return max(candidates(X, y, min_samples_leaf), key=lambda split: split[2])


def mistake_last_feature(X, y, min_samples_leaf=1):
    """Only the last feature counts.

    An earlier column has a better split. Is your best so far set up anew for each feature?
    """
    split = best(candidates(X[:, -1:], y, min_samples_leaf))
    return split and (X.shape[1] - 1, *split[1:])


def mistake_strict_leaf_size(X, y, min_samples_leaf=1):
    """A side of exactly min_samples_leaf rows is refused.

    "At least" includes equality. With the default of 1, one customer may stand alone.
    """
    return best(candidates(X, y, min_samples_leaf + 1))


def mistake_strictly_less(X, y, min_samples_leaf=1):
    """The threshold's own row is on the wrong side.

    Apply the threshold that you return to the rows. A value equal to it goes left: is that the
    split that you scored?
    """
    return best(candidates(X, y, min_samples_leaf, is_left=np.less))


def mistake_first_feature(X, y, min_samples_leaf=1):
    """Only the first feature is searched.

    A later column has a better split. Does your function return before it has seen them all?
    """
    return best(candidates(X[:, :1], y, min_samples_leaf))


def mistake_impurity_for_gain(X, y, min_samples_leaf=1):
    """The remaining impurity is returned as the gain.

    You find the right split. The third value should say how far the impurity fell, and yours says
    how much is left.
    """
    split = best(candidates(X, y, min_samples_leaf))
    return split and (*split[:2], gini(y) - split[2])


def mistake_cuts_equal_values(X, y, min_samples_leaf=1):
    """A cut between equal values.

    You score a cut in the sorted rows that no threshold can make. Rows with the same value always
    go the same way.
    """
    splits = []
    for feature, x in enumerate(X.T):
        order = np.argsort(x, kind="stable")
        for cut in range(min_samples_leaf, len(y) - min_samples_leaf + 1):
            gain = gini_gain(y[order], np.arange(len(y)) < cut)
            splits.append((feature, x[order[cut - 1 : cut + 1]].mean(), gain))
    return best(splits)


def mistake_least_gain(X, y, min_samples_leaf=1):
    """The worst split.

    Impurity should be small, but the gain is the fall in impurity. Which way does your comparison
    point?
    """
    return min(candidates(X, y, min_samples_leaf), key=lambda split: split[2], default=None)


def mistake_small_gain_refused(X, y, min_samples_leaf=1):
    """A small gain is taken for none.

    A split that gains very little is still the best, if no other gains more. When does the
    docstring allow None?
    """
    return best([s for s in candidates(X, y, min_samples_leaf) if s[2] > 1e-4])


def mistake_unsorted_midpoints(X, y, min_samples_leaf=1):
    """Midpoints of unsorted values.

    Your search misses some thresholds. Neighbouring rows are not neighbouring values until you sort
    them.
    """
    best = None
    for j in range(X.shape[1]):
        for t in (X[1:, j] + X[:-1, j]) / 2:
            left = X[:, j] <= t
            if min(left.sum(), (~left).sum()) >= min_samples_leaf:
                gain = information_gain(y, left, gini)
                if best is None or gain > best[2]:
                    best = (j, t, gain)
    return best


def right_last_tie_and_none_at_zero(X, y, min_samples_leaf=1):
    split = best(candidates(X, y, min_samples_leaf)[::-1])
    return list(split) if split and split[2] > 1e-9 else None


def right_plain_loops(X, y, min_samples_leaf=1):
    def mixed(labels):
        return len(labels) - sum(n * n for n in Counter(labels).values()) / len(labels)

    rows, found = list(zip(X.tolist(), y.tolist(), strict=True)), None
    for feature in range(X.shape[1]):
        for threshold in [row[feature] for row, _ in rows]:
            left = [label for row, label in rows if row[feature] <= threshold]
            right = [label for row, label in rows if row[feature] > threshold]
            if len(left) >= min_samples_leaf and len(right) >= min_samples_leaf:
                gain = (mixed(left + right) - mixed(left) - mixed(right)) / len(rows)
                if found is None or gain > found[2]:
                    found = (feature, threshold, gain)
    return found


def right_pandas_counts(X, y, min_samples_leaf=1):
    splits = []
    for feature, x in enumerate(X.T):
        counts = pd.get_dummies(y).groupby(x).sum().cumsum()
        for threshold, left in zip(counts.index, counts.to_numpy(), strict=True):
            right = counts.to_numpy()[-1] - left
            if min(left.sum(), right.sum()) >= min_samples_leaf:
                purity = (left @ left / left.sum() + right @ right / right.sum()) / len(y)
                splits.append((feature, threshold, gini(y) - 1 + purity))
    return best(splits)


EQUIVALENT_MUTANTS = {
    "for threshold in np.where(midpoints <= values[1:], midpoints, values[:-1]):": (
        "It differs only for neighbouring floats, which the contract leaves out."
    ),
    "for threshold in np.where(midpoints >= values[1:], midpoints, values[:-1]):": (
        "The last value on the left makes the same split as the midpoint."
    ),
    "for threshold in np.where(midpoints < values[1:], midpoints, values[:+1]):": (
        "It differs only for neighbouring floats, which the contract leaves out."
    ),
    "def best_split(X, y, min_samples_leaf=0):": "A midpoint always has a row on each side.",
    "goes_left = X[:, feature] < threshold": "No row lies on a midpoint.",
    "goes_left = X[:, feature] > threshold": "Swapping the sides changes neither size nor gain.",
}
