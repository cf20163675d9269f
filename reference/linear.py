"""Exercises of assignment 01: linear regression by the normal equations."""

import numpy as np


def standardize(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give each column a mean of 0 and a standard deviation of 1: Z = (X − mean) / std.

    X has shape (n, d), and may hold integers. The standard deviation divides by n, not n − 1.
    A column whose values are all equal has no spread to divide by: use 1 as its std, so that it
    becomes all zeros. Beware that rounding can make its computed std 1e-17 instead of 0. You may
    assume that every other column has a std above 1e-5. Do not use scikit-learn's scalers or
    SciPy's `zscore`.

    Return (Z, mean, std), of shapes (n, d), (d,) and (d,).
    """
    mean = X.mean(axis=0)
    constant = X.min(axis=0) == X.max(axis=0)
    std = np.where(constant, 1.0, X.std(axis=0))
    return (X - mean) / std, mean, std


def design_matrix(X: np.ndarray) -> np.ndarray:
    """Put a column of ones, for the intercept, in front of the columns of X.

    X has shape (n, d), and may hold integers. Add the column whatever X holds, even if it has a
    column of ones already. Do not use `sklearn.preprocessing`.

    Return an array of shape (n, d + 1).
    """
    return np.column_stack([np.ones(len(X)), X])


def condition_number(X: np.ndarray) -> float:
    """Return the largest singular value of X divided by the smallest.

    X has shape (n, d) with n ≥ d, may hold integers, and has linearly independent columns. Use it
    as it is: do not standardize it or add a column. You may call `np.linalg.svd`, but not
    `np.linalg.cond`.
    """
    singular_values = np.linalg.svd(X, compute_uv=False)
    return float(singular_values.max() / singular_values.min())


def normal_equations(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Find the least-squares coefficients: the b that solves XᵀX b = Xᵀy.

    X has shape (n, d) and linearly independent columns. Use it as it is: if an intercept is
    wanted, the column of ones is already there. y has shape (n,). Both may hold integers.
    You may call `np.linalg.solve`, but not `lstsq` or `sklearn.linear_model`.

    Return b, of shape (d,).
    """
    return np.linalg.solve(X.T @ X, X.T @ y)


def to_raw_units(
    b: np.ndarray, x_mean: np.ndarray, x_std: np.ndarray, y_mean: float, y_std: float
) -> np.ndarray:
    """Rewrite a model of standardized data as the same model of the raw data.

    b has shape (d + 1,), intercept first, and predicts (y − y_mean) / y_std from the features
    (x − x_mean) / x_std. Its intercept need not be 0. x_mean and x_std have shape (d,). Every
    std is positive, and any argument may hold integers. In raw units,

        slope_j   = b_j · y_std / x_std_j
        intercept = y_mean + y_std · b_0 − Σ slope_j · x_mean_j

    Return the raw coefficients, of shape (d + 1,), intercept first.
    """
    slopes = b[1:] * y_std / x_std
    intercept = y_mean + y_std * b[0] - slopes @ x_mean
    return np.concatenate([[intercept], slopes])


def to_standard_units(
    b: np.ndarray, x_mean: np.ndarray, x_std: np.ndarray, y_mean: float, y_std: float
) -> np.ndarray:
    """Rewrite a model of raw data as the same model of the standardized data.

    This undoes `to_raw_units`. b has shape (d + 1,), intercept first, and predicts y from x.
    x_mean and x_std have shape (d,). Every std is positive, and any argument may hold integers.

    Return the coefficients, of shape (d + 1,) and intercept first, that predict
    (y − y_mean) / y_std from the features (x − x_mean) / x_std. The intercept need not be 0.
    """
    slopes = b[1:] * x_std / y_std
    intercept = (b[0] + b[1:] @ x_mean - y_mean) / y_std
    return np.concatenate([[intercept], slopes])
