"""Growing trees a level at a time, many side by side: `grow_tree` without the recursion."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reference.estimators.split_search import Level, Samples, Splits, find_splits, pick

LEAF = -1

# Trees grow together until their tables have about this many cells, which still fit in the cache.
BATCH_CELLS = 50_000


@dataclass(frozen=True)
class Rules:
    criterion: str
    max_depth: int | None
    min_samples_leaf: int
    max_features: int


@dataclass(frozen=True, eq=False)
class Tree:
    """An entry in each array for each node, the root first. A leaf's feature is LEAF.

    `value` has a column for each class's probability, or one for the mean.
    """

    depth: np.ndarray
    n_samples: np.ndarray
    weight: np.ndarray
    value: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    gain: np.ndarray
    left: np.ndarray
    right: np.ndarray

    def leaf_values(self, X: np.ndarray) -> np.ndarray:
        """`predict_tree` for all rows at once."""
        reached = np.zeros(len(X), dtype=int)
        rows = np.arange(len(X))
        while len(rows := rows[self.feature[reached[rows]] != LEAF]):
            node = reached[rows]
            goes_left = X[rows, self.feature[node]] <= self.threshold[node]
            reached[rows] = np.where(goes_left, self.left[node], self.right[node])
        return self.value[reached]

    def as_dict(self, predictions: np.ndarray) -> dict[str, Any]:
        """The nested dicts of `grow_tree`, given each node's prediction. Rows count by weight."""
        nodes: list[dict[str, Any]] = [{"n_samples": weight} for weight in self.weight.tolist()]
        for index, node in enumerate(nodes):
            if self.feature[index] == LEAF:
                node["value"] = predictions[index].item()
            else:
                node["feature"] = int(self.feature[index])
                node["threshold"] = float(self.threshold[index])
                node["gain"] = float(self.gain[index])
                node["left"], node["right"] = nodes[self.left[index]], nodes[self.right[index]]
        return nodes[0]


def grow_trees(
    X: np.ndarray, targets: np.ndarray, weights: np.ndarray, rules: Rules, rng: np.random.Generator
) -> list[Tree]:
    """Grow a tree for each line of `weights`, on the rows to which it gives some weight."""
    features = np.ascontiguousarray(X.T)
    sorted_rows = features.argsort(axis=1)
    batch_size = max(1, BATCH_CELLS // X.size)
    trees = []
    for start in range(0, len(weights), batch_size):
        roots = root_level(features, targets, weights[start : start + batch_size], sorted_rows)
        trees += separate(*grow_nodes(roots, rules, rng))
    return trees


def root_level(
    features: np.ndarray, targets: np.ndarray, weights: np.ndarray, sorted_rows: np.ndarray
) -> Level:
    n_trees, n_rows = weights.shape
    samples = Samples(np.tile(features, n_trees), np.tile(targets, n_trees), weights.ravel())
    order = sorted_rows[:, np.newaxis] + n_rows * np.arange(n_trees)[:, np.newaxis]
    used = weights > 0
    return Level(samples, keep(order, used.ravel()), used.sum(axis=1))


def keep(order: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Keep the wanted samples in each line. They stay sorted, so one sort serves a whole tree."""
    return order.compress(wanted[order].ravel()).reshape(len(order), -1)


def grow_nodes(
    level: Level, rules: Rules, rng: np.random.Generator
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The fields of `Tree` for the nodes of all trees together, and the tree that owns each."""
    tables: list[dict[str, np.ndarray]] = []
    owners = [np.arange(len(level.sizes))]
    n_nodes = 0
    while True:
        depth, table = len(tables), leaves(level, len(tables))
        tables.append(table)
        n_nodes += len(level.sizes)
        if depth == rules.max_depth:
            break
        splits = find_splits(
            level, rules.criterion, rules.min_samples_leaf, rules.max_features, rng
        )
        parents = splits.found.nonzero()[0]
        if len(parents) == 0:
            break
        for name in ("feature", "threshold", "gain"):
            table[name][parents] = getattr(splits, name)[parents]
        table["left"][parents] = n_nodes + np.arange(len(parents))
        table["right"][parents] = table["left"][parents] + len(parents)
        owners.append(np.concatenate([owners[-1][parents]] * 2))
        level = children(level, splits)
    nodes = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    return nodes, np.concatenate(owners)


def leaves(level: Level, depth: int) -> dict[str, np.ndarray]:
    count = len(level.sizes)
    return {
        "depth": np.full(count, depth),
        "n_samples": level.sizes,
        "weight": level.node_weights,
        "value": level.means.T,
        "threshold": np.zeros(count),
        "gain": np.zeros(count),
        **{name: np.full(count, LEAF) for name in ("feature", "left", "right")},
    }


def children(level: Level, splits: Splits) -> Level:
    """The next level: all the left children, then all the right ones."""
    members = level.order[0]
    x = pick(level.samples.X, level.per_position(splits.feature), members)
    below = x <= level.per_position(splits.threshold)
    orders, sizes = [], []
    for side in (below, ~below):
        wanted = np.zeros(len(level.samples.weights), dtype=bool)
        wanted[members] = side & level.per_position(splits.found)
        orders.append(keep(level.order, wanted))
        sizes.append(level.per_node(np.add, side)[splits.found])
    return Level(level.samples, np.concatenate(orders, axis=1), np.concatenate(sizes))


def separate(nodes: dict[str, np.ndarray], owners: np.ndarray) -> list[Tree]:
    """Give each tree its own nodes, numbered from 0."""
    # The extra entry at the end is where LEAF points, so that it maps to itself.
    renumbered = np.full(len(owners) + 1, LEAF)
    trees = []
    for owner in range(owners.max() + 1):
        own = (owners == owner).nonzero()[0]
        renumbered[own] = np.arange(len(own))
        fields = {name: values[own] for name, values in nodes.items()}
        fields["left"], fields["right"] = renumbered[fields["left"]], renumbered[fields["right"]]
        trees.append(Tree(**fields))
    return trees
