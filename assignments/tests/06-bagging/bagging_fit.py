from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import bootstrap_checks as bootstrap
from coffeeshop import chance, small
from coffeeshop.learners import Recorder, open_models, opened
from coffeeshop.stand_ins import numbered

OK_FORMAT = False
name = "bagging_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def judge(result, _, make_model, X, y, n_estimators, rng):
    pairs = [pair.parts("model", "indices") for pair in result.items(n_estimators, "pair")]
    sets = bootstrap.training_sets([model for model, _ in pairs], X)
    for (X_seen, y_seen), (_, indices) in zip(sets, pairs, strict=True):
        rows = indices.indices(len(y), len(y))
        # The order of a sample's rows is of no account.
        seen = sorted(zip(X_seen.tolist(), y_seen.tolist(), strict=True))
        listed = sorted(zip(X[rows].tolist(), y[rows].tolist(), strict=True))
        if seen != listed:
            detail = f"indices: {rows.tolist()[:12]}\nfitted on: {seen[:12]}"
            same_X = [row for row, _ in seen] == [row for row, _ in listed]
            whole = np.array_equal(X_seen, X) and not same_X
            result.require(not whole, "has a model fitted on all of X, not on its sample.", detail)
            result.require(same_X, "has a model whose X is not the rows of its indices.", detail)
            result.fail("has a model whose y does not belong to its rows of X.", detail)


@test_case(name="three models, each fitted on its own rows")
def three_models(bagging_fit):
    args = Recorder, numbered(6), np.arange(6) * 10, 3, np.random.default_rng(0)
    judge(call.probe(open_models, bagging_fit, *args), None, *args)


def samples(bagging_fit, X, y, n_estimators):
    """The rows that each model saw."""
    return bootstrap.rows_seen(bagging_fit(Recorder, X, y, n_estimators, np.random.default_rng(0)))


@test_case(name="rows are drawn with replacement, afresh for each model")
def replacement(bagging_fit):
    # Fair draws leave out a row with a chance of 4 \xb7 0.75^80 = 4e-10.
    result = call.probe(samples, bagging_fit, numbered(4), np.arange(4), 20)
    bootstrap.counts_of(result, result.data, 20, 4)


@test_case(name="the generator decides the samples")
def seeded(bagging_fit):
    args = Recorder, numbered(16), np.arange(16), 2
    chance.require_each_seeded(call.probe(bootstrap.samples_by_seed, bagging_fit, *args))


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
            "three models, each fitted on its own rows": "v440c3",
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
            "rows are drawn with replacement, afresh for each model": "v00a94",
            "the generator decides the samples": "v264a6"
        }
    ],
    [
        "A bootstrap sample takes no notice of y. Every draw is from all the rows.",
        {
            "rows are drawn with replacement, afresh for each model": "v04016",
            "the generator decides the samples": "v32617"
        }
    ],
    [
        "A bootstrap sample has as many rows as the data, and the repeats stay in. The 63% comes about by itself.",
        {
            "three models, each fitted on its own rows": "vb2ac4",
            "rows are drawn with replacement, afresh for each model": "s9ea6a"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
