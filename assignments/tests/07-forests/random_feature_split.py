from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import chance
from coffeeshop.stand_ins import Finds

OK_FORMAT = False
name = "random_feature_split"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def with_calls(split, X, y, max_features, find_split, rng):
    return split, find_split.calls


def require_split(both, count, X, y, answered):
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
    columns = matches.argmax(axis=1).tolist()
    detail = f"find_split was given the columns {columns}, and answered {answered}."
    finder.require(len(set(columns)) == count, "was given a column twice.", detail)
    if answered is None:
        return result.equals(None)
    result.require(result.data is not None, "is None, though there was a split.", detail)
    feature, threshold, gain = result.parts("feature", "threshold", "gain")
    if (number := feature.index(X.shape[1])) != columns[answered[0]]:
        detail += f"\nexpected: {columns[answered[0]]}\nactual:   {number}"
        feature.require(number != answered[0], "counts only the drawn columns.", detail)
        feature.fail("is not the column that find_split chose.", detail)
    threshold.equals(answered[1])
    gain.equals(answered[2])


def split_and_calls(random_feature_split, *args):
    return with_calls(random_feature_split(*args), *args)


def table(d):
    """Two rows, of which the first numbers the columns."""
    return np.arange(2.0 * d).reshape(2, d)


def splits(random_feature_split, d, max_features, count, answered, seed):
    X, y, rng = table(d), np.array([0, 1]), np.random.default_rng(seed)
    args = X, y, max_features, Finds(answered), rng
    require_split(call.probe(split_and_calls, random_feature_split, *args), count, X, y, answered)


def columns_drawn(random_feature_split, d, max_features, nodes, seed=0):
    """The columns that find_split is shown at each of several nodes, which share one generator."""
    X, y, rng = table(d), np.array([0, 1]), np.random.default_rng(seed)
    find_split = Finds((0, 0.5, 0.25))
    for _ in range(nodes):
        random_feature_split(X, y, max_features, find_split, rng)
    return np.array([np.sort(given[0]) for given, _ in find_split.calls])


def columns_by_seed(random_feature_split, *args):
    return [columns_drawn(random_feature_split, *args, seed) for seed in (0, 0, 1)]


def require_fresh(result, drawn, d, count, nodes):
    columns = result.named("the table of columns at each node", drawn).indices(d, nodes, count)
    result.require(np.diff(columns).all(), "has a column twice at one node.")
    result.require((columns != columns[0]).any(), "has the same columns at every node.")
    return columns


@test_case(name="the feature is numbered as in the whole X")
def numbering(random_feature_split):
    for seed in range(4):
        splits(random_feature_split, 9, "sqrt", 3, (2, 9.5, 0.1), seed)


@test_case(name="find_split finds nothing")
def nothing(random_feature_split):
    splits(random_feature_split, 4, 1, 1, None, 0)


@test_case(name="each node draws afresh, from the generator")
def afresh(random_feature_split):
    # Fair draws are alike at all nine nodes with a chance of at most 20^\u22128.
    result = call.probe(columns_by_seed, random_feature_split, 20, 5, 9)
    require_fresh(result, result.items(3)[0].data, 20, 5, 9)
    chance.require_seeded(result)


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
            "each node draws afresh, from the generator": "v6e354"
        }
    ],
    [
        "Your draws cannot be repeated. Functions such as `np.random.choice` take no notice of the `rng` that you were given.",
        {
            "each node draws afresh, from the generator": "v74dbf"
        }
    ],
    [
        "Each call must make a new draw from `rng`. The first few columns, or a generator with a fixed seed of your own, give the same ones every time.",
        {
            "each node draws afresh, from the generator": "v413f7"
        }
    ],
    [
        "`find_split` looks at whatever you hand it. Hand it only the columns that were drawn.",
        {
            "the feature is numbered as in the whole X": "ve32b6",
            "find_split finds nothing": "ve32b6",
            "each node draws afresh, from the generator": "saf100"
        }
    ],
    [
        "`find_split` sees a narrow table, and counts that table's columns from 0. Which column of the whole X is the one that it chose?",
        {
            "the feature is numbered as in the whole X": "v5cec5"
        }
    ],
    [
        "Your function is right until `find_split` gives None. Look at its answer before you unpack it, and do not draw again.",
        {
            "find_split finds nothing": "v78704"
        }
    ],
    [
        "`find_split` counts the columns in the order in which it got them. A mask or a sort changes that order, so look the feature up in the same list that chose them.",
        {
            "the feature is numbered as in the whole X": "v0ee79"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
