import math

import numpy as np
import pandas as pd


def mistake_no_root(y, y_pred):
    """The root is missing.

    Your result is in squared dollars. What brings it back to dollars?
    """
    return np.mean((y - y_pred) ** 2)


def mistake_root_then_mean(y, y_pred):
    """The mean of the absolute misses.

    A root taken before the mean just undoes the square. Read the name from right to left.
    """
    return np.mean(np.sqrt((y - y_pred) ** 2))


def mistake_sum(y, y_pred):
    """A sum for a mean.

    Your error would grow if every customer came twice. A typical miss should not.
    """
    return np.linalg.norm(y - y_pred)


def mistake_n_outside(y, y_pred):
    """Divided by n after the root.

    Look at how far the root sign reaches in the formula.
    """
    return np.linalg.norm(y - y_pred) / len(y)


def mistake_std(y, y_pred):
    """The standard deviation of the misses.

    That measures distance from the mean miss, so a model that is always a dollar too high would
    look perfect.
    """
    return np.std(y - y_pred)


def mistake_power_of_one(y, y_pred):
    """Halved in place of a root.

    A power binds more tightly than a division, so `** 1 / 2` halves. Use brackets, or a function.
    """
    return np.mean((y - y_pred) ** 2) ** 1 / 2


def right_loops(y, y_pred):
    return math.sqrt(sum((a - b) ** 2 for a, b in zip(y, y_pred, strict=True)) / len(y))


def right_pandas(y, y_pred):
    return pd.Series(y).sub(y_pred).pow(2).mean() ** 0.5


def right_distance(y, y_pred):
    return math.dist(y, y_pred) / len(y) ** 0.5
