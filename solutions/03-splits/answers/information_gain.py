import numpy as np
import pandas as pd

from reference import gini


def mistake_plain_average(y, goes_left, impurity):
    """The two sides count equally.

    A side with one customer should not count as much as a side with a hundred. Weight each by its
    share of the rows.
    """
    return impurity(y) - (impurity(y[goes_left]) + impurity(y[~goes_left])) / 2


def mistake_unweighted(y, goes_left, impurity):
    """The sides are not weighted.

    You subtract both impurities in full. What is left after a split is an average over the
    customers, so its two weights add up to 1.
    """
    return impurity(y) - impurity(y[goes_left]) - impurity(y[~goes_left])


def mistake_always_gini(y, goes_left, impurity):
    """Always Gini.

    The caller chooses the impurity. Use the function that arrives as an argument.
    """
    share = np.mean(goes_left)
    return gini(y) - share * gini(y[goes_left]) - (1 - share) * gini(y[~goes_left])


def mistake_what_remains(y, goes_left, impurity):
    """What remains, not what was gained.

    You return the impurity after the split. The gain compares it with the impurity before.
    """
    share = np.mean(goes_left)
    return share * impurity(y[goes_left]) + (1 - share) * impurity(y[~goes_left])


def mistake_swapped_weights(y, goes_left, impurity):
    """The weights are swapped.

    Each side's impurity is multiplied by the other side's share of the rows.
    """
    share = np.mean(goes_left)
    return impurity(y) - (1 - share) * impurity(y[goes_left]) - share * impurity(y[~goes_left])


def mistake_never_negative(y, goes_left, impurity):
    """A negative gain is not returned as it is.

    No split raises Gini, entropy or MSE, but the caller may bring another impurity. Return what the
    formula gives.
    """
    sides = y[goes_left], y[~goes_left]
    return max(0.0, impurity(y) - sum(len(side) * impurity(side) for side in sides) / len(y))


def mistake_zeros_taken_for_empty(y, goes_left, impurity):
    """A side of zeros is taken for an empty one.

    `any` asks whether some value is not 0. A side on which every label is 0 still has rows.
    """
    left, right = y[goes_left], y[~goes_left]
    if not left.any() or not right.any():
        return 0.0
    return impurity(y) - (len(left) * impurity(left) + len(right) * impurity(right)) / len(y)


def mistake_counts_as_weights(y, goes_left, impurity):
    """The sides are weighted by counts.

    Each weight is a share of the rows, so the two add up to 1. Yours add up to n.
    """
    return impurity(y) - sum(len(side) * impurity(side) for side in (y[goes_left], y[~goes_left]))


def mistake_brackets(y, goes_left, impurity):
    """The right side is added.

    Both sides are taken away from the parent's impurity. Check your brackets.
    """
    share = np.mean(goes_left)
    return impurity(y) - share * impurity(y[goes_left]) + (1 - share) * impurity(y[~goes_left])


def mistake_length_of_mask(y, goes_left, impurity):
    """The left side gets all the weight.

    Your result is the parent's impurity minus the left side's. Each side counts by its share of the
    rows. Note that `len(goes_left)` counts the False entries too.
    """
    n, n_left = len(y), len(goes_left)
    left, right = impurity(y[goes_left]), impurity(y[~goes_left])
    return impurity(y) - n_left / n * left - (n - n_left) / n * right


def right_lists(y, goes_left, impurity):
    sides = {True: [], False: []}
    for label, left in zip(y, goes_left, strict=True):
        sides[bool(left)].append(label)
    return impurity(y) - sum(len(side) / len(y) * impurity(side) for side in sides.values())


def right_pandas(y, goes_left, impurity):
    after = pd.Series(y).groupby(goes_left).apply(lambda side: len(side) * impurity(side))
    return impurity(y) - after.sum() / len(y)


def right_guarded(y, goes_left, impurity):
    share = goes_left.mean()
    if share in (0, 1):
        return 0
    after = np.average(
        [impurity(y[goes_left]), impurity(y[~goes_left])], weights=[share, 1 - share]
    )
    return impurity(y) - after
