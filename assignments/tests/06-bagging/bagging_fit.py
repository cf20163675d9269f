from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller
from coffeeshop import bootstrap_checks as bootstrap
from coffeeshop.stand_ins import Recorder, numbered

OK_FORMAT = False
name = "bagging_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def recorded(bagging_fit, X, y, n_estimators, seed):
    rng = np.random.default_rng(seed)
    return bootstrap.opened(bagging_fit(lambda: Recorder(), X, y, n_estimators, rng))


def sampled(bagging_fit, n_estimators, n, seed):
    rng = np.random.default_rng(seed)
    ensemble = bagging_fit(lambda: Recorder(), numbered(n), np.arange(n) % 2, n_estimators, rng)
    return bootstrap.rows_seen([model for model, _ in ensemble])


def shown(n_estimators, n):
    return f"bagging_fit(make_model, X, y, {n_estimators}, rng), where X has {n} rows"


def draw(bagging_fit, seed):
    return lambda m, n: call.probe(sampled, bagging_fit, m, n, seed, shown=shown(m, n))


def fits_its_samples(bagging_fit, X, y, n_estimators, seed):
    text = shown(n_estimators, len(y))
    result = call.probe(recorded, bagging_fit, X, y, n_estimators, seed, shown=text)
    pairs = [pair.parts("model", "indices") for pair in result.items(n_estimators, "pair")]
    sets = bootstrap.training_sets([model for model, _ in pairs], X)
    samples = [indices.indices(len(y), len(y)) for _, indices in pairs]
    for (X_seen, y_seen), rows in zip(sets, samples, strict=True):
        whole = np.array_equal(X_seen, X) and not np.array_equal(X_seen, X[rows])
        result.require(not whole, "has a model that was fitted on all of X, not on its sample.")
        # The order of a sample's rows is of no account.
        seen, listed = np.column_stack([X_seen, y_seen]), np.column_stack([X[rows], y[rows]])
        seen, listed = seen[np.lexsort(seen.T[::-1])], listed[np.lexsort(listed.T[::-1])]
        same = seen == listed
        result.require(same[:, :-1].all(), "has a model whose X is not the rows of its indices.")
        result.require(same.all(), "has a model whose y does not belong to its rows of X.")
    return result, np.array(samples)


@test_case(name="three models, each fitted on its own rows")
def three_models(bagging_fit):
    fits_its_samples(bagging_fit, numbered(10), np.arange(10) * 10, 3, 0)


@test_case(name="rows are drawn with replacement, afresh for each model")
def replacement(bagging_fit):
    bootstrap.require_replacement(draw(bagging_fit, 0))


@test_case(name="the generator decides the samples")
def seeded(bagging_fit):
    bootstrap.require_seeded(lambda seed: draw(bagging_fit, seed)(3, 10), 0)


# The cases above are reported together, so that a check reads as one message.
cases = [three_models, replacement, seeded]
del three_models, replacement, seeded

# How each common mistake fails the cases above.
hints = [
    [
        "Each fit wipes out the last, and your list holds the same object many times. How often do you call `make_model`?",
        {
            "three models, each fitted on its own rows": "vf510d",
            "rows are drawn with replacement, afresh for each model": "v04016"
        }
    ],
    [
        "Every sample of yours holds each row once, so all the models learn the same thing. A row that has been drawn must be able to come up again.",
        {
            "rows are drawn with replacement, afresh for each model": "v04016"
        }
    ],
    [
        "Your samples cannot be repeated. Functions such as `np.random.choice`, and a generator made with no seed, take no notice of the `rng` that you were given.",
        {
            "the generator decides the samples": "v74dbf"
        }
    ],
    [
        "Models that see the same rows make the same errors. Is the draw inside your loop, and does the generator move on between draws?",
        {
            "rows are drawn with replacement, afresh for each model": "vbf2e6"
        }
    ],
    [
        "The upper end of `rng.integers` is already left out, as it is in `range`.",
        {
            "rows are drawn with replacement, afresh for each model": "va15d6"
        }
    ],
    [
        "Look at what you hand to `fit`. The indices should choose its rows.",
        {
            "three models, each fitted on its own rows": "v1b47c",
            "rows are drawn with replacement, afresh for each model": "v04016",
            "the generator decides the samples": "v32617"
        }
    ],
    [
        "Each customer in a sample must keep their own y. One draw has to choose from both arrays.",
        {
            "three models, each fitted on its own rows": "v4e029"
        }
    ],
    [
        "Your samples are the same whatever generator is handed in. Choosing the seed is the caller's job.",
        {
            "the generator decides the samples": "v32617"
        }
    ],
    [
        "A bootstrap sample has as many rows as the data, and the repeats stay in. The 63% comes about by itself.",
        {
            "three models, each fitted on its own rows": "vb2ac4",
            "rows are drawn with replacement, afresh for each model": "v264a6",
            "the generator decides the samples": "v264a6"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
