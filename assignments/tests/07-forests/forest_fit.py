from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller
from coffeeshop import bootstrap_checks as bootstrap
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


# The cases above are reported together, so that a check reads as one message.
cases = [three_trees, own_sample, own_seed]
del three_trees, own_sample, own_seed

# How each common mistake fails the cases above.
hints = [
    [
        "A forest draws features at every node, and the tree does that itself. It needs all the columns to draw from.",
        {
            "three trees that draw two of four features": "v08af6"
        }
    ],
    [
        "Every tree of yours sees each row exactly once. A forest is still a bag: it draws rows with replacement as well as features.",
        {
            "each tree has its own bootstrap sample, from the generator": "v04016"
        }
    ],
    [
        "Trees with the same seed draw the same features at the root. Is the seed drawn inside your loop?",
        {
            "each tree has its own seed, from the generator": "v2d76d"
        }
    ],
    [
        "Your trees get the same seeds whatever `rng` is, so every forest repeats the same draws of features. Draw the seeds too.",
        {
            "each tree has its own seed, from the generator": "v4edfb"
        }
    ],
    [
        "`make_tree` takes a number of features, not a rule such as \"sqrt\". You have a function that turns the rule into a number.",
        {
            "three trees that draw two of four features": "v083fc"
        }
    ],
    [
        "Your count depends on the number of customers. Which entry of `X.shape` counts the features?",
        {
            "three trees that draw two of four features": "vf7dd8"
        }
    ],
    [
        "Your samples cannot be repeated. Functions such as `np.random.choice` take no notice of the `rng` that you were given.",
        {
            "each tree has its own bootstrap sample, from the generator": "v74dbf"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
