import math

import numpy as np
from scipy.special import expit


def fit_term(X, y, b):
    return X.T @ (expit(X @ b) - y)


def slopes(b):
    return np.r_[0.0, b[1:]]


def mistake_penalized_intercept(X, y, b, C=1.0):
    """The intercept is penalized.

    Only your first entry is off. The penalty pulls the slopes towards 0, and leaves one
    coefficient alone.
    """
    return fit_term(X, y, b) + b / C


def mistake_mean(X, y, b, C=1.0):
    """A mean for a sum.

    The log-loss here is summed over the customers, so that more data outweighs the penalty.
    """
    return fit_term(X, y, b) / len(y) + slopes(b) / C


def mistake_sign(X, y, b, C=1.0):
    """The residual is the wrong way round.

    If a customer came back and p is too low, raising the score lowers the loss. What sign must the
    gradient have then?
    """
    return -fit_term(X, y, b) + slopes(b) / C


def mistake_times_c(X, y, b, C=1.0):
    """The penalty grows with C.

    C works backwards: a large C means a weak penalty.
    """
    return fit_term(X, y, b) + slopes(b) * C


def mistake_overflow(X, y, b, C=1.0):
    """Infinity divided by infinity.

    exp(1000) overflows to infinity. That does no harm below a fraction bar, unless there is one
    above the bar as well. Which way of writing the sigmoid avoids that?
    """
    odds = np.exp(X @ b)
    return X.T @ (odds / (1 + odds) - y) + slopes(b) / C


def mistake_zeroes_b(X, y, b, C=1.0):
    """The caller's intercept is overwritten.

    Giving an array a second name does not copy it, so writing to that name changes b itself.
    """
    gradient = fit_term(X, y, b)
    b[0] = 0
    return gradient + b / C


def mistake_no_penalty(X, y, b, C=1.0):
    """No penalty.

    This is the gradient of the log-loss alone. Where does C come in?
    """
    return fit_term(X, y, b)


def mistake_all_divided(X, y, b, C=1.0):
    """A mean for a sum."""
    return (fit_term(X, y, b) + slopes(b) / C) / len(y)


def mistake_flipped_sigmoid(X, y, b, C=1.0):
    """The sigmoid runs backwards.

    A large score should give a probability near 1. Check the sign inside the exponential.
    """
    return fit_term(X, y, -b) + slopes(b) / C


def mistake_half_penalty(X, y, b, C=1.0):
    """Half the penalty.

    The ½ belongs to the loss. Differentiating the square brings down a 2, which cancels it.
    """
    return fit_term(X, y, b) + slopes(b) / (2 * C)


def mistake_integer_penalty(X, y, b, C=1.0):
    """Fractions are lost when b holds integers.

    An array made in the image of b holds integers too, and drops the fraction of what you store.
    """
    penalty = np.zeros_like(b)
    penalty[1:] = b[1:] / C
    return fit_term(X, y, b) + penalty


def mistake_all_over_c(X, y, b, C=1.0):
    """The whole gradient is divided by C.

    You are right when C is 1. Only the penalty depends on it, so look at your brackets.
    """
    return (X.T @ (expit(X @ b) - y) + np.r_[0, b[1:]]) / C


def mistake_no_intercept(X, y, b, C=1.0):
    """The intercept is missing from the scores.

    The penalty leaves b[0] out, but the probabilities need it.
    """
    w = b.astype(float)
    w[0] = 0
    return X.T @ (1 / (1 + np.exp(-X @ w)) - y) + w / C


def mistake_math_overflow(X, y, b, C=1.0):
    """The exponential overflows.

    Your function is right until a score is hugely negative. `math.exp(1000)` raises an error, so
    use a sigmoid that copes.
    """
    p = np.array([1 / (1 + math.exp(-z)) for z in X @ b])
    return X.T @ (p - y) + np.r_[0, b[1:]] / C


def right_loops(X, y, b, C=1.0):
    gradient = [0.0] + [slope / C for slope in b[1:]]
    for row, label in zip(X, y, strict=True):
        z = sum(x * weight for x, weight in zip(row, b, strict=True))
        p = 1 / (1 + math.exp(-z)) if z > 0 else math.exp(z) / (1 + math.exp(z))
        for j, x in enumerate(row):
            gradient[j] += (p - label) * x
    return gradient


def right_clipped(X, y, b, C=1.0):
    gradient = (1 / (1 + np.exp(-np.clip(X @ b, -30, 30))) - y) @ X
    gradient[1:] += b[1:] / C
    return gradient


def right_harmless_overflow(X, y, b, C=1.0):
    return X.T @ (1 / (1 + np.exp(-X @ b)) - y) + slopes(b) / C


def right_logaddexp(X, y, b, C=1.0):
    p = np.exp(-np.logaddexp(0, -X @ b))
    return ((p - y)[:, None] * X).sum(axis=0) + b * (np.arange(len(b)) > 0) / C
