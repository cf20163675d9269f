import numpy as np
import pandas as pd


def corrections(models, X):
    return sum((model.predict(X) for model in models), np.zeros(len(X)))


def mistake_no_rate(start, models, X, learning_rate):
    """Each correction is taken in full.

    In training, only a share of each correction was applied. Predicting must apply the same share.
    """
    return start + corrections(models, X)


def mistake_mean(start, models, X, learning_rate):
    """The corrections are averaged.

    Bagging averages, since each of its models predicts the whole tip. Here each model predicts
    only what those before it left over.
    """
    return start + learning_rate * corrections(models, X) / max(1, len(models))


def mistake_no_start(start, models, X, learning_rate):
    """The start is missing.

    The models predict residuals, which are around 0. What were they measured from?
    """
    return learning_rate * corrections(models, X)


def mistake_shrunken_start(start, models, X, learning_rate):
    """The start is shrunk too.

    With no models, every prediction should be the start itself. Look at your brackets.
    """
    return learning_rate * (start + corrections(models, X))


def mistake_scalar_when_empty(start, models, X, learning_rate):
    """One number when there are no models.

    The sum of an empty list is a single 0. Each row of X still needs a prediction of its own.
    """
    return start + learning_rate * sum(model.predict(X) for model in models)


def mistake_last_model(start, models, X, learning_rate):
    """Only the last correction counts.

    Each round of your loop starts again from the start. Add to what you have so far.
    """
    return start + learning_rate * corrections(models[-1:], X)


def mistake_like_x(start, models, X, learning_rate):
    """Fractions are lost when X holds integers.

    An array made in the image of X holds integers too, and cannot store the start.
    """
    return np.full_like(X[:, 0], start) + learning_rate * corrections(models, X)


def mistake_start_for_each(start, models, X, learning_rate):
    """The start is added for every model.

    It stands outside the sum, and so counts once.
    """
    if not models:
        return np.full(len(X), start)
    return np.sum([start + learning_rate * m.predict(X) for m in models], axis=0)


def mistake_no_axis(start, models, X, learning_rate):
    """The rows are summed too.

    Every row gets the same prediction. Along which axis do the models lie?
    """
    return np.full(len(X), start) + learning_rate * np.sum([m.predict(X) for m in models])


def mistake_nothing_to_stack(start, models, X, learning_rate):
    """No answer when there are no models.

    Your function is right until the list of models is empty. Every row is then predicted as the
    start.
    """
    return start + learning_rate * np.stack([m.predict(X) for m in models]).sum(axis=0)


def right_loops(start, models, X, learning_rate):
    tips = [start] * len(X)
    for model in models:
        for row, correction in enumerate(model.predict(X)):
            tips[row] += learning_rate * correction
    return tips


def right_pandas(start, models, X, learning_rate):
    table = pd.DataFrame({k: model.predict(X) for k, model in enumerate(models)}, range(len(X)))
    return table.mul(learning_rate).sum(axis=1) + start


def right_matrix(start, models, X, learning_rate):
    columns = np.column_stack([np.ones(len(X)), *(model.predict(X) for model in models)])
    return columns @ np.array([start] + [learning_rate] * len(models))
