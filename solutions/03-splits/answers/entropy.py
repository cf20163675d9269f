import math
from collections import Counter

import numpy as np
import pandas as pd


def shares(y):
    return np.unique(y, return_counts=True)[1] / max(len(y), 1)


def mistake_natural_log(y):
    """The natural logarithm.

    A fair coin should come to exactly one bit, and yours comes to 0.693. Which base did you use?
    """
    return -np.sum(shares(y) * np.log(shares(y)))


def mistake_sign(y):
    """A lost minus sign.

    The logarithm of a share is never positive, and entropy is never negative.
    """
    return np.sum(shares(y) * np.log2(shares(y)))


def mistake_log_of_zero(y):
    """The logarithm of an absent class.

    A label that does not occur has a share of 0, and 0 · log(0) is NaN to NumPy. Sum over the
    labels that are really in y, which may also be negative.
    """
    p = np.bincount(y) / max(len(y), 1)
    with np.errstate(all="ignore"):
        return -np.sum(p * np.log2(p))


def mistake_unweighted(y):
    """Surprises not weighted by their shares.

    Entropy is the surprise of an average customer, so a common class must count for more than a
    rare one.
    """
    return -np.sum(np.log2(shares(y)))


def mistake_two_classes(y):
    """Right for two classes only.

    Your formula is right while the labels are 0 and 1. Try it on paper with three drinks.
    """
    return -sum(p * np.log2(p) for p in shares(y == 1))


def mistake_zeros_and_ones(y):
    """Right for two classes only."""
    return -sum(p * np.log2(p) for k in (0, 1) if (p := np.sum(y == k) / max(len(y), 1)))


def mistake_counts(y):
    """Counts for shares.

    Each p is a share of the customers, between 0 and 1. Do your values of p add up to 1?
    """
    counts = np.unique(y, return_counts=True)[1]
    return -np.sum(counts * np.log2(counts))


def mistake_base_ten(y):
    """Logarithms to base 10.

    A fair coin should come to exactly one bit, and yours comes to 0.301. Which base did you use?
    """
    return -np.sum(shares(y) * np.log10(shares(y)))


def mistake_bincount(y):
    """Labels used as positions.

    Labels may be negative, so they cannot index an array of counts. Count the labels that occur.
    """
    return -sum(p * np.log2(p) for p in np.bincount(y) / max(len(y), 1) if p)


def mistake_large_epsilon(y):
    """A guard that changes the result.

    Your values are a little off. Adding something inside the logarithm moves every term, and a
    label that occurs never has a share of 0.
    """
    return -np.sum(shares(y) * np.log2(shares(y) + 1e-4))


def mistake_mean_surprise(y):
    """The classes count equally.

    You take the plain mean of the surprises. A common class should count for more than a rare one.
    """
    if len(y) == 0:
        return 0.0
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.mean(np.log2(p))


def mistake_first_class_only(y):
    """Only the first class counts.

    Your result is the first term of the sum. Is your `return` inside the loop?
    """
    total = 0.0
    for label in np.unique(y):
        p = np.mean(y == label)
        total -= p * np.log2(p)
        return total
    return total


def right_counter(y):
    return sum(n / len(y) * math.log(len(y) / n, 2) for n in Counter(list(y)).values())


def right_pandas(y):
    p = pd.Series(y).value_counts(normalize=True)
    return -(p * np.log2(p)).sum()


def right_epsilon(y):
    return -np.sum(shares(y) * np.log2(shares(y) + 1e-9))
