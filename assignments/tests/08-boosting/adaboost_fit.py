from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Input, Inputs
from coffeeshop.learners import Script, Stump, only_fits, opened
from coffeeshop.stand_ins import numbered

OK_FORMAT = False
name = "adaboost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def rounds(ensemble, make_model, X, *_):
    """For each pair: what its model was fitted on, what it predicts, and its alpha."""
    if not isinstance(ensemble, list | tuple):
        return ensemble
    models = opened([model for model, _ in ensemble])
    pairs = zip(models, ensemble, strict=True)
    return [(seen, model.predict(X), alpha) for seen, (model, alpha) in pairs]


def require_rounds(result, X, y, expected):
    """`expected` holds the sample_weight, the predictions and the alpha of each round."""
    members = [each.parts("model", "predictions", "alpha") for each in result.items(each="round")]
    fits = only_fits([model for model, _, _ in members])
    for (model, said, alpha), given, wanted in zip(members, fits, expected, strict=False):
        X_seen, y_seen, w = given
        is_intact = np.array_equal(X_seen.array(None, None), X) and np.array_equal(
            y_seen.array(None), y
        )
        model.require(is_intact, "was not fitted on X and y as they were given.")
        model.require(w.data is not None, "was fitted without sample_weight.")
        w.equals(wanted[0])
        said.equals(wanted[1])
        alpha.equals(wanted[2])
    result.items(len(expected), "model")


def rounds_of(adaboost_fit, *args):
    return rounds(adaboost_fit(*args), *args)


def boosts(adaboost_fit, y, lines, settings, alphas, weights):
    X, y = numbered(len(y)), np.array(y)
    result = call.probe(rounds_of, adaboost_fit, Script(lines), X, y, *settings)
    require_rounds(result, X, y, list(zip(weights, lines, alphas, strict=False)))


@test_case(name="two rounds at a learning rate of 0.5")
def two_rounds(adaboost_fit):
    y, script = [1, 1, 1, 0, 0], [[1, 1, 1, 0, 1], [0, 1, 1, 0, 0]]
    weights = [[0.2] * 5, [1 / 6, 1 / 6, 1 / 6, 1 / 6, 1 / 3]]
    boosts(adaboost_fit, y, script, (2, 0.5), [np.log(4) / 2, np.log(5) / 2], weights)


@test_case(name="the second model is worse than chance")
def worse_than_chance(adaboost_fit):
    y, script = [1, 1, 0, 0], [[1, 1, 0, 1], [1, 0, 0, 1], [0, 1, 0, 0]]
    boosts(adaboost_fit, y, script, (3,), [np.log(3)], [[0.25] * 4])


@test_case(name="the second model is perfect")
def perfect(adaboost_fit):
    y, script = [1, 1, 0, 0], [[1, 1, 0, 1], [1, 1, 0, 0], [0, 1, 0, 0]]
    weights = [[0.25] * 4, [1 / 6, 1 / 6, 1 / 6, 1 / 2]]
    boosts(adaboost_fit, y, script, (3,), [np.log(3), 1.0], weights)


# The cases above are reported together, so that a check reads as one message.
cases = [two_rounds, worse_than_chance, perfect]
del two_rounds, worse_than_chance, perfect

# How each common mistake fails the cases above.
hints = [
    [
        "Every model is fitted with the weights of the first round. What becomes of the third thing that `adaboost_step` returns?",
        {
            "two rounds at a learning rate of 0.5": "v82ed0",
            "the second model is perfect": "v4de93"
        }
    ],
    [
        "A model that never sees the weights learns the same thing in every round. Look at your call of `fit`.",
        {
            "two rounds at a learning rate of 0.5": "v8b652",
            "the second model is worse than chance": "v8b652",
            "the second model is perfect": "v8b652"
        }
    ],
    [
        "Fitting a model again wipes what it knew, so your list holds the last round many times over. How often do you call `make_model`?",
        {
            "two rounds at a learning rate of 0.5": "v5b2db",
            "the second model is worse than chance": "vd58db",
            "the second model is perfect": "v5b2db"
        }
    ],
    [
        "Your alphas are those of a rate of 1, which is what `adaboost_step` assumes unless told.",
        {
            "two rounds at a learning rate of 0.5": "vd4273"
        }
    ],
    [
        "A model that is no better than chance is not stored, and no round follows it. Check the order of storing and stopping in your loop.",
        {
            "the second model is worse than chance": "sebac3"
        }
    ],
    [
        "A perfect model leaves no mistake for the next one to mend. There are two reasons to stop.",
        {
            "the second model is perfect": "s06b05"
        }
    ],
    [
        "It ends the loop, but it is the best member that you will get. Store it before you stop.",
        {
            "the second model is perfect": "s02458"
        }
    ],
    [
        "A model that is no better than chance is not stored, and no round follows it. Check the order of storing and stopping in your loop.",
        {
            "the second model is worse than chance": "sebac3"
        }
    ],
    [
        "The alpha that `adaboost_step` returns already includes the rate.",
        {
            "two rounds at a learning rate of 0.5": "ve26cd"
        }
    ],
    [
        "Count the turns of your loop when nothing stops it early.",
        {
            "two rounds at a learning rate of 0.5": "s02458"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
