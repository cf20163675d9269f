import numpy as np
import pandas as pd


def shares(gains):
    totals = gains.sum(axis=-1, keepdims=True)
    return gains / np.where(totals > 0, totals, 1)


def mistake_pooled(gains):
    """The gains are pooled first.

    A tree with large gains drowns out the others. Which comes first, dividing or averaging?
    """
    return shares(gains.sum(axis=0))


def mistake_idle_trees_count(gains):
    """Trees that never split are counted.

    Your importances sum to less than 1. How many trees should you divide by?
    """
    return shares(gains).mean(axis=0)


def mistake_zero_by_zero(gains):
    """Zero divided by zero.

    A tree that never split has gains that sum to 0. Set such trees aside before you divide.
    """
    return (gains / gains.sum(axis=1, keepdims=True)).mean(axis=0)


def mistake_mean_of_nothing(gains):
    """A mean of no trees.

    When every tree is left out, there is nothing to average. The docstring says what to return.
    """
    return shares(gains[gains.any(axis=1)]).mean(axis=0)


def mistake_not_normalized(gains):
    """Gains, not shares.

    Your result is the mean gain, in the units of the impurity. Importances should sum to 1.
    """
    return gains.sum(axis=0) / max(1, gains.any(axis=1).sum())


def mistake_tiny_is_zero(gains):
    """Tiny gains are taken for none.

    A tree whose gains are tiny still has an equal say. Leave out only those that are exactly 0.
    """
    useful = gains[~np.isclose(gains.sum(axis=1), 0)]
    return shares(useful).sum(axis=0) / max(1, len(useful))


def mistake_any_zero(gains):
    """A tree is left out for one unused feature.

    Most trees leave some feature unused. Only a row that is all zeros is set aside.
    """
    useful = gains[gains.all(axis=1)]
    return shares(useful).sum(axis=0) / max(1, len(useful))


def mistake_column_shares(gains):
    """Shares of a column.

    Each tree's gains should sum to 1, and a tree is a row. Check your axis.
    """
    kept = gains[gains.sum(axis=1) > 0]
    if len(kept) == 0:
        return np.zeros(gains.shape[1])
    return (kept / np.where(kept.sum(axis=0) > 0, kept.sum(axis=0), 1)).mean(axis=0)


def mistake_sum_of_shares(gains):
    """A sum for a mean.

    Your importances add up to the number of trees, and not to 1.
    """
    kept = gains[gains.any(axis=1)]
    return (kept / kept.sum(axis=1, keepdims=True)).sum(axis=0)


def right_loops(gains):
    rows = [[gain / sum(row) for gain in row] for row in gains.tolist() if any(row)]
    return [sum(row[j] for row in rows) / max(1, len(rows)) for j in range(len(gains[0]))]


def right_pandas(gains):
    frame = pd.DataFrame(gains)
    return frame.div(frame.sum(axis=1), axis=0).mean().fillna(0)


def right_normalized_twice(gains):
    total = (gains / (gains.sum(axis=1)[:, None] + 1e-12)).sum(axis=0)
    return total / (total.sum() + 1e-12)


EQUIVALENT_MUTANTS = {
    "useful = gains[gains.mean(axis=1) > 0]": "A mean is positive exactly when the sum is."
}
