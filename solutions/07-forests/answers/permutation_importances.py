import numpy as np
import pandas as pd


def drops(model, X, y, score, n_repeats, shuffle):
    def shuffled_score(j):
        return score(y, model.predict(np.column_stack([X[:, :j], shuffle(X[:, j]), X[:, j + 1 :]])))

    scores = [[shuffled_score(j) for _ in range(n_repeats)] for j in range(X.shape[1])]
    return score(y, model.predict(X)) - np.array(scores)


def mistake_never_restored(model, X, y, score, n_repeats, rng):
    """Earlier columns stay shuffled.

    By the time you reach a feature, those before it are still in disorder, and it gets the blame
    for them. Every shuffle must start from the intact X.
    """
    intact, work, scores = score(y, model.predict(X)), X.copy(), np.zeros((X.shape[1], n_repeats))
    for j, repeat in np.ndindex(scores.shape):
        rng.shuffle(work[:, j])
        scores[j, repeat] = score(y, model.predict(work))
    return intact - scores.mean(axis=1)


def mistake_in_place(model, X, y, score, n_repeats, rng):
    """The caller's X is shuffled.

    Neither a second name for X nor a slice of it is a copy, and `rng.shuffle` works in place.
    """

    def shuffle(column):
        rng.shuffle(column)
        return column

    return drops(model, X, y, score, n_repeats, shuffle).mean(axis=1)


def mistake_sign(model, X, y, score, n_repeats, rng):
    """A rise for a drop.

    Shuffling a useful feature lowers the score, and its importance should then be positive.
    """
    return -drops(model, X, y, score, n_repeats, rng.permutation).mean(axis=1)


def mistake_sum(model, X, y, score, n_repeats, rng):
    """A sum for a mean.

    Your importances grow with `n_repeats`. More repeats should only make them steadier.
    """
    return drops(model, X, y, score, n_repeats, rng.permutation).sum(axis=1)


def mistake_absolute(model, X, y, score, n_repeats, rng):
    """The sign is dropped.

    A shuffle can improve the score. That is no sign of an important feature, so keep the minus.
    """
    return abs(drops(model, X, y, score, n_repeats, rng.permutation).mean(axis=1))


def mistake_one_order(model, X, y, score, n_repeats, rng):
    """One order for every repeat.

    Repeating the same shuffle gives the same score. Draw a new order each time.
    """
    order = rng.permutation(len(y))
    return drops(model, X, y, score, n_repeats, lambda column: column[order]).mean(axis=1)


def mistake_replacement(model, X, y, score, n_repeats, rng):
    """A bootstrap for a shuffle.

    A shuffled column holds the very same values, in another order. Yours loses some of them.
    """
    return drops(model, X, y, score, n_repeats, lambda x: rng.choice(x, len(x))).mean(axis=1)


def mistake_global_state(model, X, y, score, n_repeats, rng):
    """Randomness from somewhere else.

    Your shuffles cannot be repeated. Functions such as `np.random.permutation` take no notice of
    the `rng` that you were given.
    """
    return drops(model, X, y, score, n_repeats, np.random.permutation).mean(axis=1)


def mistake_swaps(model, X, y, score, n_repeats, rng):
    """A biased shuffle.

    Your shuffles favour some orders, as swapping each entry with any other does. The generator
    has methods that shuffle fairly.
    """

    def shuffle(column):
        column = column.tolist()
        for i, j in enumerate(rng.integers(len(column), size=len(column))):
            column[i], column[j] = column[j], column[i]
        return column

    return drops(model, X, y, score, n_repeats, shuffle).mean(axis=1)


def mistake_clipped(model, X, y, score, n_repeats, rng):
    """A negative importance becomes 0.

    A shuffle can improve the score, and the result should show it.
    """
    return drops(model, X, y, score, n_repeats, rng.permutation).mean(axis=1).clip(0)


def mistake_one_repeat(model, X, y, score, n_repeats, rng):
    """One shuffle for each feature.

    A single shuffle may be lucky. Where does `n_repeats` come in?
    """
    return drops(model, X, y, score, 1, rng.permutation)[:, 0]


def mistake_swapped(model, X, y, score, n_repeats, rng):
    """The score's arguments are swapped.

    Accuracy does not mind, but R² does. The true values come first.
    """
    return drops(model, X, y, lambda a, b: score(b, a), n_repeats, rng.permutation).mean(axis=1)


def mistake_rolled(model, X, y, score, n_repeats, rng):
    """A biased shuffle."""

    def shuffle(column):
        return np.roll(column, rng.integers(len(column)))

    return drops(model, X, y, score, n_repeats, shuffle).mean(axis=1)


def mistake_one_list(model, X, y, score, n_repeats, rng):
    """Earlier features' scores are averaged in.

    Your first importance is right. Where is your list of scores emptied?
    """
    base, scores, out = score(y, model.predict(X)), [], []
    for j in range(X.shape[1]):
        for _ in range(n_repeats):
            copy = X.copy()
            copy[:, j] = rng.permutation(X[:, j])
            scores.append(score(y, model.predict(copy)))
        out.append(base - np.mean(scores))
    return np.array(out)


def mistake_first_reversed(model, X, y, score, n_repeats, rng):
    """A shuffle that is not random.

    One of your shuffles comes out the same whatever the seed. Every repeat of every feature needs
    its own draw from `rng`, and reversing a column is no draw.
    """
    turns = iter(range(X.shape[1] * n_repeats))

    def shuffle(column):
        return rng.permutation(column) if next(turns) % n_repeats else column[::-1]

    return drops(model, X, y, score, n_repeats, shuffle).mean(axis=1)


def right_shuffle_and_restore(model, X, y, score, n_repeats, rng):
    work, totals = X.copy(), [0.0] * X.shape[1]
    for _ in range(n_repeats):
        for j in range(X.shape[1]):
            rng.shuffle(work[:, j])
            totals[j] += score(y, model.predict(X)) - score(y=y, y_pred=model.predict(X=work))
            work[:, j] = X[:, j]
    return [total / n_repeats for total in totals]


def right_pandas(model, X, y, score, n_repeats, rng):
    def shuffle(column):
        return pd.Series(column).sample(frac=1, random_state=rng)

    return pd.DataFrame(drops(model, X, y, score, n_repeats, shuffle)).mean(axis=1)


def right_one_prediction_a_feature(model, X, y, score, n_repeats, rng):
    orders = np.concatenate([child.permutation(len(y)) for child in rng.spawn(n_repeats)])
    means = []
    for j in range(X.shape[1]):
        stacked = np.tile(X, (n_repeats, 1))
        stacked[:, j] = X[orders, j]
        parts = np.split(model.predict(stacked), n_repeats)
        means.append(np.mean([score(y, part) for part in parts]))
    return score(y, model.predict(X)) - np.array(means)


def right_fisher_yates(model, X, y, score, n_repeats, rng):
    def shuffle(column):
        column = column.tolist()
        for i, j in enumerate(rng.integers(np.arange(len(column)) + 1)):
            column[i], column[j] = column[j], column[i]
        return column

    return drops(model, X, y, score, n_repeats, shuffle).mean(axis=1)
