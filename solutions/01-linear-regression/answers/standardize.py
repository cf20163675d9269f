import numpy as np
import pandas as pd


def scaled(X, spread):
    std = np.where(np.ptp(X, axis=0) == 0, 1, spread)
    return (X - X.mean(axis=0)) / std, X.mean(axis=0), std


def mistake_rounding(X):
    """A constant column is missed through rounding.

    Print np.std([0.1, 0.1, 0.1]). How could you tell that a column's values are all equal without
    doing arithmetic on them?
    """
    std = np.where(X.std(axis=0) == 0, 1, X.std(axis=0))
    return (X - X.mean(axis=0)) / std, X.mean(axis=0), std


def mistake_no_guard(X):
    """A constant column is divided by zero.

    A column that never changes has no spread. The docstring says what to divide it by.
    """
    return (X - X.mean(axis=0)) / X.std(axis=0), X.mean(axis=0), X.std(axis=0)


def mistake_sample_std(X):
    """Divided by n − 1.

    Your std is a little too large. pandas and the statistics module divide by n − 1 unless told
    otherwise, and we divide by n.
    """
    return scaled(X, X.std(axis=0, ddof=1))


def mistake_whole_table(X):
    """One mean for the whole table.

    Dollars and years should not be averaged together. Each column needs its own mean and std.
    """
    return (X - X.mean()) / X.std(), X.mean(), X.std()


def mistake_variance(X):
    """The variance for the standard deviation.

    Your spread is in squared units. Which step is missing?
    """
    return scaled(X, X.var(axis=0))


def mistake_integer_result(X):
    """Fractions are cut off.

    A copy of an integer array holds only integers. Check the dtype of the array that you fill.
    """
    Z = X.copy()
    Z[:], mean, std = scaled(X, X.std(axis=0))
    return Z, mean, std


def mistake_nearly_equal(X):
    """Close values are taken for equal ones.

    np.isclose and np.allclose allow larger differences between larger numbers. A column near a
    million can vary by 1, and still needs its own std.
    """
    return scaled(X, np.where(np.isclose(X, X[0]).all(axis=0), 1, X.std(axis=0)))


def mistake_not_centred(X):
    """The mean is not taken off.

    Your columns have the right spread, but their means are not 0. What comes before the division?
    """
    std = np.where(np.ptp(X, axis=0) == 0, 1.0, X.std(axis=0))
    return X / std, X.mean(axis=0), std


def mistake_no_brackets(X):
    """Only the mean is divided.

    Division comes before subtraction in Python too. Where do the brackets go?
    """
    std = np.where(np.ptp(X, axis=0) == 0, 1.0, X.std(axis=0))
    return X - X.mean(axis=0) / std, X.mean(axis=0), std


def mistake_returns_zero_std(X):
    """A constant column's std is returned as it was.

    Z is right. For a constant column, return the std that you divided by.
    """
    std = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) == 0, 1.0, std), X.mean(axis=0), std


def mistake_absolute_distance(X):
    """The root comes before the mean.

    Your std is the mean distance from the centre. In the formula, the root reaches over the whole
    average.
    """
    mean = X.mean(axis=0)
    std = np.sqrt((X - mean) ** 2).mean(axis=0)
    std[std < 1e-8] = 1
    return (X - mean) / std, mean, std


def right_loops(X):
    means, stds = [], []
    for column in X.T.tolist():
        means.append(sum(column) / len(column))
        variance = sum((x - means[-1]) ** 2 for x in column) / len(column)
        stds.append(variance**0.5 if len(set(column)) > 1 else 1)
    Z = [[(x - mean) / std for x, mean, std in zip(row, means, stds, strict=True)] for row in X]
    return Z, means, stds


def right_pandas(X):
    table = pd.DataFrame(X)
    std = table.std(ddof=0).where(table.nunique() > 1, 1.0)
    return (table - table.mean()) / std, table.mean(), std


def right_epsilon(X):
    mean, std = np.mean(X, 0), np.std(X, 0)
    std[std < 1e-8] = 1
    return [(X - mean) / (std + 1e-8), mean, std]
