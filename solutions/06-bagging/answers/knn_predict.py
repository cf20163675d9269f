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


def mistake_standardized(X_train, y_train, X, k):
    """The features are rescaled.

    Standard units are often wise, but they are the caller's choice. Measure the distances on the
    features as they are.
    """
    spread = X_train.std(axis=0) + 1e-12
    return vote(cdist(X / spread, X_train / spread), y_train, k)


def mistake_sum_then_square(X_train, y_train, X, k):
    """The differences are added before they are squared.

    A difference of 3 in one feature then cancels one of −3 in another. Look at your brackets.
    """
    return vote((X[:, None] - X_train).sum(axis=2) ** 2, y_train, k)


def mistake_skips_nearest(X_train, y_train, X, k):
    """The nearest row is skipped.

    The rows of X are newcomers, so the nearest training row is a neighbour like any other.
    """
    return hard_vote(y_train[np.argsort(cdist(X, X_train), axis=1)[:, 1 : k + 1]].T)


def mistake_one_too_many(X_train, y_train, X, k):
    """One neighbour too many.

    Count the rows that vote. A slice `[:k]` already holds k of them.
    """
    return vote(cdist(X, X_train), y_train, k + 1)


def mistake_weighted(X_train, y_train, X, k):
    """Nearer rows have more say.

    That is a known variant, but here each of the k neighbours has one vote.
    """
    distances, labels = cdist(X, X_train), np.unique(y_train)
    say = (distances.argsort(axis=1).argsort(axis=1) < k) / (distances + 1e-12)
    return labels[(say @ (y_train[:, None] == labels)).argmax(axis=1)]


def mistake_all_within_reach(X_train, y_train, X, k):
    """Equally distant rows are mishandled.

    Your labels are right until two rows are equally far away. Exactly k different rows must vote,
    so choose them by position, and not by the value of their distance.
    """
    near = [y_train[row <= np.sort(row)[k - 1]] for row in cdist(X, X_train)]
    return [hard_vote(labels[:, None])[0] for labels in near]


def mistake_found_by_distance(X_train, y_train, X, k):
    """Equally distant rows are mishandled."""
    rows = [[row.index(d) for d in sorted(row)[:k]] for row in cdist(X, X_train).tolist()]
    return hard_vote(y_train[rows].T)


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
    nearest = pd.DataFrame(cdist(X, X_train)).rank(axis=1, method="first") <= k
    return pd.Series([pd.Series(y_train[row]).mode()[0] for row in nearest.to_numpy()])


def right_sorted_pairs(X_train, y_train, X, k):
    nearest = [sorted(zip(row, y_train, strict=True))[:k] for row in cdist(X, X_train)]
    return hard_vote(np.array([[label for _, label in pairs] for pairs in nearest]).T)
