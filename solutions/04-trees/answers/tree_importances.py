import numpy as np
import pandas as pd


def splits(node):
    return [] if "value" in node else [node, *splits(node["left"]), *splits(node["right"])]


def earnings(nodes, n_features, worth=lambda node: node["n_samples"] * node["gain"]):
    earned = [sum(worth(n) for n in nodes if n["feature"] == f) for f in range(n_features)]
    return np.array(earned, dtype=float)


def as_shares(earned):
    return earned / (earned.sum() or 1)


def mistake_unweighted(tree, n_features):
    """Gains are not weighted by the node's size.

    A split that sorts out two customers earns as much as one that sorts out two hundred. What does
    the docstring multiply the gain by?
    """
    return as_shares(earnings(splits(tree), n_features, lambda node: node["gain"]))


def mistake_not_normalised(tree, n_features):
    """Earnings, not shares.

    Importances should add up to 1. One step is missing at the end.
    """
    return earnings(splits(tree), n_features)


def mistake_overwrites(tree, n_features):
    """A feature keeps only one of its splits.

    A feature can be used at several nodes. Does a later one add to its earnings, or replace them?
    """
    last = {node["feature"]: node for node in splits(tree)}
    return as_shares(earnings(last.values(), n_features))


def mistake_divides_by_zero(tree, n_features):
    """Nothing is shared out among nothing.

    A tree with no gain has a total of 0, and 0 / 0 is NaN. The docstring says what to return.
    """
    earned = earnings(splits(tree), n_features)
    return earned / earned.sum() if earned.any() else earned * np.nan


def mistake_root_only(tree, n_features):
    """Only the root is counted.

    What the children earn never reaches your total. If you use recursion, what becomes of the
    results of the inner calls?
    """
    return as_shares(earnings(splits(tree)[:1], n_features))


def mistake_shares_at_every_level(tree, n_features):
    """Shares are taken at every level.

    A subtree's shares no longer tell how much it earned. Add up all the earnings, and divide once.
    """
    credit = np.zeros(n_features)
    if "value" in tree:
        return credit
    credit[tree["feature"]] = tree["n_samples"] * tree["gain"]
    for side in ("left", "right"):
        credit += mistake_shares_at_every_level(tree[side], n_features)
    return credit / (credit.sum() or 1)


def mistake_overwrites_right_first(tree, n_features):
    """A feature keeps only one of its splits."""
    credit, todo = np.zeros(n_features), [tree]
    while todo:
        node = todo.pop()
        if "value" not in node:
            credit[node["feature"]] = node["gain"] * node["n_samples"]
            todo += [node["left"], node["right"]]
    return credit / credit.sum() if credit.sum() else credit


def mistake_feature_zero(tree, n_features):
    """A split on feature 0 is taken for a leaf.

    To Python, 0 is false. Ask whether the node has the key, and not what it holds.
    """
    credit, todo = np.zeros(n_features), [tree]
    while todo:
        node = todo.pop()
        if node.get("feature"):
            credit[node["feature"]] += node["gain"] * node["n_samples"]
            todo += [node["left"], node["right"]]
    return credit / credit.sum() if credit.sum() else credit


def mistake_only_a_leaf_is_guarded(tree, n_features):
    """Nothing is shared out among nothing."""
    earned = earnings(splits(tree), n_features)
    return earned if "value" in tree else earned / earned.sum()


def right_list(tree, n_features):
    return as_shares(earnings(splits(tree), n_features)).tolist()


def right_pandas(tree, n_features):
    table = pd.DataFrame(splits(tree), columns=["feature", "n_samples", "gain"]).astype(float)
    earned = (table["n_samples"] * table["gain"]).groupby(table["feature"]).sum()
    return (earned / earned.sum()).reindex(range(n_features)).fillna(0)


def right_share_of_root_with_epsilon(tree, n_features):
    def earned(node):
        if "left" not in node:
            return np.zeros(n_features)
        own = np.eye(n_features)[node["feature"]] * node["gain"] * node["n_samples"]
        return own / tree["n_samples"] + earned(node["left"]) + earned(node["right"])

    return earned(tree) / (earned(tree).sum() + 1e-12)


EQUIVALENT_MUTANTS = {
    "return earned / earned.sum() if earned.mean() > 0 else earned": (
        "A mean is positive exactly when the sum is."
    ),
}
