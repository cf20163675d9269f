import numpy as np
import pandas as pd


def by_class(y, test_size, shuffle, count=round):
    train, test = [], []
    for label in sorted(set(y)):
        rows = list(shuffle(np.flatnonzero(y == label)))
        cut = count(test_size * len(rows))
        train, test = train + rows[cut:], test + rows[:cut]
    return train, test


def mistake_rounded_down(y, test_size, rng):
    """The count is rounded down.

    int() cuts a fraction off, so 1.8 rows become 1. The docstring asks for the nearest number.
    """
    return by_class(y, test_size, rng.permutation, int)


def mistake_not_stratified(y, test_size, rng):
    """The classes are ignored.

    Your test set has the right size, but luck decides its mix. Draw from each class separately.
    """
    rows = rng.permutation(len(y))
    cut = sum(round(test_size * size) for size in np.unique(y, return_counts=True)[1])
    return rows[cut:], rows[:cut]


def mistake_other_randomness(y, test_size, rng):
    """The randomness does not come from rng.

    The same seed should give the same split. Functions in np.random, and new generators, know
    nothing of the rng that you were given.
    """
    return by_class(y, test_size, np.random.default_rng().permutation)


def mistake_not_random(y, test_size, rng):
    """The same rows every time.

    Let rng choose the rows, and do not seed a generator with a number of your own. If you use
    rng.permutation, keep its result: it leaves its argument as it was.
    """
    return by_class(y, test_size, list)


def mistake_swapped(y, test_size, rng):
    """Train and test are swapped.

    Your test set has the size that the training set should have. Check the order of your result,
    and which side gets the share test_size.
    """
    return by_class(y, test_size, rng.permutation)[::-1]


def mistake_rounded_up(y, test_size, rng):
    """The count is rounded up.

    A share of 1.2 rows should become 1. The docstring asks for the nearest number.
    """
    return by_class(y, test_size, rng.permutation, lambda share: int(np.ceil(share)))


def mistake_with_replacement(y, test_size, rng):
    """Rows are drawn with replacement.

    Your test set is sometimes too small. Can the same row be drawn twice?
    """
    held = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = np.where(y == label)[0]
        held[rng.choice(rows, round(test_size * len(rows)))] = True
    return np.where(~held)[0], np.where(held)[0]


def mistake_last_zero_rows(y, test_size, rng):
    """A class that owes no rows goes wrong.

    Your split is right until a class's share rounds to 0. Try your slices with a count of 0.
    """
    train, test = [], []
    for label in np.unique(y):
        rows = rng.permutation(np.where(y == label)[0])
        k = round(test_size * len(rows))
        test.extend(rows[-k:])
        train.extend(rows[:-k])
    return np.array(train, dtype=int), np.array(test, dtype=int)


def right_halves_up(y, test_size, rng):
    return by_class(y, test_size, rng.spawn(1)[0].permutation, lambda share: int(share + 0.5))


def right_pandas(y, test_size, rng):
    labels = pd.Series(y)
    test = labels.groupby(y).sample(frac=test_size, random_state=int(rng.integers(2**31))).index
    return labels.index.difference(test), test


def right_one_shuffle(y, test_size, rng):
    wanted = {label: round(test_size * np.sum(y == label)) for label in set(y)}
    train, test = [], []
    for row in np.argsort(rng.random(len(y))):
        wanted[y[row]] -= 1
        (test if wanted[y[row]] >= 0 else train).append(row)
    return [train, test]
