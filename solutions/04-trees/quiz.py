import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


def leaf(value=0):
    return {"value": value, "n_samples": 1}


def split(feature, left, right, threshold=0, gain=0.1, n_samples=2):
    asks = {"feature": feature, "threshold": threshold, "gain": gain, "n_samples": n_samples}
    return {**asks, "left": left, "right": right}


def tree_and_customers(rng):
    """One of the customers lies on the root's threshold."""
    wait, orders = rng.integers(4, 9), rng.choice(np.arange(6, 15), 2, replace=False)
    waits = rng.permutation([wait, wait - rng.integers(1, 4), wait + rng.integers(1, 4)])
    X = np.column_stack([waits, rng.integers(3, 18, 3)])
    return Input(wait=wait, orders=orders, tips=rng.choice(18, 4, replace=False) / 2 + 0.5, X=X)


def total_tip(predict_tree, wait, orders, tips, X):
    left = split(1, leaf(tips[0]), leaf(tips[1]), orders[0])
    right = split(1, leaf(tips[2]), leaf(tips[3]), orders[1])
    return np.sum(predict_tree(split(0, left, right, wait), X))


def three_splits(rng):
    left = rng.integers(2, 9) * 10
    gains = rng.integers(1, 9, 3) / 20
    return Input(sizes=[100, left, 100 - left], gains=gains)


def importance_of_wait(tree_importances, sizes, gains):
    left = split(1, leaf(), leaf(), gain=gains[1], n_samples=sizes[1])
    right = split(0, leaf(), leaf(), gain=gains[2], n_samples=sizes[2])
    return tree_importances(split(0, left, right, gain=gains[0], n_samples=sizes[0]), 2)[0]


QUESTIONS = [
    Ask(
        "predict_tree",
        """A tree predicts tips. Its root splits on the wait at the threshold {wait}. The left
        child splits on the order at {orders[0]}, into leaves of {tips[0]} (left) and {tips[1]}
        (right). The right child splits on the order at {orders[1]}, into leaves of {tips[2]}
        (left) and {tips[3]} (right). What do its predictions for these customers add up to?""",
        inputs=tree_and_customers,
        table=lambda X: {"Customer": "ABC", "Wait": X[:, 0], "Order": X[:, 1]},
        answer=total_tip,
        decimals=1,
    ),
    Ask(
        "accuracy",
        "The table counts a tree's predictions for next month's customers. What is its accuracy?",
        inputs=lambda rng: Input(counts=1 + rng.multinomial(46, rng.dirichlet([3, 2, 2, 3]))),
        table=lambda counts: {
            "Customers who": ["Came back", "Stayed away"],
            "Predicted to come back": counts[:2],
            "Predicted to stay away": counts[2:],
        },
        answer=lambda accuracy, counts: accuracy(
            np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)
        ),
    ),
    Ask(
        "tree_importances",
        "A tree has these three splits. What is the importance of the wait, as a share of 1?",
        inputs=three_splits,
        table=lambda sizes, gains: {
            "Node": ["Root", "Left child", "Right child"],
            "Feature": ["wait", "order", "wait"],
            "Customers": sizes,
            "Gain": gains,
        },
        answer=importance_of_wait,
    ),
]
