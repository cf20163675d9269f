import copy

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import KFold

from reference import k_folds, rmse


def scores_on(pairs, make_model, X, y, score):
    return [score(y[b], make_model().fit(X[a], y[a]).predict(X[b])) for a, b in pairs]


def mistake_one_model(make_model, X, y, k, score):
    """One model for every fold.

    Your first score is right. After that, the model has already seen the rows that it is tested
    on. When should make_model be called?
    """
    model = make_model()
    return scores_on(k_folds(len(y), k), lambda: model, X, y, score)


def mistake_fitted_on_all(make_model, X, y, k, score):
    """The model is fitted on every row.

    Its scores are too kind, because it has seen the fold that it is tested on.
    """
    return scores_on([(slice(None), b) for _, b in k_folds(len(y), k)], make_model, X, y, score)


def mistake_training_score(make_model, X, y, k, score):
    """Scored on the training rows.

    That measures memory. Which rows has this model not seen?
    """
    return scores_on([(a, a) for a, _ in k_folds(len(y), k)], make_model, X, y, score)


def mistake_score_order(make_model, X, y, k, score):
    """The score's arguments are swapped.

    RMSE would not notice, but other scores do. Which comes first, the truth or the prediction?
    """
    return scores_on(k_folds(len(y), k), make_model, X, y, lambda a, b: score(b, a))


def mistake_fitted_on_fold(make_model, X, y, k, score):
    """Fitted on the fold, and tested on the rest.

    Check the order in which you unpack each pair from k_folds.
    """
    return scores_on([pair[::-1] for pair in k_folds(len(y), k)], make_model, X, y, score)


def mistake_averaged(make_model, X, y, k, score):
    """The scores are averaged.

    Return all k of them, so that the caller can also see how much they vary.
    """
    return np.mean(scores_on(k_folds(len(y), k), make_model, X, y, score))


def mistake_always_rmse(make_model, X, y, k, score):
    """The score is always the RMSE.

    The caller chooses how to score. Call the function that you were given.
    """
    return np.array(
        [rmse(y[b], make_model().fit(X[a], y[a]).predict(X[b])) for a, b in k_folds(len(y), k)]
    )


def right_cloned(make_model, X, y, k, score):
    return scores_on(KFold(k).split(X), lambda: clone(make_model()), X, y, score)


def right_copies_and_keywords(make_model, X, y, k, score):
    blank, scores = make_model(), np.zeros(k)
    for i, (train, test) in enumerate(k_folds(X.shape[0], k)):
        model = copy.deepcopy(blank)
        model.fit(X=X[train], y=y[train])
        scores[i] = score(y=y[test], y_pred=model.predict(X=X[test]))
    return scores


def right_masks(make_model, X, y, k, score):
    fold = np.sort(np.arange(len(y)) % k)
    return tuple(scores_on([(fold != i, fold == i) for i in range(k)], make_model, X, y, score))
