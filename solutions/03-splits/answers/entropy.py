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
    """Two classes only.

    You count one label against all the rest. With three drinks, the sum has three terms.
    """
    return -sum(p * np.log2(p) for p in shares(y == 1))


def right_counter(y):
    return sum(n / len(y) * math.log(len(y) / n, 2) for n in Counter(list(y)).values())


def right_pandas(y):
    p = pd.Series(y).value_counts(normalize=True)
    return -(p * np.log2(p)).sum()


def right_epsilon(y):
    return -np.sum(shares(y) * np.log2(shares(y) + 1e-9))
