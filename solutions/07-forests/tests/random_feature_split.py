import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "random_feature_split"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def recorded(random_feature_split, X, y, max_features, gain, seed):
    """Hand in a find_split that keeps notes, and picks the column with the largest top entry."""
    calls = []

    def find_split(X, y):
        calls.append((np.array(X), np.array(y)))
        top = np.asarray(X)[0]
        return None if gain is None else (int(top.argmax()), float(top.max()), gain)

    return random_feature_split(X, y, max_features, find_split, np.random.default_rng(seed)), calls


def drawn(random_feature_split, d, max_features, nodes, seed):
    """The columns that find_split is shown at each of several nodes, which share one generator."""
    X, y, rng, tops = table(d), np.array([0, 1, 1]), np.random.default_rng(seed), []

    def find_split(X, y):
        tops.append(sorted(np.asarray(X)[0].tolist()))
        return 0, 0.5, 0.25

    for _ in range(nodes):
        random_feature_split(X, y, max_features, find_split, rng)
    return np.array(tops)


def table(d):
    """Three rows, of which the first numbers the columns."""
    return np.arange(3.0 * d).reshape(3, d)


def shown(max_features, d):
    return f"random_feature_split(X, y, {max_features!r}, find_split, rng), where X has {d} columns"


def splits(random_feature_split, X, y, max_features, count, gain=0.25, seed=0):
    text = shown(max_features, X.shape[1])
    both = call.probe(recorded, random_feature_split, X, y, max_features, gain, seed, shown=text)
    split, calls = both.parts("split", "calls")
    result, finder = both.named("", split.data), both.named("find_split", None)
    finder.require(calls.items(), "was never called.")
    finder.require(len(calls.items()) == 1, "was called more than once.")
    given, labels = calls.items()[0].parts("X", "y")
    given = both.named("the X given to find_split", given.data).array(len(X), None)
    both.named("the y given to find_split", labels.data).equals(y)
    width, detail = given.shape[1], f"expected: {count} columns\nactual:   {given.shape[1]} columns"
    finder.require(width == count or width != X.shape[1], "was given every column.", detail)
    finder.require(width == count, "was given the wrong number of columns.", detail)
    matches = (given[:, :, np.newaxis] == X[:, np.newaxis]).all(axis=0)
    finder.require(matches.any(axis=1).all(), "was given something other than columns of X.")
    finder.require(matches.sum(axis=0).max() == 1, "was given a column twice.")
    if gain is None:
        return result.equals(None)
    feature, threshold, reported = result.parts("feature", "threshold", "gain")
    chosen, number = given[0].max(), feature.index(X.shape[1])
    if X[0, number] != chosen:
        detail = f"find_split chose the column whose top entry is {chosen:g}, in {given[0]}."
        feature.require(number != given[0].argmax(), "counts only the drawn columns.", detail)
        feature.fail("is not the column that find_split chose.", detail)
    threshold.equals(chosen)
    reported.equals(gain)


def draws(random_feature_split, d, count, nodes, seed):
    result = call.probe(drawn, random_feature_split, d, count, nodes, seed, shown=shown(count, d))
    result = result.named("the table of columns that find_split saw at each node", result.data)
    columns = result.indices(d, nodes, count)
    result.require(np.diff(columns).all(), "has a column twice at one node.")
    result.require((columns != columns[0]).any(), "is the same at every node.")
    return result, columns


def seeded(random_feature_split, d, count, seed):
    (result, first), (_, again), (_, other) = (
        draws(random_feature_split, d, count, 12, each) for each in (seed, seed, seed + 1)
    )
    result.require((first == again).all(), "differs between generators with the same seed.")
    result.require((first != other).any(), "is the same for generators with different seeds.")


@test_case(name="the feature is numbered as in the whole X")
def numbering(random_feature_split):
    for seed in range(8):
        splits(random_feature_split, table(9), np.array([0, 1, 1]), "sqrt", 3, seed=seed)


@test_case(name="find_split finds nothing")
def nothing(random_feature_split):
    splits(random_feature_split, table(4), np.array([1, 1, 1]), 1, 1, gain=None)


@test_case(name="each node draws afresh, from the generator")
def afresh(random_feature_split):
    seeded(random_feature_split, 7, 3, 0)


def private_seed():
    return int(call.rng().integers(2**31))


def splits_random(random_feature_split, n, d, max_features, count, gain=0.37):
    rng = call.rng((n, d, max_features))
    X, y = rng.normal(size=(n, d)), rng.normal(size=n)
    splits(random_feature_split, X, y, max_features, count, gain, int(rng.integers(2**31)))


@test_case(name="the busy season", hidden=True)
def season(random_feature_split):
    shop = busy_season(60)
    for node in range(4):
        splits(random_feature_split, shop.X, shop.comes_back, 4, 4, seed=private_seed() + node)


@test_case(name="every kind of max_features", hidden=True)
def kinds(random_feature_split):
    for max_features, count in (("log2", 5), ("sqrt", 6), (0.25, 10), (0.01, 1), (17, 17)):
        splits_random(random_feature_split, 6, 40, max_features, count)


@test_case(name="all of the features, and a single feature", hidden=True)
def everything(random_feature_split):
    splits_random(random_feature_split, 9, 12, None, 12)
    splits_random(random_feature_split, 10, 10, 1.0, 10)
    splits_random(random_feature_split, 5, 1, "sqrt", 1)


@test_case(name="no split, a tiny gain, and a split whose numbers are all zero", hidden=True)
def zeros(random_feature_split):
    splits_random(random_feature_split, 8, 30, 3, 3, gain=None)
    splits_random(random_feature_split, 8, 5, 2, 2, gain=1e-10)
    X = np.array([[0, -2, -1], [4, -2, 5], [6, -2, 3]])
    splits(random_feature_split, X, np.array([3, -1, 3]), 3, 3, 0.0, private_seed())


@test_case(name="every set of columns is equally likely", hidden=True)
def fair(random_feature_split):
    result, columns = draws(random_feature_split, 4, 2, 300, private_seed())
    _, counts = np.unique(columns, axis=0, return_counts=True)
    # Each count is Binomial(300, 1/6), so fair draws fail less than once in 10^10 runs.
    result.require(len(counts) == 6, "never has some sets of columns.")
    result.require(counts.min() >= 11 and counts.max() <= 100, "favours some columns.")
    result, columns = draws(random_feature_split, 60, 30, 60, private_seed())
    # Half of the draws should come from the left half, with a standard deviation of 15.
    result.require(abs((columns < 30).sum() - 900) <= 112, "favours the left or the right columns.")


@test_case(name="no column is drawn twice", hidden=True)
def distinct(random_feature_split):
    result, columns = draws(random_feature_split, 30, 24, 20, private_seed())
    result.require(len(np.unique(columns)) == 30, "never has some of the columns.")


@test_case(name="all randomness comes from the generator", hidden=True)
def only_rng(random_feature_split):
    seeded(random_feature_split, 20, 4, private_seed())
