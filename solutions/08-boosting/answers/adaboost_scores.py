import numpy as np
import pandas as pd


def tally(ensemble, X):
    return sum(alpha * (2 * model.predict(X) - 1) for model, alpha in ensemble)


def total_say(ensemble):
    return sum(alpha for _, alpha in ensemble)


def mistake_labels_as_votes(ensemble, X):
    """Labels used as votes.

    Your scores never go below 0. A model that predicts 0 should pull the score down, and not
    just stay silent.
    """
    return sum(alpha * model.predict(X) for model, alpha in ensemble) / total_say(ensemble)


def mistake_not_scaled(ensemble, X):
    """A total that is not scaled.

    When all the models agree, the score should be exactly 1 or −1, however large the alphas are.
    """
    return tally(ensemble, X)


def mistake_divided_by_count(ensemble, X):
    """Divided by the number of models.

    A weighted mean is divided by something other than the number of its terms.
    """
    return tally(ensemble, X) / len(ensemble)


def mistake_equal_say(ensemble, X):
    """Every model has the same say.

    That is bagging's vote. In boosting, a better model counts for more.
    """
    return np.mean([2 * model.predict(X) - 1 for model, _ in ensemble], axis=0)


def mistake_sign(ensemble, X):
    """The verdict in place of the score.

    You return which side won. The score also says by how much.
    """
    return np.sign(tally(ensemble, X))


def mistake_scaled_by_largest(ensemble, X):
    """Divided by the largest score.

    A customer's score should not depend on who else is in X. Divide by the say of all the models.
    """
    totals = tally(ensemble, X)
    return totals / abs(totals).max()


def right_loops(ensemble, X):
    scores = [0.0] * len(X)
    for model, alpha in ensemble:
        for row, label in enumerate(model.predict(X)):
            scores[row] += alpha if label == 1 else -alpha
    total = total_say(ensemble)
    return [score / total for score in scores]


def right_pandas(ensemble, X):
    labels = pd.DataFrame({k: model.predict(X) for k, (model, _) in enumerate(ensemble)})
    say = pd.Series([alpha for _, alpha in ensemble])
    return 2 * labels.dot(say / say.sum()) - 1


def right_with_guard(ensemble, X):
    return tally(ensemble, X) / (total_say(ensemble) + 1e-9)
