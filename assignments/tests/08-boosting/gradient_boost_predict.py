from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop.stand_ins import Cut, fitted

OK_FORMAT = False
name = "gradient_boost_predict"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


@test_case(name="two corrections, at a learning rate of 0.5")
def two_models(gradient_boost_predict):
    models, X = [Cut(0, 10, -3.0, 3.0), Cut(0, 10, -1.5, 1.5)], np.array([[4.0], [20.0]])
    call(gradient_boost_predict, 5.0, models, X, 0.5).equals([2.75, 7.25])


@test_case(name="one correction, at a learning rate of 0.1")
def one_model(gradient_boost_predict):
    X = np.array([[1.0], [3.0], [5.0]])
    call(gradient_boost_predict, 2.0, [Cut(0, 2, -10.0, 5.0)], X, 0.1).equals([1.0, 2.5, 2.5])


@test_case(name="no models yet")
def no_models(gradient_boost_predict):
    call(gradient_boost_predict, 4.5, [], np.array([[1.0], [2.0]]), 0.1).equals([4.5, 4.5])


# The cases above are reported together, so that a check reads as one message.
cases = [two_models, one_model, no_models]
del two_models, one_model, no_models

# How each common mistake fails the cases above.
hints = [
    [
        "In training, only a share of each correction was applied. Predicting must apply the same share.",
        {
            "two corrections, at a learning rate of 0.5": "vc046a",
            "one correction, at a learning rate of 0.1": "vb35fa"
        }
    ],
    [
        "Bagging averages, since each of its models predicts the whole tip. Here each model predicts only what those before it left over.",
        {
            "two corrections, at a learning rate of 0.5": "v918a0"
        }
    ],
    [
        "The models predict residuals, which are around 0. What were they measured from?",
        {
            "two corrections, at a learning rate of 0.5": "vaedc1",
            "one correction, at a learning rate of 0.1": "v01a48",
            "no models yet": "v26f3c"
        }
    ],
    [
        "With no models, every prediction should be the start itself. Look at your brackets.",
        {
            "two corrections, at a learning rate of 0.5": "v8050c",
            "one correction, at a learning rate of 0.1": "v411b7",
            "no models yet": "v69159"
        }
    ],
    [
        "The sum of an empty list is a single 0. Each row of X still needs a prediction of its own.",
        {
            "no models yet": "sf689c"
        }
    ],
    [
        "Each round of your loop starts again from the start. Add to what you have so far.",
        {
            "two corrections, at a learning rate of 0.5": "v90357"
        }
    ],
    [
        "It stands outside the sum, and so counts once.",
        {
            "two corrections, at a learning rate of 0.5": "v36d59"
        }
    ],
    [
        "Every row gets the same prediction. Along which axis do the models lie?",
        {
            "two corrections, at a learning rate of 0.5": "v3f678",
            "one correction, at a learning rate of 0.1": "vda714"
        }
    ],
    [
        "Your function is right until the list of models is empty. Every row is then predicted as the start.",
        {
            "no models yet": "v95c3a"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
