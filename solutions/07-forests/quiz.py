from itertools import cycle

import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


class FirstColumn:
    def predict(self, X):
        return np.array(X)[:, 0]


def importance_of(permutation_importances, intact, shuffled):
    """The score is scripted: `intact` until the column is moved, and then each of `shuffled`."""
    y, scores = np.arange(20.0), cycle(shuffled)

    def score(y, y_pred):
        return intact if np.array_equal(y, y_pred) else next(scores)

    rng = np.random.default_rng(0)
    return permutation_importances(FirstColumn(), y[:, None].copy(), y, score, 3, rng)[0]


def three_trees(rng):
    """Two trees whose gains have round totals, and one that never split."""
    totals = rng.choice([10, 20, 25, 50], 2, replace=False)
    rows = [1 + rng.multinomial(total - 3, rng.dirichlet([1, 1, 1])) for total in totals]
    return rng.permutation([*rows, [0, 0, 0]]) * 1.0


QUESTIONS = [
    Ask(
        "count_features",
        """Three forests are grown on {d} features, with `max_features` set to `"sqrt"`, `"log2"`
        and {share}. How many features may a node look at in each? Add up the three counts.""",
        inputs=lambda rng: Input(d=int(rng.integers(17, 100)), share=int(rng.integers(1, 5)) / 10),
        keep=lambda d, share: round(d * share, 1) % 1 and d**0.5 % 1,
        answer=lambda count_features, d, share: sum(
            count_features(setting, d) for setting in ("sqrt", "log2", share)
        ),
        decimals=0,
    ),
    Ask(
        "forest_importances",
        """The table gives the impurity that each tree of a forest removed with each feature.
        What is the forest's importance for the wait?""",
        inputs=three_trees,
        table=lambda gains: {
            "Feature": ["Wait", "Order", "Age"],
            **{f"Tree {number}": row for number, row in enumerate(gains, 1)},
        },
        answer=lambda result: result[0],
        decimals=3,
    ),
    Ask(
        "permutation_importances",
        """A forest has an R² of {intact} on the test customers. The wait is shuffled three times,
        and the R² is then {shuffled}. What is the permutation importance of the wait?""",
        inputs=lambda rng: Input(
            intact=rng.integers(60, 90) / 100, shuffled=rng.integers(20, 70, 3) / 100
        ),
        keep=lambda intact, shuffled: intact - shuffled.mean() > 0.05,
        answer=importance_of,
    ),
]
