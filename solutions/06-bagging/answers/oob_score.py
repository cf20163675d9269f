import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, r2_score

from reference import bagging_predict


def judged(ensemble, X, task, may_judge=lambda row, indices: row not in indices):
    rows, predictions = [], []
    for row in range(len(X)):
        if judges := [pair for pair in ensemble if may_judge(row, pair[1])]:
            rows.append(row)
            predictions.append(bagging_predict(judges, X[[row]], task)[0])
    return rows, np.array(predictions)


def measure(y, y_pred, task):
    if task == "classification":
        return np.mean(y == y_pred)
    return 1 - np.mean((y - y_pred) ** 2) / np.var(y)


def mistake_unjudged_rows_count(ensemble, X, y, task):
    """Rows that nobody can judge are scored.

    A row that is in every bag has no prediction, and yet it moves your score. Leave it out
    altogether.
    """
    rows, predictions = judged(ensemble, X, task)
    filled = np.zeros(len(y), dtype=predictions.dtype)
    filled[rows] = predictions
    return measure(y, filled, task)


def mistake_mean_of_all(ensemble, X, y, task):
    """The baseline uses every row.

    Your accuracy is right, and so are your residuals. But mean(y) in R² must come from the same
    rows as everything else in it.
    """
    rows, predictions = judged(ensemble, X, task)
    if task == "classification":
        return measure(y[rows], predictions, task)
    return 1 - np.sum((y[rows] - predictions) ** 2) / np.sum((y[rows] - y.mean()) ** 2)


def mistake_members_scored_alone(ensemble, X, y, task):
    """Each member is scored alone.

    The mean of the members' scores says how good one member is. Combine their predictions for
    each row first, and score once.
    """
    alone = [judged([pair], X, task) for pair in ensemble]
    return np.nanmean([measure(y[rows], said, task) for rows, said in alone if rows])


def mistake_everyone_votes(ensemble, X, y, task):
    """The training score.

    Every member has a say on every row, even on those that it was fitted on. What are the indices
    for?
    """
    return measure(y, bagging_predict(ensemble, X, task), task)


def mistake_in_bag(ensemble, X, y, task):
    """In the bag, not out of it.

    Your judges of a row are the very members that were fitted on it.
    """
    rows, predictions = judged(ensemble, X, task, lambda row, indices: row in indices)
    return measure(y[rows], predictions, task)


def mistake_predicts_no_rows(ensemble, X, y, task):
    """A member is asked about no rows.

    Your score is right until a sample happens to hold every row. That member has nothing to
    judge, and a scikit-learn model refuses an empty X.
    """
    for model, indices in ensemble:
        model.predict(np.delete(X, indices, axis=0))
    rows, predictions = judged(ensemble, X, task)
    return measure(y[rows], predictions, task)


def mistake_unjudged_rows_are_wrong(ensemble, X, y, task):
    """Rows that nobody can judge are scored."""
    rows, predictions = judged(ensemble, X, task)
    score = measure(y[rows], predictions, task)
    return score * len(rows) / len(y) if task == "classification" else score


def mistake_clipped(ensemble, X, y, task):
    """R² is kept from going below 0.

    Predictions can be worse than always saying the mean, and the score should then say so.
    """
    rows, predictions = judged(ensemble, X, task)
    return max(0, measure(y[rows], predictions, task))


def mistake_swapped(ensemble, X, y, task):
    """The predictions set the baseline.

    Your accuracy is right. In R², the lower sum is the spread of the true y, and not of the
    predictions. Check the order of the two.
    """
    rows, predictions = judged(ensemble, X, task)
    return measure(predictions, y[rows], task)


def mistake_rounded_mean(ensemble, X, y, task):
    """A rounded mean for a vote.

    Rounding the mean is a vote only while the labels are 0 and 1. You have written one that works
    for any labels.
    """
    rows, predictions = judged(ensemble, X, "regression")
    return measure(y[rows], predictions.round() if task == "classification" else predictions, task)


def mistake_mean_of_members(ensemble, X, y, task):
    """Each member is scored alone."""
    score, scores = accuracy_score if task == "classification" else r2_score, []
    for model, rows in ensemble:
        out = np.setdiff1d(np.arange(len(y)), rows)
        if len(out):
            scores.append(score(y[out], model.predict(X[out])))
    return np.mean(scores)


def right_row_by_row(ensemble, X, y, task):
    rows, predictions = judged(ensemble, X, task)
    return (accuracy_score if task == "classification" else r2_score)(y[rows], predictions)


def right_pandas(ensemble, X, y, task):
    columns = [pd.Series(model.predict(X)).drop(indices) for model, indices in ensemble]
    frame = pd.concat([column for column in columns if len(column)], axis=1)
    combined = frame.mean(axis=1) if task == "regression" else frame.mode(axis=1)[0]
    return measure(y[frame.index], combined, task)


def right_lists(ensemble, X, y, task):
    heard = {}
    for model, indices in ensemble:
        unseen = sorted(set(range(len(y))) - set(indices))
        for row, said in zip(unseen, model.predict(X)[unseen], strict=True):
            heard.setdefault(row, []).append(said)
    if task == "classification":
        return np.mean([max(sorted(said), key=said.count) == y[row] for row, said in heard.items()])
    errors = sum((y[row] - np.mean(said)) ** 2 for row, said in heard.items())
    return 1 - errors / (len(heard) * y[list(heard)].var() + 1e-12)


def right_masked(ensemble, X, y, task):
    said = np.array([model.predict(X) for model, _ in ensemble], dtype=float)
    for row, (_, indices) in zip(said, ensemble, strict=True):
        row[indices] = np.nan
    kept = ~np.isnan(said).all(axis=0)
    if task == "regression":
        return r2_score(y[kept], np.nanmean(said[:, kept], axis=0))
    labels = np.unique(said[~np.isnan(said)])
    return np.mean(labels[(said[:, kept, None] == labels).sum(axis=0).argmax(axis=1)] == y[kept])
