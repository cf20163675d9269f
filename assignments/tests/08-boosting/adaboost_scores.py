from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop.stand_ins import Cut, fitted

OK_FORMAT = False
name = "adaboost_scores"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


@test_case(name="one model with the say of three")
def three_to_one(adaboost_scores):
    ensemble = [(Cut(0, 1), 3.0), (Cut(0, 3), 1.0)]
    call(adaboost_scores, ensemble, np.array([[0.0], [2.0], [4.0]])).equals([-1.0, 0.5, 1.0])


@test_case(name="two small voices against a loud one")
def outvoted(adaboost_scores):
    ensemble = [(Cut(0, 0), 0.2), (Cut(0, 0), 0.4), (Cut(1, 0), 1.4)]
    call(adaboost_scores, ensemble, np.array([[1.0, 0.0], [0.0, 1.0]])).equals([-0.4, 0.4])


@test_case(name="a single model")
def single_model(adaboost_scores):
    call(adaboost_scores, [(Cut(0, 1), 0.5)], np.array([[2.0], [0.0]])).equals([1.0, -1.0])


# The cases above are reported together, so that a check reads as one message.
cases = [three_to_one, outvoted, single_model]
del three_to_one, outvoted, single_model

# How each common mistake fails the cases above.
hints = [
    [
        "Your scores never go below 0. A model that predicts 0 should pull the score down, and not just stay silent.",
        {
            "one model with the say of three": "va1cf6",
            "two small voices against a loud one": "v69bd2",
            "a single model": "v1a968"
        }
    ],
    [
        "When all the models agree, the score should be exactly 1 or \u22121, however large the alphas are.",
        {
            "one model with the say of three": "vf06f4",
            "two small voices against a loud one": "v32901",
            "a single model": "v39c3b"
        }
    ],
    [
        "A weighted mean is divided by something other than the number of its terms.",
        {
            "one model with the say of three": "vb6d5a",
            "two small voices against a loud one": "vd7339",
            "a single model": "v39c3b"
        }
    ],
    [
        "That is bagging's vote. In boosting, a better model counts for more.",
        {
            "one model with the say of three": "vd855a",
            "two small voices against a loud one": "vfd168"
        }
    ],
    [
        "You return which side won. The score also says by how much.",
        {
            "one model with the say of three": "vde8c6",
            "two small voices against a loud one": "vb936d"
        }
    ],
    [
        "A customer's score should not depend on who else is in X. Divide by the say of all the models.",
        {
            "two small voices against a loud one": "vb936d"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
