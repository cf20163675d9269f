import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score


def gaps(y, scores):
    return np.subtract.outer(scores[y == 1], scores[y == 0])


def area(y, scores):
    return np.mean(np.sign(gaps(y, scores)) + 1) / 2


def mistake_ties_lose(y, scores):
    """A tie counts for nothing.

    What would you return if every customer had the same score? That is guessing, which deserves
    one half.
    """
    return np.mean(gaps(y, scores) > 0)


def mistake_ties_win(y, scores):
    """A tie counts as a win.

    Giving every customer the same score would earn a perfect 1 from your function. A tie is a
    third kind of pair.
    """
    return np.mean(gaps(y, scores) >= 0)


def mistake_reversed(y, scores):
    """The classes are swapped.

    A perfect ranking gets 0 from your function. Which label should have the higher score?
    """
    return 1 - area(y, scores)


def mistake_all_pairs(y, scores):
    """Divided by all pairs of rows.

    Two customers with the same label are no pair here. How many pairs have one of each?
    """
    return area(y, scores) * gaps(y, scores).size / (len(y) * (len(y) - 1) / 2)


def mistake_folded(y, scores):
    """Never below one half.

    A ranking can be worse than guessing, and the area should say so.
    """
    return max(area(y, scores), 1 - area(y, scores))


def mistake_ranks_by_position(y, scores):
    """Ties are settled by the order of the rows.

    Your area is right until two scores are equal. Sorting puts one of them first, but such a pair
    is worth a half whichever that is.
    """
    return area(y, scores.argsort(kind="stable").argsort())


def mistake_ranks_downwards(y, scores):
    """Ties are settled by the order of the rows."""
    return area(y, -(-scores).argsort(kind="stable").argsort())


def mistake_nearly_equal(y, scores):
    """Close scores are taken for a tie.

    Only the order of the scores matters, however small the gap. A tie is exact equality.
    """
    return np.mean(np.where(np.isclose(gaps(y, scores), 0), 0.5, gaps(y, scores) > 0))


def mistake_borrowed(y, scores):
    """scikit-learn does the work.

    The docstring asks you to do without `roc_auc_score` and `roc_curve`. Count the pairs yourself.
    """
    return roc_auc_score(y, scores)


def mistake_zipped(y, scores):
    """Only some pairs are compared.

    Every row labelled 1 must meet every row labelled 0. `zip` gives each just one partner.
    """
    pairs = zip(scores[y == 1], scores[y == 0], strict=False)
    return np.mean([(a > b) + 0.5 * (a == b) for a, b in pairs])


def right_loops(y, scores):
    wins = pairs = 0
    for i in range(len(y)):
        for j in range(len(y)):
            if y[i] == 1 and y[j] == 0:
                pairs += 1
                wins += 1 if scores[i] > scores[j] else 0.5 if scores[i] == scores[j] else 0
    return wins / pairs


def right_ranks(y, scores):
    ones, zeros = y.sum(), (1 - y).sum()
    return (pd.Series(scores).rank()[y == 1].sum() - ones * (ones + 1) / 2) / (ones * zeros)


def right_trapezoids(y, scores):
    cuts = [np.inf, *np.unique(scores)[::-1]]
    found, false_alarms = ([np.mean(scores[y == k] >= cut) for cut in cuts] for k in (1, 0))
    return np.trapezoid(found, false_alarms)
