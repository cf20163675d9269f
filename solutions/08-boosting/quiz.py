import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


class Stump:
    def __init__(self, prediction):
        self.prediction = prediction

    def predict(self, X):
        return np.full(len(X), self.prediction)


ONE_CUSTOMER = np.zeros((1, 1))


def one_round(rng):
    """The stump gets two of the five customers wrong."""
    y, wrong = rng.permutation([0, 0, 1, 1, 1]), rng.permutation([0, 0, 0, 1, 1])
    return y, y ^ wrong, (1 + rng.multinomial(15, rng.dirichlet([2] * 5))) / 20


QUESTIONS = [
    Ask(
        "adaboost_step",
        """AdaBoost judges this stump, with a learning rate of 1. What is customer A's weight
        after the round, once the weights sum to 1 again?""",
        inputs=one_round,
        keep=lambda y, y_pred, w: w[y != y_pred].sum() < 0.42,
        table=lambda y, y_pred, w: {
            "Customer": "ABCDE",
            "Comes back": y,
            "Stump predicts": y_pred,
            "Weight": w,
        },
        answer=lambda result: result[2][0],
    ),
    Ask(
        "adaboost_scores",
        """Four stumps have the alphas {alphas}. For one customer they predict {labels}, in that
        order. What is the ensemble's score for that customer, from −1 to 1?""",
        inputs=lambda rng: Input(
            alphas=rng.integers(1, 16, 4) / 10, labels=rng.permutation([0, 1, *rng.choice(2, 2)])
        ),
        answer=lambda adaboost_scores, alphas, labels: adaboost_scores(
            list(zip(map(Stump, labels), alphas, strict=True)), ONE_CUSTOMER
        )[0],
    ),
    Ask(
        "roc_auc",
        """Customers who came back have the scores {back}. Those who did not have the scores
        {away}. What is the area under the ROC curve?""",
        inputs=lambda rng: Input(
            back=(rng.choice(9, 3, replace=False) + 1) / 10,
            away=(rng.choice(9, 4, replace=False) + 1) / 10,
        ),
        keep=lambda back, away: 1 <= len(set(back) & set(away)) <= 2,
        answer=lambda roc_auc, back, away: roc_auc(
            np.repeat([1, 0], [3, 4]), np.append(back, away)
        ),
    ),
    Ask(
        "gradient_boost_predict",
        """Gradient boosting starts from a mean tip of {start}, with a learning rate of {rate}.
        For one customer, its three stumps predict {steps}. What tip does the ensemble predict?""",
        inputs=lambda rng: Input(
            start=rng.integers(25, 70) / 10,
            rate=rng.choice([0.2, 0.3, 0.4]),
            steps=rng.choice([-1, 1], 3) * rng.integers(2, 20, 3) / 10,
        ),
        answer=lambda gradient_boost_predict, start, rate, steps: gradient_boost_predict(
            start, list(map(Stump, steps)), ONE_CUSTOMER, rate
        )[0],
    ),
]
