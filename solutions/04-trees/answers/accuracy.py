import numpy as np
import pandas as pd


def mistake_count(y, y_pred):
    """A count for a share.

    You return how many predictions are right. Out of how many?
    """
    return np.sum(y == y_pred)


def mistake_percent(y, y_pred):
    """A percentage.

    Accuracy runs from 0 to 1 here, not from 0 to 100.
    """
    return 100 * np.mean(y == y_pred)


def mistake_error_rate(y, y_pred):
    """The error rate.

    Perfect predictions should score 1, and yours score 0. Which rows are you counting?
    """
    return np.mean(y != y_pred)


def mistake_distance(y, y_pred):
    """Labels subtracted from each other.

    That counts errors only when the labels are 0 and 1. Calling a 2 a 9 is one error, not seven.
    """
    return 1 - np.mean(np.abs(y - y_pred))


def mistake_only_ones(y, y_pred):
    """Only the label 1 counts.

    A right prediction is a hit whatever its label is.
    """
    return np.sum((y == 1) & (y_pred == 1)) / len(y)


def right_loop(y, y_pred):
    return sum(1 for label, guess in zip(y, y_pred, strict=True) if label == guess) / len(y)


def right_pandas(y, y_pred):
    return pd.Series(y).eq(y_pred).mean()


def right_from_errors(y, y_pred):
    return 1 - np.count_nonzero(y - y_pred) / y.size
