import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


class Member:
    """A fitted model, for an X that holds the rows' numbers."""

    def __init__(self, predictions):
        self.predictions = predictions

    def predict(self, X):
        return self.predictions[np.asarray(X)[:, 0].astype(int)]


def two_bags(rng):
    """One row is out of both bags, two are out of one each, and one is out of neither."""
    _, first, second, always = rng.permutation(4)
    bags = [np.sort([row, always, *rng.choice([row, always], 2)]) for row in (first, second)]
    y = rng.choice(8, 4, replace=False) + 2.0
    return Input(bags=bags, y=y, predictions=y + rng.choice([-1, 1, 2], (2, 4)))


def oob_r2(oob_score, bags, y, predictions):
    ensemble = list(zip(map(Member, predictions), bags, strict=True))
    return oob_score(ensemble, np.arange(4.0)[:, None], y, "regression")


def has_three_nearest(X_train, X):
    distances = np.sort(np.sum((X_train - X) ** 2, axis=1))
    return distances[0] > 0 and distances[2] < distances[3]


QUESTIONS = [
    Ask(
        "knn_predict",
        """A new customer has an order of {X[0][0]} and a wait of {X[0][1]}. Which drink, by its
        number, do the {k} nearest neighbours vote for? Use the features as they are.""",
        inputs=lambda rng: (
            rng.integers(1, 10, (5, 2)) * 1.0,
            rng.permutation(rng.choice(9, 4, replace=False)[[0, 0, 1, 2, 3]]) + 1,
            rng.integers(3, 8, (1, 2)) * 1.0,
            3,
        ),
        keep=has_three_nearest,
        table=lambda X_train, y_train: {
            "Customer": "ABCDE",
            "Order": X_train[:, 0],
            "Wait": X_train[:, 1],
            "Drink": y_train,
        },
        answer=lambda result: result[0],
        decimals=0,
    ),
    Ask(
        "logistic_gradient",
        """A logistic regression on the wait has b = ({b}), intercept first, and C = {C}. On these
        two customers, what is the entry for the wait in the gradient of the summed log-loss plus
        its penalty?""",
        inputs=lambda rng: (
            np.column_stack([np.ones(2), rng.choice(5, 2, replace=False) + 1]),
            rng.permutation(2),
            np.array([rng.integers(1, 4), rng.choice([0.5, 1])]) * rng.permutation([-1, 1]),
            rng.choice([0.5, 2, 5]),
        ),
        keep=lambda X, b: all((X @ b != 0) & (abs(X @ b) <= 2)),
        table=lambda X, y: {"Customer": "AB", "Wait": X[:, 1], "Comes back": y},
        answer=lambda result: result[1],
    ),
    Ask(
        "oob_score",
        """A bag has two trees. The first was fitted on the rows {bags[0]}, and the second on the
        rows {bags[1]}. What is the out-of-bag R²?""",
        inputs=two_bags,
        table=lambda y, predictions: {
            "Row": range(4),
            "Tip": y,
            "First tree predicts": predictions[0],
            "Second tree predicts": predictions[1],
        },
        answer=oob_r2,
    ),
]
