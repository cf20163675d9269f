import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask
from reference import gini


def node(rng):
    n = rng.choice([20, 25])
    return Input(n=n, counts=1 + rng.multinomial(n - 3, rng.dirichlet([1, 1, 1])))


def drinks(counts):
    return {"Drink": ["Coffee", "Tea", "Cocoa"], "Customers": counts}


def gain_of(information_gain, left, right):
    y = np.repeat([1, 0, 1, 0], [*left, *right])
    return information_gain(y, np.arange(len(y)) < sum(left), gini)


QUESTIONS = [
    Ask(
        "gini",
        "A node holds {n} customers, labelled by their drinks. What is its Gini impurity?",
        inputs=node,
        table=drinks,
        answer=lambda gini, counts: gini(np.repeat([0, 1, 2], counts)),
        decimals=3,
    ),
    Ask(
        "entropy",
        "A node holds {n} customers, labelled by their drinks. What is its entropy, in bits?",
        inputs=node,
        table=drinks,
        answer=lambda entropy, counts: entropy(np.repeat([0, 1, 2], counts)),
    ),
    Ask(
        "mse_impurity",
        "The customers in a node tipped {y} dollars. What is its MSE impurity?",
        keep=lambda y: len(y) == 4 and not any(y % 1) and sum(y) % 2 == 0,
    ),
    Ask(
        "information_gain",
        "A question splits a node as in the table. What is its gain in Gini impurity?",
        inputs=lambda rng: Input(left=rng.integers(1, 10, 2), right=rng.integers(1, 10, 2)),
        keep=lambda left, right: (
            {sum(left), sum(right)} in ({4, 6}, {5, 10}, {4, 8}, {6, 10}, {4, 10}, {5, 8}, {8, 10})
            and abs(left[0] / sum(left) - right[0] / sum(right)) > 0.25
        ),
        table=lambda left, right: {
            "Side": ["Come back", "Stay away"],
            "Left": left,
            "Right": right,
        },
        answer=gain_of,
        decimals=3,
    ),
]
