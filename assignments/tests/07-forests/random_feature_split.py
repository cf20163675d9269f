from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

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


# The cases above are reported together, so that a check reads as one message.
cases = [numbering, nothing, afresh]
del numbering, nothing, afresh

# How each common mistake fails the cases above.
hints = [
    [
        "`find_split` sees a narrow table, and counts that table's columns from 0. Which column of the whole X is the one that it chose?",
        {
            "the feature is numbered as in the whole X": "v5cec5"
        }
    ],
    [
        "Rows are drawn with replacement, but features are not: a repeat only wastes a place. What does `rng.choice` do by default?",
        {
            "the feature is numbered as in the whole X": "v93b16",
            "each node draws afresh, from the generator": "vd8ac7"
        }
    ],
    [
        "Your draws cannot be repeated. Functions such as `np.random.choice` take no notice of the `rng` that you were given.",
        {
            "each node draws afresh, from the generator": "v2917c"
        }
    ],
    [
        "Each call must make a new draw from `rng`. The first few columns, or a generator with a fixed seed of your own, give the same ones every time.",
        {
            "each node draws afresh, from the generator": "v9be93"
        }
    ],
    [
        "`find_split` looks at whatever you hand it. Hand it only the columns that were drawn.",
        {
            "the feature is numbered as in the whole X": "ve32b6",
            "find_split finds nothing": "ve32b6",
            "each node draws afresh, from the generator": "s431bc"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
