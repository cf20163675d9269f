import numpy as np
import pandas as pd


def mistake_sum(y):
    """A sum for a mean.

    Your impurity would double if every customer came twice, though the tips are no more mixed.
    """
    return np.sum((y - np.mean(y)) ** 2) if len(y) else 0.0


def mistake_sample_variance(y):
    """Divided by n − 1.

    That is the sample variance, which pandas gives by default. A mean squared error divides by n.
    """
    return np.var(y, ddof=1) if len(y) > 1 else 0.0


def mistake_root(y):
    """The standard deviation.

    Your result is in dollars, and a mean squared error is in squared dollars.
    """
    return np.std(y) if len(y) else 0.0


def mistake_empty(y):
    """No answer for an empty node.

    Nothing has no mean. Deal with an empty y before you take one.
    """
    return np.var(y) if len(y) else np.nan


def mistake_not_centred(y):
    """Misses measured from zero.

    Equal tips should give 0, however large they are. What does the node predict?
    """
    return np.mean(y**2) if len(y) else 0.0


def mistake_absolute(y):
    """Absolute misses.

    In your impurity, a miss of 2 counts twice as much as a miss of 1. How much should it count?
    """
    return np.mean(np.abs(y - np.mean(y))) if len(y) else 0.0


def mistake_squared_last(y):
    """Squared after averaging.

    The misses around a mean add up to 0, so your result is always 0. Square each one first.
    """
    return np.mean(y - np.mean(y)) ** 2 if len(y) else 0.0


def mistake_moments(y):
    """Huge numbers lose their differences.

    Your function goes wrong when the numbers are huge and close together. A float keeps about 16
    digits, and the square of a billion has 19. Keep them all, and take the mean off before you
    square.
    """
    return np.mean(y**2) - np.mean(y) ** 2 if y.size else 0.0


def right_loops(y):
    if len(y) == 0:
        return 0
    mean = sum(y) / len(y)
    return sum((tip - mean) ** 2 for tip in y) / len(y)


def right_pandas(y):
    return pd.Series(y).var(ddof=0) if y.size else 0.0


def right_pairs(y):
    return np.mean((y[:, None] - y) ** 2) / 2 if y.size else 0.0
