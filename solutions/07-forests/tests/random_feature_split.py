import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import chance
from coffeeshop.models import find_split
from coffeeshop.split_checks import is_split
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
    # Fair draws are alike at all nine nodes with a chance of at most 20^−8.
    result = call.probe(columns_by_seed, random_feature_split, 20, 5, 9)
    require_fresh(result, result.items(3)[0].data, 20, 5, 9)
    chance.require_seeded(result)


def judge(both, _, X, y, max_features, find_split, rng):
    count = reference.count_features(max_features, X.shape[1])
    require_split(both, count, X, y, find_split.split)


def is_fair(result, _, d, count, nodes):
    # Twenty counts, so fair draws fail less than once in 10^9 runs.
    totals = np.bincount(require_fresh(result, result.data, d, count, nodes).ravel(), minlength=d)
    detail = f"times drawn: {totals.tolist()}"
    result.require(totals.all(), "never has some of the columns.", detail)
    result.require(chance.is_likely(totals, nodes, count / d), "favours some columns.", detail)


def is_second_column(result, *_):
    is_split(result, feature=1, between=(2, 3), gain=0.5)


def node(rng, max_features, answered, X):
    y = np.arange(len(X))[::-1] % 2
    return X, y, max_features, Finds(answered), np.random.default_rng(int(rng.integers(1000)))


def columns(rng, d):
    return rng.permutation(2 * d).reshape(2, d) + 0.5


inputs = Inputs(call, judge=judge, look=with_calls)


@inputs.ordinary("a few columns, each as likely to be drawn as any other")
def few_columns(rng):
    rules = [(4, 2), (5, "sqrt"), (6, 0.5), (7, 3), (7, 0.5), (9, "log2"), (10, "sqrt"), (11, 0.4)]
    for d, max_features in [*rules, (12, 6), (14, 5), (25, "sqrt"), (25, "log2")]:
        last = reference.count_features(max_features, d) - 1
        yield node(rng, max_features, (last - (d % 3 == 0), 2.125, 0.123456), columns(rng, d))
    yield node(rng, 1, (0, 2.5, 0.25), columns(rng, 9))
    yield node(rng, None, (1, 2.5, 0.25), columns(rng, 5))
    yield Input(20, 10, 80).judged_by(is_fair, probe=columns_drawn)
    yield Input(20, 5, 9).judged_by(chance.require_seeded, probe=columns_by_seed)
    X, y = np.array([[1.0, 4.0], [2.0, 1.0], [3.0, 3.0], [4.0, 2.0]]), np.array([1, 0, 1, 0])
    yield Input(X, y, 2, find_split, np.random.default_rng(0)).judged_by(is_second_column)


@inputs.edge("find_split finds nothing, among few columns or all")
def no_split(rng):
    yield node(rng, 2, None, columns(rng, 5))
    yield node(rng, None, None, columns(rng, 2))


@inputs.edge("a share of 1.0, a tiny share, and a single feature")
def extremes(rng):
    yield node(rng, 1.0, (2, 2.5, 0.25), columns(rng, 4))
    yield node(rng, 0.01, (0, 2.5, 0.25), columns(rng, 4))
    yield node(rng, "log2", (0, 2.5, 0.25), columns(rng, 1))


@inputs.edge("a gain that is tiny or zero, and an integer X with a constant column")
def zeros(rng):
    yield node(rng, 2, (0, 0.0, 0.0), columns(rng, 3))
    yield node(rng, 2, (1, -1.5, 1e-10), columns(rng, 3))
    yield node(rng, 3, (0, 0.5, 0.25), np.array([[0, -2, -1], [4, -2, 5]]))


@inputs.secret("more rows and columns")
def more(rng):
    for max_features in ("sqrt", 0.25, 17):
        X, _, *rest = node(rng, max_features, (4, *rng.random(2)), rng.normal(size=(9, 40)))
        yield X, rng.normal(size=9), *rest
