import math

import numpy as np
import pandas as pd


def judge(wrong, w, rate, error=None):
    error = w[wrong].sum() if error is None else error
    if error == 0 or error >= 0.5:
        return error, float(error == 0), np.ones(len(w))
    alpha = rate * np.log((1 - error) / error)
    return error, alpha, np.exp(alpha * wrong)


def step(wrong, w, rate, error=None):
    error, alpha, growth = judge(wrong, w, rate, error)
    return error, alpha, w * growth / (w @ growth)


def mistake_half_alpha(y, y_pred, w, learning_rate=1.0):
    """Half the alpha.

    Many books put ½ in front of the logarithm, and make up for it in the weights. This course
    follows scikit-learn, which does not. Compare your alpha with the docstring's.
    """
    return step(y != y_pred, w, learning_rate / 2)


def mistake_not_normalised(y, y_pred, w, learning_rate=1.0):
    """Weights that no longer sum to 1.

    Add up your new weights. The next round will read a sum of them as a share of the whole.
    """
    error, alpha, growth = judge(y != y_pred, w, learning_rate)
    return error, alpha, w * growth


def mistake_unweighted_error(y, y_pred, w, learning_rate=1.0):
    """An error that counts rows.

    Your error is right while all weights are equal. Missing a heavy row should cost more than
    missing a light one.
    """
    return step(y != y_pred, w, learning_rate, np.mean(y != y_pred))


def mistake_no_rate(y, y_pred, w, learning_rate=1.0):
    """The learning rate is ignored.

    Your alpha is the same at every learning rate. Where does the rate enter the formula?
    """
    return step(y != y_pred, w, 1.0)


def mistake_both_ways(y, y_pred, w, learning_rate=1.0):
    """The right rows shrink as well.

    The gap between wrong and right rows grows twice over. Before the weights are scaled to sum
    to 1, only one of the two groups should change.
    """
    error, alpha, growth = judge(y != y_pred, w, learning_rate)
    return error, alpha, w * growth**2 / (w @ growth**2)


def mistake_rewards_right_rows(y, y_pred, w, learning_rate=1.0):
    """Weight moves to the rows that were right.

    Your missed rows become lighter. Which rows should the next learner attend to?
    """
    error, alpha, growth = judge(y != y_pred, w, learning_rate)
    return error, alpha, w / growth / np.sum(w / growth)


def mistake_negative_alpha(y, y_pred, w, learning_rate=1.0):
    """No rule for a useless learner.

    Above an error of one half the logarithm turns negative. The docstring has a special case
    for that.
    """
    wrong = y != y_pred
    error = w[wrong].sum()
    alpha = learning_rate * np.log((1 - error) / error) if error else 1.0
    new_w = w * np.exp(alpha * wrong)
    return error, alpha, new_w / new_w.sum()


def mistake_rate_too_late(y, y_pred, w, learning_rate=1.0):
    """The learning rate misses the weights.

    Your alpha is right, but your weights move as if the rate were 1. They should grow by the
    same alpha that you return.
    """
    error, alpha, _ = step(y != y_pred, w, learning_rate)
    return error, alpha, step(y != y_pred, w, 1.0)[2]


def mistake_in_place(y, y_pred, w, learning_rate=1.0):
    """The caller's weights are overwritten.

    `*=` and `/=` change an array in place, and `new_w = w` is a second name, not a copy.
    """
    error, alpha, w[:] = step(y != y_pred, w, learning_rate)
    return error, alpha, w


def mistake_old_total(y, y_pred, w, learning_rate=1.0):
    """The weights are scaled by a total that fits one rate only.

    Your weights sum to 1 at a learning rate of 1, and at no other. Divide by the sum that they
    really have.
    """
    error, alpha, growth = judge(y != y_pred, w, learning_rate)
    return error, alpha, w * growth / (2 * (1 - error) if 0 < error < 0.5 else 1)


def mistake_signed_labels(y, y_pred, w, learning_rate=1.0):
    """Arithmetic on the labels.

    Your result is right for some codings of the two classes only. Labels are names: ask just
    whether two are equal.
    """
    return step(abs(y - y_pred) == 1, w, learning_rate)


def mistake_truth_values(y, y_pred, w, learning_rate=1.0):
    """Arithmetic on the labels."""
    return step((y > 0) != (y_pred > 0), w, learning_rate)


def mistake_perfect_times_rate(y, y_pred, w, learning_rate=1.0):
    """A perfect learner's alpha depends on the rate.

    The two special cases hold whatever the learning rate is.
    """
    error, alpha, new_w = step(y != y_pred, w, learning_rate)
    return error, alpha if error else learning_rate, new_w


def mistake_error_is_capped(y, y_pred, w, learning_rate=1.0):
    """A useless learner's error is changed.

    Your alpha and weights are right. Return the error as it is, even above a half.
    """
    error = w[y != y_pred].sum()
    if error == 0:
        return 0.0, 1.0, w.copy()
    if error >= 0.5:
        return 0.5, 0.0, w.copy()
    alpha = learning_rate * np.log((1 - error) / error)
    new = w * np.exp(alpha * (y != y_pred))
    return error, alpha, new / new.sum()


def right_loops(y, y_pred, w, learning_rate=1.0):
    missed = [a != b for a, b in zip(y, y_pred, strict=True)]
    error = sum(weight for weight, miss in zip(w, missed, strict=True) if miss)
    if not 0 < error < 0.5:
        return [error, 0 if error else 1, list(w)]
    odds = ((1 - error) / error) ** learning_rate
    grown = [weight * odds if miss else weight for weight, miss in zip(w, missed, strict=True)]
    total = sum(grown)
    return [error, math.log(odds), [weight / total for weight in grown]]


def right_pandas(y, y_pred, w, learning_rate=1.0):
    wrong, weights = pd.Series(y).ne(y_pred), pd.Series(w)
    error = weights[wrong].sum()
    if error == 0 or error >= 0.5:
        return error, int(error == 0), weights
    alpha = learning_rate * (np.log1p(-error) - np.log(error))
    weights = weights.mask(wrong, weights * np.exp(alpha))
    return error, alpha, weights / weights.sum()


def right_symmetric_with_guards(y, y_pred, w, learning_rate=1.0):
    error = np.average(y != y_pred, weights=w)
    if error < 1e-12:
        return 0.0, 1.0, w
    alpha = max(0.0, learning_rate * np.log((1 - error + 1e-10) / (error + 1e-10)))
    new_w = w * np.exp(np.where(y == y_pred, -alpha, alpha) / 2)
    return error, alpha, new_w / (new_w.sum() + 1e-12)


EQUIVALENT_MUTANTS = {"if error > 0.5:": "At exactly 0.5 the formula gives alpha = ln 1 = 0 too."}
