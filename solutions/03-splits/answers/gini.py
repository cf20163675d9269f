from collections import Counter

import numpy as np
import pandas as pd


def shares(y):
    return np.unique(y, return_counts=True)[1] / max(len(y), 1)


def mistake_two_classes(y):
    """Two classes only.

    Your formula is right while the labels are 0 and 1. Try it on paper with three drinks: every
    label that occurs has a share of its own.
    """
    return 1 - np.mean(y == 0) ** 2 - np.mean(y == 1) ** 2 if len(y) else 0.0


def mistake_mean_as_share(y):
    """Two classes only."""
    return 2 * np.mean(y) * (1 - np.mean(y)) if len(y) else 0.0


def mistake_one_against_the_rest(y):
    """Two classes only."""
    return 1 - np.sum(shares(y == 1) ** 2) if len(y) else 0.0


def mistake_empty_is_one(y):
    """An empty node does not give 0.

    With no rows there are no shares to subtract from 1. What does the docstring ask for then?
    """
    return 1 - np.sum(shares(y) ** 2)


def mistake_purity(y):
    """Purity, not impurity.

    You have the chance that two draws match, which is greatest in a pure node. Gini is the chance
    that they differ.
    """
    return np.sum(shares(y) ** 2)


def mistake_counts(y):
    """Counts for shares.

    Gini lies between 0 and 1, and yours can be negative. Do your values of p add up to 1?
    """
    return 1 - np.sum(np.unique(y, return_counts=True)[1] ** 2) if len(y) else 0.0


def mistake_no_square(y):
    """The shares are not squared one by one.

    Shares always add up to 1, so your result is always 0. Which comes first, the square or the sum?
    """
    return 1 - np.sum(shares(y)) ** 2 if len(y) else 0.0


def mistake_bincount(y):
    """Labels used as positions.

    Labels may be negative or large, so they cannot index an array of counts.
    Count the labels that occur.
    """
    return 1 - np.sum((np.bincount(y) / len(y)) ** 2) if len(y) else 0.0


def mistake_labels_from_zero(y):
    """Labels assumed to be 0, 1, 2, and so on.

    Three classes need not be called 0, 1 and 2. Go through the labels that are really in y.
    """
    return 1 - sum(np.mean(y == k) ** 2 for k in range(len(set(y)))) if len(y) else 0.0


def mistake_few_counters(y):
    """Labels used as positions."""
    counts = [0] * 10
    for label in y:
        counts[label] += 1
    return 1 - sum((count / len(y)) ** 2 for count in counts) if len(y) else 0.0


def mistake_rounded(y):
    """The result is rounded.

    Your values are right to a few digits. Return the number in full, and round only to print it.
    """
    return round(1 - np.sum(shares(y) ** 2), 4) if len(y) else 0.0


def mistake_divided_by_classes(y):
    """Counts divided by the number of classes.

    Shares add up to 1, and yours do not. What is each count a share of?
    """
    if len(y) == 0:
        return 0.0
    labels, counts = np.unique(y, return_counts=True)
    return 1 - np.sum((counts / len(labels)) ** 2)


def mistake_one_inside_the_sum(y):
    """The 1 is inside the sum.

    You take each class's squared share from a 1 of its own. Look at your brackets.
    """
    _, counts = np.unique(y, return_counts=True)
    return np.sum(1 - (counts / len(y)) ** 2)


def mistake_once_for_each_row(y):
    """A class counts once for each of its rows.

    The sum has a term for each distinct label, and not for each customer.
    """
    if len(y) == 0:
        return 0.0
    return 1 - sum(np.mean(y == label) ** 2 for label in y)


def right_counter(y):
    return sum(count / len(y) * (1 - count / len(y)) for count in Counter(list(y)).values())


def right_pandas(y):
    return 1 - pd.Series(y).value_counts(normalize=True).pow(2).sum() if y.size else 0


def right_pairs(y):
    return np.mean(y[:, None] != y) if len(y) else 0.0


def right_shifted_bincount(y):
    if not len(y):
        return 0
    p = np.bincount(y - y.min()) / (len(y) + 1e-12)
    return 1 - p @ p
