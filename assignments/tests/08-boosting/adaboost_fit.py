from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "adaboost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def rehearse(adaboost_fit, y, script, *settings):
    """Boost models that predict the rows of `script` in turn, and note how they were fitted."""
    X, fitted = np.column_stack([np.arange(len(y)), np.linspace(9, 2, len(y))]), []

    class Model:
        fits = 0

        def fit(self, X, y, sample_weight=None):
            self.fits += 1
            self.X, self.y, self.says = np.array(X), np.array(y), script[len(fitted) % len(script)]
            self.weights = None if sample_weight is None else np.array(sample_weight)
            fitted.append(1)
            return self

        def predict(self, X):
            return self.says[np.asarray(X)[:, 0].astype(int)]

    ensemble = adaboost_fit(Model, X, y, *settings)
    if not isinstance(ensemble, list | tuple):
        return ensemble
    return [
        (m.fits, np.array_equal(m.X, X) and np.array_equal(m.y, y), m.weights, m.says, alpha)
        for m, alpha in ensemble
    ]


def boosts(adaboost_fit, y, script, settings, alphas, weights):
    shown = f"adaboost_fit(make_model, X, y, {', '.join(map(str, settings))}) with y = {y[:9]}"
    shown += f",\nand models that predict, in turn, {[row[:9] for row in script[:4]]}"
    result = call.probe(
        rehearse, adaboost_fit, np.array(y), np.array(script), *settings, shown=shown
    )
    for k, member in enumerate(result.items(len(alphas), "model")):
        fits, intact, w, says, alpha = member.parts("fits", "data", "sample_weight", "y", "alpha")
        member.require(fits.number() == 1, "was fitted more than once. Each round needs its own.")
        member.require(intact.number(), "was not fitted on X and y as they were given.")
        member.require(np.array_equal(says.array(None), script[k]), "is from another round.")
        w.equals(weights[k])
        alpha.equals(alphas[k])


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
            "two rounds at a learning rate of 0.5": "v08df1",
            "the second model is perfect": "vad7e3"
        }
    ],
    [
        "A model that never sees the weights learns the same thing in every round. Look at your call of `fit`.",
        {
            "two rounds at a learning rate of 0.5": "vf12d2",
            "the second model is worse than chance": "vf12d2",
            "the second model is perfect": "vf12d2"
        }
    ],
    [
        "Fitting a model again wipes what it knew, so your list holds the last round many times over. How often do you call `make_model`?",
        {
            "two rounds at a learning rate of 0.5": "vb4d1b",
            "the second model is worse than chance": "vb4d1b",
            "the second model is perfect": "vb4d1b"
        }
    ],
    [
        "Your alphas are those of a rate of 1, which is what `adaboost_step` assumes unless told.",
        {
            "two rounds at a learning rate of 0.5": "ve0dc5"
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
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
