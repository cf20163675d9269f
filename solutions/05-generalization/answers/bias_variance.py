import statistics

import numpy as np
import pandas as pd


def biases(predictions, truth):
    return predictions.mean(axis=0) - truth


def mistake_squared_last(predictions, truth):
    """The biases are averaged before they are squared.

    A point that is predicted too high cancels one that is predicted too low.
    """
    return biases(predictions, truth).mean() ** 2, predictions.var(axis=0).mean()


def mistake_whole_error(predictions, truth):
    """The whole error is taken for bias.

    Your first number includes the variance. Bias belongs to the average of the models, not to
    each one.
    """
    return np.mean((predictions - truth) ** 2), predictions.var(axis=0).mean()


def mistake_across_points(predictions, truth):
    """The variance is taken across the points.

    Different customers ought to get different predictions. We want to know how much the models
    disagree about one customer. Which axis is that?
    """
    return np.mean(biases(predictions, truth) ** 2), predictions.var(axis=1).mean()


def mistake_pooled(predictions, truth):
    """One variance for the whole table.

    That mixes differences between customers with disagreement between models. Find a variance at
    each point first.
    """
    return np.mean(biases(predictions, truth) ** 2), predictions.var()


def mistake_sample_variance(predictions, truth):
    """Divided by m − 1.

    Your variance is too large, so the two parts no longer add up to the mean squared distance.
    pandas divides by m − 1 unless told otherwise.
    """
    return np.mean(biases(predictions, truth) ** 2), pd.DataFrame(predictions).var().mean()


def mistake_integer_means(predictions, truth):
    """Integer arrays go wrong.

    Your function is right until an argument holds integers. An array made in its likeness cannot
    hold fractions.
    """
    centre = np.zeros_like(truth)
    for i in range(len(truth)):
        centre[i] = predictions[:, i].mean()
    return np.mean((centre - truth) ** 2), np.mean((predictions - centre) ** 2)


def right_loops(predictions, truth):
    columns = predictions.T.tolist()
    squares = [(statistics.fmean(c) - t) ** 2 for c, t in zip(columns, truth, strict=True)]
    return [statistics.fmean(squares), statistics.fmean(map(statistics.pvariance, columns))]


def right_pandas(predictions, truth):
    table = pd.DataFrame(predictions)
    return table.mean().sub(truth).pow(2).mean(), table.var(ddof=0).mean()


def right_remainder(predictions, truth):
    variance = np.mean((predictions - predictions.mean(axis=0)) ** 2)
    return np.array([np.mean((predictions - truth) ** 2) - variance, variance])
