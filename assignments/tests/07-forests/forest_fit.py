from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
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
    # Fair draws leave out a row with a chance of 4 \xb7 0.75^80 = 4e-10.
    args = Recorder, numbered(4), np.arange(4), 20, 1, np.random.default_rng(0)
    result = call.probe(drawn, forest_fit, *args)
    rows, seeds = result.parts("rows", "seeds")
    bootstrap.counts_of(result, rows.data, 20, 4)
    require_own_seeds(result, seeds, 20)


@test_case(name="the generator decides the samples and the seeds")
def seeded(forest_fit):
    is_seeded(call.probe(draws_by_seed, forest_fit, Recorder, numbered(16), np.arange(16), 2, 1))


# The cases above are reported together, so that a check reads as one message.
cases = [three_trees, own_draws, seeded]
del three_trees, own_draws, seeded

# How each common mistake fails the cases above.
hints = [
    [
        "A forest draws features at every node, and the tree does that itself. It needs all the columns to draw from.",
        {
            "three trees that draw two of four features": "v08af6",
            "each tree has its own bootstrap sample and its own seed": "vbaf31"
        }
    ],
    [
        "Every tree of yours sees each row exactly once. A forest is still a bag: it draws rows with replacement as well as features.",
        {
            "each tree has its own bootstrap sample and its own seed": "v04016",
            "the generator decides the samples and the seeds": "vb1090"
        }
    ],
    [
        "Trees with the same seed draw the same features at the root. Is the seed drawn inside your loop?",
        {
            "each tree has its own bootstrap sample and its own seed": "v2d76d"
        }
    ],
    [
        "Your trees get the same seeds whatever `rng` is, so every forest repeats the same draws of features. Draw the seeds too.",
        {
            "the generator decides the samples and the seeds": "v4edfb"
        }
    ],
    [
        "`make_tree` takes a number of features, not a rule such as \"sqrt\". You have a function that turns the rule into a number.",
        {
            "three trees that draw two of four features": "va1a22"
        }
    ],
    [
        "Your count depends on the number of customers. Which entry of `X.shape` counts the features?",
        {
            "three trees that draw two of four features": "vd0db5"
        }
    ],
    [
        "Your samples cannot be repeated. Functions such as `np.random.choice` take no notice of the `rng` that you were given.",
        {
            "the generator decides the samples and the seeds": "v56d31"
        }
    ],
    [
        "Every tree needs rows of its own. Is the draw inside your loop?",
        {
            "each tree has its own bootstrap sample and its own seed": "vbf2e6"
        }
    ],
    [
        "Compare the upper end of your draw with the docstring's.",
        {
            "three trees that draw two of four features": "v11492",
            "each tree has its own bootstrap sample and its own seed": "vf591e"
        }
    ],
    [
        "The upper end of `rng.integers` is already left out, as it is in `range`.",
        {
            "each tree has its own bootstrap sample and its own seed": "va15d6"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
