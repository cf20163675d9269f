import numpy as np
import pandas as pd


def mistake_ones_last(X):
    """The ones come last.

    That model would work, but everything else in the course looks for the intercept in b[0].
    """
    return np.column_stack([X, np.ones(len(X))])


def mistake_row(X):
    """A row of ones.

    You have added a customer. The intercept needs a new feature, which every customer has.
    """
    return np.vstack([np.ones(X.shape[1]), X])


def mistake_overwrites(X):
    """No column is added.

    Your result is no wider than X. It needs room for the ones and for every feature.
    """
    return np.column_stack([np.ones(len(X)), X[:, 1:]])


def mistake_zeros(X):
    """A column of zeros.

    What does your new column add to a prediction, once it is multiplied by the intercept?
    """
    return np.column_stack([np.zeros(len(X)), X])


def mistake_only_if_missing(X):
    """No column is added beside a column of ones.

    Your function goes wrong when X has a column of ones already. Add the new one whatever X holds.
    """
    return X if np.all(X[:, 0] == 1) else np.column_stack([np.ones(len(X)), X])


def mistake_integer_array(X):
    """Fractions are cut off.

    Your result holds only whole numbers. Check the dtype of the array that you fill.
    """
    D = np.full((X.shape[0], X.shape[1] + 1), 1)
    D[:, 1:] = X
    return D


def right_lists(X):
    return [[1, *row] for row in X]


def right_pandas(X):
    table = pd.DataFrame(X)
    table.insert(0, "intercept", 1)
    return table


def right_filled(X):
    design = np.ones((X.shape[0], X.shape[1] + 1))
    design[:, 1:] = X
    return design
