import numpy as np
import pandas as pd


def mistake_lost_two(X, y, b):
    """A lost factor of 2.

    Your gradient points the right way, but is half as long as it should be. What is the
    derivative of a square?
    """
    return X.T @ (X @ b - y)


def mistake_sign(X, y, b):
    """The sign is reversed.

    A gradient points uphill, and yours points downhill. When a prediction rises, which way does
    its residual move?
    """
    return 2 * X.T @ (y - X @ b)


def mistake_mean(X, y, b):
    """The gradient of the mean.

    Your result is too small by a factor of the number of customers. Our loss is a sum.
    """
    return -2 * X.T @ (y - X @ b) / len(y)


def mistake_bare_product(X, y, b):
    """The chain rule's constant is missing.

    Your result has the wrong sign and half the size. Differentiate one squared residual on paper,
    and keep every factor.
    """
    return X.T @ (y - X @ b)


def mistake_half_mean(X, y, b):
    """The gradient of half the mean.

    That is the gradient of a loss with 1/2n in front, as some courses define it. Ours has no
    such factor.
    """
    return X.T @ (X @ b - y) / len(y)


def mistake_no_features(X, y, b):
    """The residuals are not weighted by the features.

    All your entries are equal. How far does a prediction move when one coefficient does, and is
    that the same for every coefficient?
    """
    return np.full(len(b), -2 * np.sum(y - X @ b))


def mistake_assumes_ones(X, y, b):
    """The first coefficient is taken for an intercept.

    The first column of X need not hold ones. Its entry follows the same rule as the others.
    """
    residuals = y - X @ b
    return -2 * np.append(residuals.sum(), residuals @ X[:, 1:])


def mistake_integer_result(X, y, b):
    """Fractions are cut off.

    An array made in the likeness of an integer b holds only integers. Check the dtype of the
    array that you fill.
    """
    gradient = np.zeros_like(b)
    gradient[:] = -2 * X.T @ (y - X @ b)
    return gradient


def mistake_column(X, y, b):
    """A column for a vector.

    Your result has two dimensions, and b has one. Subtracting it from b would broadcast to a
    square. Nothing here needs reshaping.
    """
    return (-2 * X.T @ (y - X @ b)).reshape(-1, 1)


def right_loops(X, y, b):
    gradient = [0] * len(b)
    for row, tip in zip(X, y, strict=True):
        miss = tip - sum(x * weight for x, weight in zip(row, b, strict=True))
        for j, x in enumerate(row):
            gradient[j] -= 2 * x * miss
    return gradient


def right_pandas(X, y, b):
    table = pd.DataFrame(X)
    return 2 * table.mul(table.dot(b) - y, axis=0).sum()


def right_expanded(X, y, b):
    return 2 * (X.T @ X @ b - X.T @ y)
