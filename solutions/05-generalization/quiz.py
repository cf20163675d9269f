import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


class MeanTip:
    def fit(self, X, y):
        self.mean = np.mean(y)
        return self

    def predict(self, X):
        return np.full(len(X), self.mean)


def mean_miss(y, y_pred):
    return np.mean(np.abs(y - y_pred))


def three_models(rng):
    """Each customer's predictions have a whole mean."""
    predictions = rng.integers(1, 8, (3, 2))
    predictions[2] += -predictions.sum(axis=0) % 3
    return predictions * 1.0, rng.integers(1, 10, 2) * 1.0


def models_table(predictions, truth):
    models = {f"Model {number}": row for number, row in enumerate(predictions, 1)}
    return {"Customer": "AB", **models, "Truth": truth}


QUESTIONS = [
    Ask(
        "rmse",
        "A tree predicts four customers' tips. What is its RMSE?",
        inputs=lambda rng: (rng.integers(1, 10, 4) * 1.0, rng.integers(1, 10, 4) * 1.0),
        keep=lambda y, y_pred: all(y != y_pred),
        table=lambda y, y_pred: {"Customer": "ABCD", "Tip": y, "Prediction": y_pred},
    ),
    Ask(
        "k_fold_scores",
        """A model always predicts the mean tip of the rows that it was fitted on. Cross-validate
        it on the tips {y}, in that order, with 3 folds and no shuffling. What is its mean
        absolute miss on the second fold?""",
        inputs=lambda rng: Input(y=rng.integers(1, 13, 6) * 1.0),
        answer=lambda k_fold_scores, y: k_fold_scores(MeanTip, y[:, None], y, 3, mean_miss)[1],
    ),
    Ask(
        "bias_variance",
        """Three models, each fitted on a different training set, predict two customers' tips.
        What is the squared bias, averaged over the customers?""",
        inputs=three_models,
        keep=lambda predictions, truth: all(predictions.mean(axis=0) != truth),
        table=models_table,
        answer=lambda result: result[0],
        decimals=1,
    ),
    Ask(
        "k_folds",
        """Rows numbered from 0 are cut into folds, as `k_folds` does it. With {n} rows and {k}
        folds, which row is the first of the fourth fold?""",
        inputs=lambda rng: (int(rng.integers(20, 100)), int(rng.integers(5, 10))),
        keep=lambda n, k: n % k,
        answer=lambda result: result[3][1][0],
        decimals=0,
    ),
]
