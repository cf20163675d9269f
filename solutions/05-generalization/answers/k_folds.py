import numpy as np


def with_the_rest(n, folds):
    return [([row for row in range(n) if row not in fold], list(fold)) for fold in folds]


def mistake_rows_dropped(n, k):
    """The leftover rows are in no fold.

    When k does not divide n, some of your rows are never tested. Which folds should take them?
    """
    return with_the_rest(n, [range(i * (n // k), (i + 1) * (n // k)) for i in range(k)])


def mistake_last_takes_all(n, k):
    """The last fold takes every leftover row.

    Folds should differ by at most one row, and the larger ones come first.
    """
    return with_the_rest(n, np.split(np.arange(n), n // k * np.arange(1, k)))


def mistake_dealt(n, k):
    """The rows are dealt like cards.

    Your folds have the right sizes, but each should be a run of consecutive rows.
    """
    return with_the_rest(n, [range(i, n, k) for i in range(k)])


def mistake_swapped(n, k):
    """Train and test are swapped.

    The fold is the part that is tested, and it comes second in its pair.
    """
    return [pair[::-1] for pair in with_the_rest(n, np.array_split(np.arange(n), k))]


def mistake_set_order(n, k):
    """The training rows are out of order.

    You have the right rows, but they should be in increasing order. A set promises no order, even
    if small examples come out sorted.
    """
    folds = np.array_split(np.arange(n), k)
    return [(list(set(range(n)) - set(fold.tolist())), fold) for fold in folds]


def mistake_start_by_size(n, k):
    """Folds overlap or leave gaps.

    When the sizes differ, fold i does not start at i times its size. It starts where the last one
    stopped.
    """
    pairs = []
    for i in range(k):
        size = n // k + (i < n % k)
        test = np.arange(i * size, (i + 1) * size)
        pairs.append((np.setdiff1d(np.arange(n), test), test))
    return pairs


def mistake_float_indices(n, k):
    """Indices that are floats.

    NumPy turns an empty list into floats, and whatever is joined to it too. Floats cannot pick
    rows.
    """
    pairs = []
    for test in np.array_split(np.arange(n), k):
        train = np.concatenate([list(range(test[0])), list(range(test[-1] + 1, n))])
        pairs.append((train, test))
    return pairs


def right_running_start(n, k):
    pairs, start = [], 0
    for i in range(k):
        stop = start + n // k + (i < n % k)
        pairs.append(([*range(start), *range(stop, n)], range(start, stop)))
        start = stop
    return pairs


def right_fold_numbers(n, k):
    fold = np.sort(np.arange(n) % k)
    return tuple([np.where(fold != i)[0], np.where(fold == i)[0]] for i in range(k))


def right_joined(n, k):
    folds = np.array_split(range(n), k)
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]
