import numpy as np
import pandas as pd


def search(X, y, smallest, centre=True, sort_y=True, skip_equal=True, scale=1):
    splits, n_left = [], np.arange(1, len(y))
    for feature, column in enumerate(X.T):
        order = np.argsort(column, kind="stable")
        x, targets = column[order], y[order] if sort_y else y
        sums = np.cumsum(targets - centre * y.mean())[:-1]
        gains = scale * sums**2 / (n_left * n_left[::-1])
        allowed = np.minimum(n_left, n_left[::-1]) >= smallest
        cuts = np.flatnonzero(allowed & (np.diff(x) > 0) if skip_equal else allowed)
        if len(cuts):
            cut = cuts[gains[cuts].argmax()]
            splits.append((feature, x[cut], gains[cut]))
    return max(splits, key=lambda split: split[2], default=None)


def mistake_cuts_equal_values(X, y, min_samples_leaf=1):
    """A cut between equal values.

    You score a cut in the sorted rows that no threshold can make. Look at the values on either side
    of a cut before you allow it.
    """
    return search(X, y, min_samples_leaf, skip_equal=False)


def mistake_not_centred(X, y, min_samples_leaf=1):
    """The running sum is of y itself.

    Adding a dollar to every tip should not change any gain. S adds up the distances from the mean.
    """
    return search(X, y, min_samples_leaf, centre=False)


def mistake_y_not_sorted(X, y, min_samples_leaf=1):
    """The feature is sorted, but y is not.

    Each tip must stay with its customer. Put both in the same order.
    """
    return search(X, y, min_samples_leaf, sort_y=False)


def mistake_ignores_leaf_size(X, y, min_samples_leaf=1):
    """The leaf size is not enforced.

    A cut counts only if the left and the right each keep at least min_samples_leaf rows.
    """
    return search(X, y, 1)


def mistake_strict_leaf_size(X, y, min_samples_leaf=1):
    """A side of exactly min_samples_leaf rows is refused.

    "At least" includes equality. With the default of 1, one customer may stand alone.
    """
    return search(X, y, min_samples_leaf + 1)


def mistake_first_feature(X, y, min_samples_leaf=1):
    """Only the first feature is searched.

    A later column has a better split. Does your function return before it has seen them all?
    """
    return search(X[:, :1], y, min_samples_leaf)


def mistake_summed_error(X, y, min_samples_leaf=1):
    """The fall in the summed error.

    Your gain is n times too large. The impurity is a mean of squared errors, not their sum.
    """
    return search(X, y, min_samples_leaf, scale=len(y))


def mistake_no_brackets(X, y, min_samples_leaf=1):
    """Multiplied by n_right.

    Python divides and multiplies from left to right. Are both sizes in your denominator?
    """
    n, best = len(y), None
    for j in range(X.shape[1]):
        order = np.argsort(X[:, j])
        x, S = X[order, j], np.cumsum(y[order] - y.mean())
        for i in range(min_samples_leaf, n - min_samples_leaf + 1):
            gain = S[i - 1] ** 2 / i * (n - i)
            if x[i - 1] < x[i] and (best is None or gain > best[2]):
                best = (j, (x[i - 1] + x[i]) / 2, gain)
    return best


def mistake_next_value(X, y, min_samples_leaf=1):
    """The threshold's own row is on the wrong side.

    A value equal to the threshold goes left. Is that the split whose gain you return?
    """
    n, best = len(y), None
    for j in range(X.shape[1]):
        order = np.argsort(X[:, j])
        x, S = X[order, j], np.cumsum(y[order] - y.mean())
        for i in range(min_samples_leaf, n - min_samples_leaf + 1):
            gain = S[i - 1] ** 2 / (i * (n - i))
            if x[i - 1] < x[i] and (best is None or gain > best[2]):
                best = (j, x[i], gain)
    return best


def right_one_loop(X, y, min_samples_leaf=1):
    n, mean, found = len(y), y.mean(), None
    for feature in range(X.shape[1]):
        rows, total = sorted(zip(X[:, feature].tolist(), y.tolist(), strict=True)), 0.0
        for n_left in range(1, n):
            value, tip = rows[n_left - 1]
            total += tip - mean
            if value < rows[n_left][0] and min(n_left, n - n_left) >= min_samples_leaf:
                gain = total**2 / (n_left * (n - n_left))
                if gain > (found[2] if found else 1e-12):
                    found = (feature, value, gain)
    return found


def right_pandas_means(X, y, min_samples_leaf=1):
    n, splits = len(y), []
    for feature, x in enumerate(X.T):
        left = pd.Series(y).groupby(x).agg(["size", "sum"]).cumsum()
        left = left[left["size"].between(min_samples_leaf, n - min_samples_leaf)]
        if len(left):
            size, total = left["size"], left["sum"]
            gap = total / size - (y.sum() - total) / (n - size)
            gains = size * (n - size) * gap**2 / n**2
            splits.append([feature, gains.idxmax(), gains.max()])
    return max(splits, key=lambda split: split[2], default=None)


def right_last_feature_first(X, y, min_samples_leaf=1):
    split = search(X[:, ::-1], y, min_samples_leaf)
    return split and (X.shape[1] - 1 - split[0], *split[1:])


EQUIVALENT_MUTANTS = {
    "threshold = midpoint if midpoint <= x[cut + 1] else x[cut]": (
        "It differs only for neighbouring floats, which the contract leaves out."
    ),
    "threshold = midpoint if midpoint >= x[cut + 1] else x[cut]": (
        "The last value on the left makes the same split as the midpoint."
    ),
    "threshold = midpoint if midpoint < x[cut - 1] else x[cut]": (
        "The last value on the left makes the same split as the midpoint."
    ),
    "threshold = midpoint if midpoint < x[cut + 0] else x[cut]": (
        "The last value on the left makes the same split as the midpoint."
    ),
    "def best_regression_split(X, y, min_samples_leaf=0):": "Every cut has a row on each side.",
    "midpoint = (x[cut] + x[cut + 0]) / 2": (
        "The last value on the left makes the same split as the midpoint."
    ),
}
