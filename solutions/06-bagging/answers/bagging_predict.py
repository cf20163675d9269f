import statistics

import numpy as np
import pandas as pd

from reference import hard_vote


def table(ensemble, X):
    return np.array([model.predict(X) for model, _ in ensemble])


def mistake_always_mean(ensemble, X, task):
    """Labels are averaged.

    The mean of some labels need not be a label at all. What should `task` change?
    """
    return table(ensemble, X).mean(axis=0)


def mistake_wrong_axis(ensemble, X, task):
    """A mean for each member.

    You average each member's predictions over the customers. Each customer needs an average over
    the members.
    """
    said = table(ensemble, X)
    return hard_vote(said) if task == "classification" else said.mean(axis=1)


def mistake_rounded_mean(ensemble, X, task):
    """A rounded mean for a vote.

    Rounding the mean is a vote only while the labels are 0 and 1. You have written one that works
    for any labels.
    """
    mean = table(ensemble, X).mean(axis=0)
    return mean.round() if task == "classification" else mean


def mistake_always_vote(ensemble, X, task):
    """Tips are put to a vote.

    You return one member's tip. For regression, every member should pull the result its way.
    """
    return hard_vote(table(ensemble, X))


def mistake_median(ensemble, X, task):
    """A median for a mean.

    The middle prediction is a fair summary, but the docstring asks for another.
    """
    said = table(ensemble, X)
    return hard_vote(said) if task == "classification" else np.median(said, axis=0)


def mistake_truncated(ensemble, X, task):
    """The mean loses its cents.

    When the members predict whole numbers, so do you. An array of integers drops the fraction of
    whatever is stored in it.
    """
    said = table(ensemble, X)
    return hard_vote(said) if task == "classification" else said.mean(axis=0).astype(said.dtype)


def mistake_soft_vote(ensemble, X, task):
    """A soft vote.

    Where members give probabilities, you average those. In a hard vote, each member names one
    label, however sure it is.
    """
    first, _ = ensemble[0]
    if hasattr(first, "predict_proba"):
        return first.classes_[sum(model.predict_proba(X) for model, _ in ensemble).argmax(axis=1)]
    said = table(ensemble, X)
    return hard_vote(said) if task == "classification" else said.mean(axis=0)


def mistake_over_half(ensemble, X, task):
    """A rounded mean for a vote."""
    mean = table(ensemble, X).mean(axis=0)
    return (mean > 0.5).astype(int) if task == "classification" else mean


def mistake_first_seen(ensemble, X, task):
    """A tie does not go to the smallest label.

    Your predictions are right until a vote is tied. You have already written a vote that breaks
    ties in the right way.
    """
    said = table(ensemble, X)
    return list(map(statistics.mode, said.T)) if task == "classification" else said.mean(axis=0)


def mistake_largest(ensemble, X, task):
    """A tie does not go to the smallest label."""
    said = table(ensemble, X)
    return -hard_vote(-said) if task == "classification" else said.mean(axis=0)


def mistake_transposed(ensemble, X, task):
    """A vote for each member.

    `hard_vote` wants a row for each voter, and the members are the voters. Print the shape of
    what you hand it.
    """
    said = table(ensemble, X)
    return hard_vote(said.T) if task == "classification" else said.mean(axis=0)


def mistake_one_mean(ensemble, X, task):
    """One number for the whole table.

    Each row needs a prediction of its own. Along which axis do the members lie?
    """
    said = np.array([model.predict(X) for model, _ in ensemble])
    return hard_vote(said) if task == "classification" else said.mean()


def mistake_labels_as_positions(ensemble, X, task):
    """Negative labels go wrong.

    Your vote is right until a label is below 0. Labels are names, and cannot index an array of
    counts.
    """
    said = np.array([model.predict(X) for model, _ in ensemble])
    if task == "regression":
        return said.mean(axis=0)
    return np.apply_along_axis(lambda votes: np.bincount(votes).argmax(), 0, said)


def right_row_by_row(ensemble, X, task):
    results = []
    for row in X:
        said = [pair[0].predict(X=[row])[0] for pair in ensemble]
        results.append(
            sum(said) / len(said) if task == "regression" else min(statistics.multimode(said))
        )
    return results


def right_pandas(ensemble, X, task):
    frame = pd.DataFrame(table(ensemble, X))
    return frame.mean() if task == "regression" else frame.mode().min()


def right_running_total(ensemble, X, task):
    if task == "regression":
        return sum(model.predict(X) / len(ensemble) for model, _ in ensemble)
    return hard_vote(np.vstack([model.predict(X) for model, _ in ensemble]))
