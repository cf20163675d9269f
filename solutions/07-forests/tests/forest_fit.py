import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller
from coffeeshop import bootstrap_checks as bootstrap
from coffeeshop.data import busy_season
from coffeeshop.stand_ins import Recorder, numbered

OK_FORMAT = False
name = "forest_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def make_tree(count, seed):
    return Recorder(count, seed)


def recorded(forest_fit, X, y, n_estimators, max_features, seed):
    rng = np.random.default_rng(seed)
    return bootstrap.opened(forest_fit(make_tree, X, y, n_estimators, max_features, rng))


def sampled(forest_fit, n_estimators, n, seed):
    X, y, rng = numbered(n), np.arange(n) % 2, np.random.default_rng(seed)
    return bootstrap.rows_seen(forest_fit(make_tree, X, y, n_estimators, None, rng))


def seeds(forest_fit, n_estimators, seed):
    X, y, rng = numbered(4), np.arange(4), np.random.default_rng(seed)
    return [[tree.seed for tree in forest_fit(make_tree, X, y, n_estimators, None, rng)]]


def shown(n_estimators, max_features, shape):
    arguments = f"make_tree, X, y, {n_estimators}, {max_features!r}, rng"
    return f"forest_fit({arguments}), where X has shape {shape}"


def draw(forest_fit, seed):
    return lambda m, n: call.probe(sampled, forest_fit, m, n, seed, shown=shown(m, None, (n, 2)))


def grows(forest_fit, X, y, n_estimators, max_features, count, seed):
    """X's first column must rise from row to row, so that it tells which rows a tree saw."""
    text = shown(n_estimators, max_features, X.shape)
    result = call.probe(recorded, forest_fit, X, y, n_estimators, max_features, seed, shown=text)
    trees, samples = result.items(n_estimators, "tree"), []
    for tree, (X_seen, y_seen) in zip(trees, bootstrap.training_sets(trees, X), strict=True):
        rows = np.searchsorted(X[:-1, 0], X_seen[:, 0])
        result.require((X[rows] == X_seen).all(), "has a tree whose X is not made of rows of X.")
        result.require((y[rows] == y_seen).all(), "has a tree whose y does not belong to its X.")
        given_count, given_seed = tree.fields("count", "seed")
        detail = f"actual:   make_tree({given_count.data!r}, {given_seed.data!r})"
        for part, given in (("count", given_count), ("seed", given_seed)):
            problem = f"has a tree whose {part} is not an int."
            result.require(isinstance(given.data, int), problem, detail)
        given_count.equals(count)
        given_seed.index(2**31)
        samples.append(rows)
    return result, np.array(samples)


def own_seeds(forest_fit, n_estimators, seed):
    def run(seed):
        text = shown(n_estimators, None, (4, 2))
        result = call.probe(seeds, forest_fit, n_estimators, seed, shown=text)
        return result.named("the list of the trees' seeds", result.data)

    result = run(seed)
    different = len(np.unique(result.indices(2**31, 1, n_estimators)))
    result.require(different > 1, "holds the same seed again and again.")
    result.require(different >= 0.7 * n_estimators, "has many repeats, as if from a small range.")
    bootstrap.require_seeded(run, seed)


@test_case(name="three trees that draw two of four features")
def three_trees(forest_fit):
    grows(forest_fit, np.arange(40.0).reshape(10, 4), np.arange(10), 3, "sqrt", 2, 0)


@test_case(name="each tree has its own bootstrap sample, from the generator")
def own_sample(forest_fit):
    bootstrap.require_replacement(draw(forest_fit, 0))
    bootstrap.require_seeded(lambda seed: draw(forest_fit, seed)(3, 10), 0)


@test_case(name="each tree has its own seed, from the generator")
def own_seed(forest_fit):
    own_seeds(forest_fit, 20, 0)


def private_seed():
    return int(call.rng().integers(2**31))


def grows_random(forest_fit, n, d, n_estimators, max_features, count):
    rng = call.rng((n, d))
    X, y = rng.normal(size=(n, d)), rng.integers(-3, 4, n)
    X[:, 0].sort()
    return grows(forest_fit, X, y, n_estimators, max_features, count, private_seed())


@test_case(name="the busy season's tips", hidden=True)
def season(forest_fit):
    shop = busy_season()
    order = shop.X[:, 0].argsort()
    grows(forest_fit, shop.X[order], shop.tip[order], 5, 0.5, 3, private_seed())


@test_case(name="every kind of max_features", hidden=True)
def kinds(forest_fit):
    for max_features, count in (("log2", 5), (None, 40), (1, 1), (1.0, 40), (0.01, 1)):
        grows_random(forest_fit, 6, 40, 2, max_features, count)


@test_case(name="one tree on thousands of rows, and a single row or feature", hidden=True)
def sizes(forest_fit):
    result, samples = grows_random(forest_fit, 2500, 2, 1, 1, 1)
    result.require(len(np.unique(samples)) < 2500, "has no sample in which a row is repeated.")
    result.require(samples.max() >= 2400, "never draws the later rows.")
    grows_random(forest_fit, 1, 3, 2, 2, 2)
    grows_random(forest_fit, 8, 1, 2, "sqrt", 1)


@test_case(name="every row is equally likely, and a sample holds about 63% of them", hidden=True)
def fair(forest_fit):
    bootstrap.require_fair_on_many_rows(draw(forest_fit, private_seed()))


@test_case(name="fair draws from very few rows", hidden=True)
def few_rows(forest_fit):
    bootstrap.require_fair_on_few_rows(draw(forest_fit, private_seed()))


@test_case(name="the seeds of many trees are in range, and differ", hidden=True)
def many_seeds(forest_fit):
    own_seeds(forest_fit, 100, private_seed())


@test_case(name="the generator decides the samples", hidden=True)
def only_rng(forest_fit):
    bootstrap.require_seeded(lambda seed: draw(forest_fit, seed)(25, 30), private_seed())
