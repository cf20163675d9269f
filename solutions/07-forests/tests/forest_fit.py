import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

import reference
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import bootstrap_checks as bootstrap
from coffeeshop import chance, small
from coffeeshop.learners import Recorder, open_models, opened
from coffeeshop.stand_ins import numbered

OK_FORMAT = False
name = "forest_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def require_forest(result, X, y, n_estimators, count):
    """X's first column tells the rows apart."""
    trees, customers = (
        result.items(n_estimators, "tree"),
        dict(zip(X[:, 0], range(len(X)), strict=True)),
    )
    for tree, (X_seen, y_seen) in zip(trees, bootstrap.training_sets(trees, X), strict=True):
        rows = [customers.get(first, 0) for first in X_seen[:, 0]]
        result.require((X[rows] == X_seen).all(), "has a tree whose X is not made of rows of X.")
        detail = f"It was given the rows {rows[:12]}, with the y {y_seen[:12].tolist()}."
        is_paired = (y[rows] == y_seen).all()
        result.require(is_paired, "has a tree whose y does not belong to its X.", detail)
        given_count, given_seed = tree.data.get("count"), tree.data.get("seed")
        detail = f"actual:   make_tree({given_count!r}, {given_seed!r})"
        result.require(isinstance(given_count, int), "has a count that is no int.", detail)
        result.require(isinstance(given_seed, int), "has a seed that is no int.", detail)
        detail = f"expected: a count of {count}\n{detail}"
        is_swapped = given_seed == count != given_count
        result.require(not is_swapped, "has the count and the seed the wrong way round.", detail)
        result.require(given_count == count, "has the wrong count.", detail, given_count)
        result.require(0 <= given_seed < 2**31, "has a seed that is out of range.", detail)


def rows_and_seeds(trees, *_):
    return bootstrap.rows_seen(trees), np.array([tree.seed for tree in trees])


def draws_by_seed(forest_fit, *args):
    """The trees' rows and seeds, with generators of the seeds 0, 0, 1 and 2."""
    runs = [rows_and_seeds(forest_fit(*args, np.random.default_rng(seed))) for seed in chance.SEEDS]
    return [np.array(rows) for rows, _ in runs], [seeds[:, np.newaxis] for _, seeds in runs]


def is_seeded(result, *_):
    for drawn in result.parts("the list of the trees' rows", "the list of the trees' seeds"):
        chance.require_each_seeded(drawn)


def drawn(forest_fit, *args):
    return rows_and_seeds(forest_fit(*args))


def require_own_seeds(result, seeds, n_estimators):
    seeds = result.named("the list of the trees' seeds", seeds.data)
    different = len(np.unique(seeds.indices(2**31, n_estimators)))
    seeds.require(different > 1, "holds the same seed again and again.")
    seeds.require(different >= 0.7 * n_estimators, "has many repeats, as if from a small range.")


@test_case(name="three trees that draw two of four features")
def three_trees(forest_fit):
    X, y, rng = np.arange(36.0).reshape(9, 4), np.arange(9), np.random.default_rng(0)
    require_forest(call.probe(open_models, forest_fit, Recorder, X, y, 3, "sqrt", rng), X, y, 3, 2)


@test_case(name="each tree has its own bootstrap sample and its own seed")
def own_draws(forest_fit):
    # Fair draws leave out a row with a chance of 4 · 0.75^80 = 4e-10.
    args = Recorder, numbered(4), np.arange(4), 20, 1, np.random.default_rng(0)
    result = call.probe(drawn, forest_fit, *args)
    rows, seeds = result.parts("rows", "seeds")
    bootstrap.counts_of(result, rows.data, 20, 4)
    require_own_seeds(result, seeds, 20)


@test_case(name="the generator decides the samples and the seeds")
def seeded(forest_fit):
    is_seeded(call.probe(draws_by_seed, forest_fit, Recorder, numbered(16), np.arange(16), 2, 1))


def judge(result, _, make_tree, X, y, n_estimators, max_features, rng):
    require_forest(result, X, y, n_estimators, reference.count_features(max_features, X.shape[1]))


def is_fair(result, _, make_tree, X, y, n_estimators, max_features, rng):
    rows, seeds = result.parts("rows", "seeds")
    bootstrap.require_fair(result, rows.data, y, n_estimators)
    require_own_seeds(result, seeds, n_estimators)


def make_tree(count, seed):
    return DecisionTreeRegressor(max_features=count, random_state=seed)


def sizes(trees, *_):
    return [
        (tree.max_features_, tree.n_features_in_, tree.tree_.n_node_samples[0]) for tree in trees
    ]


def has_sizes(result, *_):
    for tree in result.items(2, "tree"):
        tree.equals((1, 2, 5), "the count", "the number of columns", "the number of rows")


def generator(rng):
    return np.random.default_rng(int(rng.integers(1000)))


def forest(rng, n, d, n_estimators, max_features):
    y = small.labels(rng, n) if d % 2 and n > 1 else rng.permutation(n) + 0.5
    return Recorder, small.features(rng, n, d) / 2, y, n_estimators, max_features, generator(rng)


inputs = Inputs(call, judge=judge, look=opened)


@inputs.ordinary("a few customers, each as likely to be drawn as any other")
def few_customers(rng):
    rules = [(4, 2, None), (6, 3, 2), (9, 4, "sqrt"), (5, 7, 0.5), (4, 8, "log2"), (4, 9, 0.4)]
    for n, d, max_features in rules:
        yield forest(rng, n, d, 2 + d % 2, max_features)
    X, y = numbered(8), np.array([0, 1, 1, 0, 1, 0, 0, 1])
    yield Input(Recorder, X, y, 150, 2, generator(rng)).judged_by(is_fair, look=rows_and_seeds)
    seeded = Input(Recorder, numbered(16), np.arange(16), 2, 2)
    yield seeded.judged_by(is_seeded, probe=draws_by_seed)
    real = Input(make_tree, numbered(5), np.arange(5) + 0.5, 2, 0.5, generator(rng))
    yield real.judged_by(has_sizes, look=sizes)


@inputs.edge("a count of 1, a share of 1.0, and a tiny share")
def extremes(rng):
    for max_features in (1, 1.0, 0.01):
        yield forest(rng, 2, 3, 1, max_features)


@inputs.edge("an integer X, and a single row, feature or tree")
def odd_tables(rng):
    yield Recorder, np.array([[1], [4], [2]]), np.array([0.5, 2.5, 1.25]), 2, 1, generator(rng)
    yield forest(rng, 1, 3, 1, 2)
    yield forest(rng, 3, 1, 2, "sqrt")
    alone = Input(Recorder, numbered(25), np.arange(25), 1, 2, generator(rng))
    yield alone.judged_by(bootstrap.require_repeats, look=bootstrap.rows_seen)


@inputs.edge("so few rows that samples recur")
def few_rows(rng):
    bags = Input(Recorder, numbered(2), np.array([0, 1]), 4, 2)
    yield bags.judged_by(bootstrap.require_any_sample, probe=bootstrap.samples_of_nine_calls)


def is_bootstrap(result, _, make_tree, X, y, *settings):
    judge(result, _, make_tree, X, y, *settings)
    ((_, y_seen),) = bootstrap.training_sets(result.items(), X)
    is_likely = chance.is_likely(len(set(y_seen)), len(y), 1 - (1 - 1 / len(y)) ** len(y))
    result.require(is_likely, "has a sample that does not hold about 63% of the rows.")


@inputs.secret("hundreds of customers", judge=is_bootstrap)
def more(rng):
    yield Recorder, rng.normal(size=(300, 5)), rng.normal(size=300), 1, "sqrt", generator(rng)
