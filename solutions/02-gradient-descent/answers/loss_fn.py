import numpy as np
import pandas as pd


def mistake_mean(X, y, b):
    """A mean for a sum.

    Your loss would stay the same if every customer came twice. Should a sum?
    """
    return np.mean((y - X @ b) ** 2)


def mistake_half(X, y, b):
    """A factor of one half.

    Some books put ½ in front of the loss to tidy its gradient. This course does not.
    """
    return np.sum((y - X @ b) ** 2) / 2


def mistake_square_of_sum(X, y, b):
    """Squared after summing.

    A miss above the line cancels a miss below it. Which comes first, the square or the sum?
    """
    return np.sum(y - X @ b) ** 2


def mistake_absolute(X, y, b):
    """Absolute misses.

    In your loss, a miss of 2 costs twice as much as a miss of 1. What should it cost?
    """
    return np.sum(np.abs(y - X @ b))


def mistake_no_square(X, y, b):
    """The misses are never squared.

    Your loss can be negative, and misses of opposite sign cancel. What prevents that in the SSE?
    """
    return np.sum(y - X @ b)


def mistake_root(X, y, b):
    """The length of the residual, not its square.

    Your result is in dollars, and the loss is in squared dollars. A norm takes a root.
    """
    return np.linalg.norm(y - X @ b)


def mistake_broadcast(X, y, b):
    """A column minus a row.

    Print the shape of your residuals. There should be one for each customer, but subtracting
    shapes (n, 1) and (n,) pairs every tip with every prediction.
    """
    return np.sum((y.reshape(-1, 1) - X @ b) ** 2)


def mistake_assumes_ones(X, y, b):
    """The first coefficient is taken for an intercept.

    The first column of X need not hold ones. Treat it like every other column.
    """
    return np.sum((y - b[0] - X[:, 1:] @ b[1:]) ** 2)


def right_loops(X, y, b):
    total = 0
    for row, tip in zip(X, y, strict=True):
        total += (tip - sum(x * weight for x, weight in zip(row, b, strict=True))) ** 2
    return total


def right_pandas(X, y, b):
    return (pd.Series(y) - pd.DataFrame(X).dot(b)).pow(2).sum()


def right_squared_norm(X, y, b):
    return np.linalg.norm(np.dot(X, b) - y) ** 2


def right_expanded(X, y, b):
    return y @ y - 2 * b @ X.T @ y + b @ X.T @ X @ b
