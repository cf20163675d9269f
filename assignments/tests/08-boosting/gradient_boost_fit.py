from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs, Value
from coffeeshop.learners import GroupMeans, Recorder, only_fits, open_models, opened

OK_FORMAT = False
name = "gradient_boost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def halves(n):
    """An X whose first column numbers the rows, and whose last says which half each is in."""
    return np.column_stack([np.arange(n), np.arange(n) >= n / 2]).astype(float)


def lessons(result, X, rounds, size):
    """The start, and for each model its rows and their targets, in the order of the rows."""
    start, models = result.parts("start", "models")
    models = [
        Value(each.data, result.call, f"model {k}")
        for k, each in enumerate(models.items(rounds, "model"))
    ]
    found = []
    for model, (X_seen, targets, _) in zip(models, only_fits(models), strict=True):
        X_seen = X_seen.array(None, X.shape[1])
        rows = X_seen[:, 0].clip(0, len(X) - 1).astype(int)
        model.require((X[rows] == X_seen).all(), "was fitted on something other than rows of X.")
        detail = f"expected: {size} rows\nactual:   the rows {rows[:12].tolist()}"
        model.require(len(rows) >= size, "was fitted on too few rows.", detail)
        model.require(len(rows) == size, "was fitted on too many rows.", detail)
        result.require(len(set(rows)) == size, "has a model that got the same row twice.", detail)
        order = np.argsort(rows)
        found.append((rows[order], result.named(targets.part, targets.array(size)[order])))
    return start, found


def boosted(gradient_boost_fit, y, rounds, rate, subsample, size):
    args = GroupMeans, halves(len(y)), np.array(y), rounds, rate, subsample
    result = call.probe(open_models, gradient_boost_fit, *args, np.random.default_rng(0))
    return lessons(result, args[1], rounds, size)


@test_case(name="three rounds on four tips, at a learning rate of 0.5")
def three_rounds(gradient_boost_fit):
    start, found = boosted(gradient_boost_fit, [1.0, 3.0, 6.0, 10.0], 3, 0.5, 1.0, size=4)
    start.equals(5.0)
    wanted = [[-4, -2, 1, 5], [-2.5, -0.5, -0.5, 3.5], [-1.75, 0.25, -1.25, 2.75]]
    for (_, targets), residuals in zip(found, wanted, strict=True):
        targets.equals(residuals)


@test_case(name="rows that were not drawn are corrected too")
def not_drawn(gradient_boost_fit):
    # Any six of the seven include both halves, so the first model is exact whatever is drawn.
    start, found = boosted(gradient_boost_fit, [1.0] * 4 + [8.0] * 3, 6, 1.0, 0.9, size=6)
    later = np.concatenate([targets.data for _, targets in found[1:]])
    start.named("a later model", later).require(
        np.allclose(later, 0, atol=1e-6),
        "was given a residual other than 0, though the first model was exact.",
        seen=np.ptp(later) > 6,
    )


@test_case(name="each round draws its own half of the rows")
def own_rows(gradient_boost_fit):
    # Fair draws are all alike once in 252^4 = 4\xb710^9 runs.
    start, found = boosted(gradient_boost_fit, np.arange(10.0), 5, 0.1, 0.5, size=5)
    draws = {tuple(rows) for rows, _ in found}
    start.named("every model", None).require(len(draws) > 1, "was fitted on the same rows.")


# The cases above are reported together, so that a check reads as one message.
cases = [three_rounds, not_drawn, own_rows]
del three_rounds, not_drawn, own_rows

# How each common mistake fails the cases above.
hints = [
    [
        "Your second model is fitted as if the learning rate were 1. The residuals must be those of the ensemble as it will later predict.",
        {
            "three rounds on four tips, at a learning rate of 0.5": "vdd658"
        }
    ],
    [
        "Your first two rounds are right. From the third on, the residual must allow for every model so far, and not only the latest.",
        {
            "three rounds on four tips, at a learning rate of 0.5": "vca965",
            "rows that were not drawn are corrected too": "v098e4"
        }
    ],
    [
        "That is a bootstrap. Here no row may come twice in a round. What does your way of drawing do by default?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v5e136",
            "rows that were not drawn are corrected too": "v5e136",
            "each round draws its own half of the rows": "v5e136"
        }
    ],
    [
        "A model learns from some of the rows, but once in the ensemble it predicts for all of them.",
        {
            "rows that were not drawn are corrected too": "v27b09"
        }
    ],
    [
        "The rows that miss your draw are never learnt from. Where in your function is the draw made?",
        {
            "each round draws its own half of the rows": "vc6b5b"
        }
    ],
    [
        "Before any model is fitted, which single number is the best guess at everybody's tip?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v59fbe"
        }
    ],
    [
        "Fitting a model again wipes what it knew, so your list holds the last round many times over. How often do you call `make_model`?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "vf4280",
            "rows that were not drawn are corrected too": "vf4280",
            "each round draws its own half of the rows": "vf4280"
        }
    ],
    [
        "Each model should learn only what the ensemble so far gets wrong. Look at what you hand to `fit`.",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v6e8fe",
            "rows that were not drawn are corrected too": "v098e4"
        }
    ],
    [
        "Every model is fitted to the residuals of the first round. Work them out inside your loop, from the predictions as they then stand.",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v832c7",
            "rows that were not drawn are corrected too": "v098e4"
        }
    ],
    [
        "Your first round is right. When a prediction rises, which way does its residual move?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v9fd52",
            "rows that were not drawn are corrected too": "v098e4"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
