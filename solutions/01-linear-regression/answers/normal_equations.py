import numpy as np


def mistake_exact_fit(X, y):
    """Xb = y is solved as it stands.

    With more customers than coefficients, no b fits every tip. Which square system does the best
    b satisfy?
    """
    return np.linalg.solve(X, y)


def mistake_reciprocals(X, y):
    """Reciprocals for an inverse.

    On an array, ** -1 and 1 / A work entry by entry. That does not undo a matrix product.
    """
    return (1 / (X.T @ X)) @ X.T @ y


def mistake_one_at_a_time(X, y):
    """Each coefficient is fitted alone.

    That works only for perpendicular columns. Each equation involves every coefficient, so they
    must be solved together.
    """
    return X.T @ y / (X**2).sum(axis=0)


def mistake_no_solve(X, y):
    """Multiplied by XᵀX.

    XᵀX stands on the same side as b. To get b alone, you must undo that product.
    """
    return X.T @ X @ X.T @ y


def mistake_adds_ones(X, y):
    """A second column of ones.

    You return one coefficient too many. X arrives as a finished design matrix.
    """
    return np.linalg.pinv(np.column_stack([np.ones(len(X)), X])) @ y


def mistake_column(X, y):
    """A column for a vector.

    Your result has shape (d, 1), and should have shape (d,). Did y become a column on the way?
    """
    return np.linalg.solve(X.T @ X, X.T @ y.reshape(-1, 1))


def mistake_integer_result(X, y):
    """Integer arrays go wrong.

    Your function is right until an argument holds integers. An array made in its likeness cannot
    hold fractions.
    """
    b = np.zeros_like(y, shape=X.shape[1])
    b[:] = np.linalg.solve(X.T @ X, X.T @ y)
    return b


def right_inverse_with_epsilon(X, y):
    return np.linalg.inv(X.T @ X + 1e-8 * np.eye(X.shape[1])) @ X.T @ y


def right_pseudo_inverse(X, y):
    return np.linalg.pinv(X).dot(y)


def right_elimination(X, y):
    rows = [[float(left @ right) for right in (*X.T, y)] for left in X.T]
    for j in range(len(rows)):
        pivot = [value / rows[j][j] for value in rows[j]]
        rows = [[a - row[j] * p for a, p in zip(row, pivot, strict=True)] for row in rows]
        rows[j] = pivot
    return [row[-1] for row in rows]
