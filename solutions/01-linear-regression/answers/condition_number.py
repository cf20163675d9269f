import numpy as np
import scipy.linalg


def mistake_squared(X):
    """The condition number of XᵀX.

    Your result is the square of the right one. The eigenvalues of XᵀX are not the singular values
    of X. How are they related?
    """
    eigenvalues = np.linalg.eigvalsh(X.T @ X)
    return eigenvalues.max() / eigenvalues.min()


def mistake_upside_down(X):
    """Smallest over largest.

    A condition number is never below 1. In which order does svd list the singular values?
    """
    values = np.linalg.svd(X)[1]
    return values[-1] / values[0]


def mistake_column_lengths(X):
    """The lengths of the columns.

    Columns of equal length can still point nearly the same way. The singular values measure the
    stretch in every direction, not only along the columns.
    """
    lengths = np.linalg.norm(X, axis=0)
    return lengths.max() / lengths.min()


def mistake_first_two(X):
    """The second singular value is taken for the smallest.

    That holds for two columns. How many singular values does a wider matrix have?
    """
    values = np.linalg.svd(X)[1][:2]
    return values[0] / values[-1]


def mistake_eigenvalues(X):
    """The eigenvalues of X itself.

    Only a square matrix has eigenvalues, and they are not its singular values. Which routine gives
    those for any shape?
    """
    sizes = np.abs(np.linalg.eigvals(X))
    return sizes.max() / sizes.min()


def mistake_adds_ones(X):
    """A column of ones is added.

    You measure the design matrix. The docstring asks for X as it is.
    """
    values = np.linalg.svd(np.column_stack([np.ones(len(X)), X]), compute_uv=False)
    return values[0] / values[-1]


def right_eigenvalues(X):
    eigenvalues = sorted(np.linalg.eigvals(X.T @ X).real)
    return (eigenvalues[-1] / eigenvalues[0]) ** 0.5


def right_norms(X):
    return np.linalg.norm(X, 2) * np.linalg.norm(np.linalg.pinv(X), 2)


def right_scipy_with_epsilon(X):
    values = scipy.linalg.svdvals(X)
    return values[0] / (values[-1] + 1e-8)
