"""The best split of many nodes at once: `best_regression_split`, made general.

A Python loop over nodes would spend its time calling NumPy on a handful of rows. So the rows of all
the nodes lie end to end, and one running sum scores every cut of every node.

Targets are a table with a line for each output: one for regression, and a 0/1 line for each class
otherwise. Gini impurity is the summed variance of those lines, so it needs no code of its own.
"""

from dataclasses import dataclass

import numpy as np

# Stands in for a share of the weight that has rounded to nothing.
TINY = 1e-12
# Gains this close, as a share of the best, differ only by rounding.
TIE = 1e-11


@dataclass(frozen=True)
class Samples:
    """The training rows, a column for each. A row that several trees use appears once for each."""

    X: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


class Level:
    """The nodes at one depth.

    Line f of `order` lists the samples node by node, sorted by feature f within each node. A
    *position* is a column of `order`, and the cut at a position falls just after it.
    """

    def __init__(self, samples: Samples, order: np.ndarray, sizes: np.ndarray) -> None:
        self.samples, self.order, self.sizes = samples, order, sizes
        self.ends = sizes.cumsum()
        self.starts = self.ends - sizes
        self.weights = samples.weights[order[0]]
        self.targets = samples.targets.take(order[0], axis=1)
        self.node_weights = self.per_node(np.add, self.weights)
        self.means = self.per_node(np.add, self.weights * self.targets) / self.node_weights

    def per_node(self, reduce: np.ufunc, by_position: np.ndarray) -> np.ndarray:
        return reduce.reduceat(by_position, self.starts, axis=-1)

    def per_position(self, by_node: np.ndarray) -> np.ndarray:
        return by_node.repeat(self.sizes, axis=-1)

    def running_sum(self, by_position: np.ndarray, order: np.ndarray) -> np.ndarray:
        """Sum values, given as `self.order[0]` lists them, along `order`, afresh in each node."""
        by_sample = np.empty(len(self.samples.weights))
        by_sample[self.order[0]] = by_position
        sums = by_sample[order].cumsum(axis=1)
        sums[:, self.sizes[0] :] -= sums[:, self.ends[:-1] - 1].repeat(self.sizes[1:], axis=1)
        return sums


@dataclass(frozen=True)
class Splits:
    """An entry for each node. Where `found` is False, the other fields mean nothing."""

    found: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    gain: np.ndarray


def find_splits(
    level: Level, criterion: str, min_samples_leaf: int, max_features: int, rng: np.random.Generator
) -> Splits:
    """Each node's best split among its own draw of features. A pure node gets none."""
    positions, nodes = np.arange(level.order.shape[1]), np.arange(len(level.sizes))
    features = draw_features(level, max_features, rng)
    order = pick(level.order, level.per_position(features), positions)
    x = pick(level.samples.X, level.per_position(features), order)

    n_left = positions + 1 - level.per_position(level.starts)
    n_right = level.per_position(level.sizes) - n_left
    forbidden = np.ones(x.shape, dtype=bool)
    forbidden[:, :-1] = x[:, :-1] == x[:, 1:]
    forbidden |= np.minimum(n_left, n_right) < min_samples_leaf
    gains = cut_gains(level, order, criterion)
    gains[forbidden] = -np.inf

    best_by_feature = level.per_node(np.maximum, gains)
    # Rounding must not break ties, or a weight of 2 would differ from a row given twice.
    good_enough = best_by_feature.max(axis=0)
    good_enough -= TIE * np.abs(good_enough)
    winner = (best_by_feature >= good_enough).argmax(axis=0)
    gain = best_by_feature[winner, nodes]
    winners_gains = pick(gains, level.per_position(winner), positions)
    is_best = winners_gains >= level.per_position(good_enough)
    cut = level.per_node(np.minimum, np.where(is_best, positions, len(positions)))
    below, above = x[winner, cut], x[winner, np.minimum(cut + 1, positions[-1])]
    midpoint = below / 2 + above / 2

    mixed = level.per_node(np.minimum, level.targets) < level.per_node(np.maximum, level.targets)
    return Splits(
        found=mixed.any(axis=0) & (gain > -np.inf),
        feature=features[winner, nodes],
        # Between neighbouring floats the midpoint may round up, and send both rows left.
        threshold=np.where(midpoint < above, midpoint, below),
        gain=np.maximum(gain, 0),
    )


def pick(table: np.ndarray, lines: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """table[lines, columns], about twice as fast."""
    return table.take(lines * table.shape[1] + columns)


def draw_features(level: Level, count: int, rng: np.random.Generator) -> np.ndarray:
    """A column of `count` features for each node, in a random order that also breaks ties."""
    X, nodes = level.samples.X, np.arange(len(level.sizes))
    shuffled = rng.random((len(X), len(nodes))).argsort(axis=0)
    if count < len(X):
        # If all that a node drew is constant, it draws on until a feature varies.
        lowest = X[shuffled, level.order[shuffled, level.starts]]
        highest = X[shuffled, level.order[shuffled, level.ends - 1]]
        first_varying = (lowest < highest).argmax(axis=0)
        shuffled[count - 1] = shuffled[np.maximum(first_varying, count - 1), nodes]
    return shuffled[:count]


def cut_gains(level: Level, order: np.ndarray, criterion: str) -> np.ndarray:
    """The fall in impurity from the cut at every position of `order`."""
    # Shares and deviations keep the running sums small, so one node's rounding spares the next.
    shares = level.weights / level.per_position(level.node_weights)
    left = level.running_sum(shares, order).clip(TINY, 1 - TINY)
    right = 1 - left
    gains = np.zeros(order.shape)
    for target, mean in zip(level.targets, level.per_position(level.means), strict=True):
        excess = level.running_sum(shares * (target - mean), order)
        if criterion == "entropy":
            gains += bits(mean)
            gains -= left * bits(mean + excess / left) + right * bits(mean - excess / right)
        else:
            gains += excess**2
    return gains if criterion == "entropy" else gains / (left * right)


def bits(p: np.ndarray) -> np.ndarray:
    """One class's term of the entropy."""
    p = p.clip(np.finfo(float).tiny, 1)
    return -p * np.log2(p)
