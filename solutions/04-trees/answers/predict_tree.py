import operator

import numpy as np
import pandas as pd


def descend(node, row, goes_left=operator.le, feature=None):
    if "value" in node:
        return node["value"]
    x = row[node["feature"] if feature is None else feature]
    side = "left" if goes_left(x, node["threshold"]) else "right"
    return descend(node[side], row, goes_left, feature)


def mistake_strictly_less(tree, X):
    """A row on the threshold goes right.

    The tree was grown with equal values on the left, so it must predict in the same way.
    """
    return [descend(tree, row, operator.lt) for row in X]


def mistake_never_back_to_root(tree, X):
    """Later rows do not start at the root.

    Every row gets the first row's prediction. Where does your second row begin its walk?
    """
    return [descend(tree, X[0])] * len(X)


def mistake_swapped(tree, X):
    """Left and right are swapped.

    The smaller values belong on the left.
    """
    return [descend(tree, row, operator.gt) for row in X]


def mistake_integer_result(tree, X):
    """Predictions are cut to whole numbers.

    An integer array silently drops the cents of a tip. Where does your result get its dtype?
    """
    return np.array([descend(tree, row) for row in X], dtype=int)


def mistake_root_feature(tree, X):
    """Every node asks about the root's feature.

    Each node has a feature of its own. Look it up again at every step.
    """
    return [descend(tree, row, feature=tree.get("feature")) for row in X]


def mistake_rows_out_of_order(tree, X):
    """The rows come back in another order.

    Your predictions are grouped by leaf. Each must go back to the position of its row.
    """
    if "value" in tree:
        return np.full(len(X), tree["value"])
    left = X[:, tree["feature"]] <= tree["threshold"]
    return np.concatenate(
        [
            mistake_rows_out_of_order(tree["left"], X[left]),
            mistake_rows_out_of_order(tree["right"], X[~left]),
        ]
    )


def mistake_zero_is_no_leaf(tree, X):
    """A leaf that says 0 is taken for a split.

    To Python, 0 is false. Ask whether the node has the key, and not what it holds.
    """
    out = []
    for row in X:
        node = tree
        while not node.get("value"):
            node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
        out.append(node["value"])
    return np.array(out)


def mistake_root_must_split(tree, X):
    """No answer for a single leaf.

    Your function is right until the root is a leaf. Look for a leaf before the first step.
    """
    out = []
    for row in X:
        node = tree
        while True:
            node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
            if "value" in node:
                break
        out.append(node["value"])
    return np.array(out)


def right_recursive_list(tree, X):
    return [descend(tree, row) for row in X.tolist()]


def right_masks(tree, X):
    if "left" not in tree:
        return np.full(len(X), tree["value"])
    left, predictions = X[:, tree["feature"]] <= tree["threshold"], np.empty(len(X))
    predictions[left] = right_masks(tree["left"], X[left])
    predictions[~left] = right_masks(tree["right"], X[~left])
    return predictions


def right_pandas(tree, X):
    return pd.DataFrame(X).apply(lambda row: descend(tree, row), axis=1)
