import math
from collections import Counter

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from reference import hard_vote


def vote(distances, y_train, k):
    return hard_vote(y_train[np.argsort(distances, axis=1)[:, :k]].T)


def mistake_nearest_breaks_ties(X_train, y_train, X, k):
    """A tied vote goes to the nearest neighbour.

    That is a fair rule, but not the docstring's. You have already written a vote that breaks ties
    in the right way.
    """
    nearest = np.argsort(cdist(X, X_train), axis=1)[:, :k]
    return [Counter(labels).most_common(1)[0][0] for labels in y_train[nearest]]


def mistake_not_transposed(X_train, y_train, X, k):
    """Voters and customers swapped.

    You return k labels. `hard_vote` wants a row for each voter, and here the voters are the
    neighbours. Print the shape of what you hand it.
    """
    return hard_vote(y_train[np.argsort(cdist(X, X_train), axis=1)[:, :k]])


def mistake_manhattan(X_train, y_train, X, k):
    """Distance along the streets.

    You add up the sizes of the differences, which makes (3, 3) further from the origin than
    (0, 5). What does Pythagoras say?
    """
    return vote(cdist(X, X_train, "cityblock"), y_train, k)


def mistake_farthest(X_train, y_train, X, k):
    """The farthest rows vote.

    Which end of the sorted distances holds the neighbours?
    """
    return vote(-cdist(X, X_train), y_train, k)


def mistake_one_neighbour(X_train, y_train, X, k):
    """Only the nearest row counts.

    Your predictions are those of the single nearest row. All k neighbours get an equal vote.
    """
    return vote(cdist(X, X_train), y_train, 1)


def right_loops(X_train, y_train, X, k):
    predictions = []
    for row in X:
        order = sorted(range(len(X_train)), key=lambda i: (math.dist(row, X_train[i]), -i))
        labels = [y_train[i] for i in order[:k]]
        predictions.append(max(sorted(labels), key=labels.count))
    return predictions


def right_partition(X_train, y_train, X, k):
    squares = (X**2).sum(axis=1)[:, None] - 2 * X @ X_train.T + (X_train**2).sum(axis=1)
    return hard_vote(y_train[np.argpartition(squares, k - 1, axis=1)[:, :k]].T)


def right_pandas(X_train, y_train, X, k):
    labels, distances = pd.Series(y_train), pd.DataFrame(cdist(X_train, X))
    return distances.apply(lambda column: labels[column.nsmallest(k).index].mode().min())
