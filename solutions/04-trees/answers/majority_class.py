from collections import Counter

import numpy as np
import pandas as pd


def mistake_position(y):
    """The position, not the label.

    `argmax` says where the largest count stands in an array. Which label belongs to that place?
    """
    return np.argmax(np.unique(y, return_counts=True)[1])


def mistake_first_seen(y):
    """A tie does not go to the smallest label.

    Your function is right until two labels are equally common. Reread what the docstring says
    about ties.
    """
    return Counter(y.tolist()).most_common(1)[0][0]


def mistake_largest_of_a_tie(y):
    """A tie does not go to the smallest label."""
    return max((count, label) for label, count in Counter(y.tolist()).items())[1]


def mistake_rounded_mean(y):
    """The mean label, rounded.

    That is a vote only between 0 and 1. Labels are names, and their mean may not be one of them.
    """
    return round(np.mean(y))


def mistake_count(y):
    """The count, not the label.

    You return how many votes the winner got. A leaf needs to know who won.
    """
    return np.unique(y, return_counts=True)[1].max()


def mistake_bincount(y):
    """Labels used as positions.

    Labels may be negative, so they cannot index an array of counts. Count the labels that occur.
    """
    return np.bincount(y).argmax()


def mistake_position_in_y(y):
    """A position among the classes picks from y.

    The counts line up with the distinct labels, and not with the rows of y.
    """
    _, counts = np.unique(y, return_counts=True)
    return y[np.argmax(counts)]


def right_counter(y):
    counts = Counter(y.tolist())
    return min(counts, key=lambda label: (-counts[label], label))


def right_pandas(y):
    return pd.Series(y).mode().min()


def right_list_count(y):
    return max(sorted(set(y)), key=list(y).count)
