from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "logistic_gradient"
points = 10
call = Caller(name, forbidden=["sklearn.linear_model"])


@test_case(name="at b = 0, where every probability is a half")
def at_zero(logistic_gradient):
    X = np.array([[1.0, 2.0], [1.0, 4.0], [1.0, 0.0]])
    call(logistic_gradient, X, np.array([1, 1, 0]), np.zeros(2)).equals([-0.5, -3.0])


@test_case(name="the penalty, with C = 4")
def penalty(logistic_gradient):
    X, b = np.array([[1.0, 2.0], [1.0, 2.0]]), np.array([-4.0, 2.0])
    call(logistic_gradient, X, np.array([1, 1]), b, 4.0).equals([-1.0, -1.5])


@test_case(name="scores of 1000 and \u22121000, both wrong")
def certain(logistic_gradient):
    X, b = np.array([[1.0, 100.0], [1.0, -100.0]]), np.array([0.0, 10.0])
    call(logistic_gradient, X, np.array([0, 1]), b).equals([0.0, 210.0])


# The cases above are reported together, so that a check reads as one message.
cases = [at_zero, penalty, certain]
del at_zero, penalty, certain

# How each common mistake fails the cases above.
hints = [
    [
        "Only your first entry is off. The penalty pulls the slopes towards 0, and leaves one coefficient alone.",
        {
            "the penalty, with C = 4": "vff744"
        }
    ],
    [
        "The log-loss here is summed over the customers, so that more data outweighs the penalty.",
        {
            "at b = 0, where every probability is a half": "vdf9ac",
            "the penalty, with C = 4": "v161d6",
            "scores of 1000 and \u22121000, both wrong": "v8f1d3"
        }
    ],
    [
        "If a customer came back and p is too low, raising the score lowers the loss. What sign must the gradient have then?",
        {
            "at b = 0, where every probability is a half": "v194ff",
            "the penalty, with C = 4": "v4d31a",
            "scores of 1000 and \u22121000, both wrong": "v08725"
        }
    ],
    [
        "C works backwards: a large C means a weak penalty.",
        {
            "the penalty, with C = 4": "ve479d"
        }
    ],
    [
        "exp(1000) overflows to infinity. That does no harm below a fraction bar, unless there is one above the bar as well. Which way of writing the sigmoid avoids that?",
        {
            "scores of 1000 and \u22121000, both wrong": "v55cc6"
        }
    ],
    [
        "Giving an array a second name does not copy it, so writing to that name changes b itself.",
        {
            "the penalty, with C = 4": "a1ef0f"
        }
    ],
    [
        "This is the gradient of the log-loss alone. Where does C come in?",
        {
            "the penalty, with C = 4": "v8d75b",
            "scores of 1000 and \u22121000, both wrong": "v14b5f"
        }
    ],
    [
        "The log-loss here is summed over the customers, so that more data outweighs the penalty.",
        {
            "at b = 0, where every probability is a half": "vdf9ac",
            "the penalty, with C = 4": "vbf87c",
            "scores of 1000 and \u22121000, both wrong": "vc77bc"
        }
    ],
    [
        "A large score should give a probability near 1. Check the sign inside the exponential.",
        {
            "scores of 1000 and \u22121000, both wrong": "ve5fb1"
        }
    ],
    [
        "The \xbd belongs to the loss. Differentiating the square brings down a 2, which cancels it.",
        {
            "the penalty, with C = 4": "v8d09d",
            "scores of 1000 and \u22121000, both wrong": "ve91d0"
        }
    ],
    [
        "You are right when C is 1. Only the penalty depends on it, so look at your brackets.",
        {
            "the penalty, with C = 4": "va040b"
        }
    ],
    [
        "The penalty leaves b[0] out, but the probabilities need it.",
        {
            "the penalty, with C = 4": "v4e52a"
        }
    ],
    [
        "Your function is right until a score is hugely negative. `math.exp(1000)` raises an error, so use a sigmoid that copes.",
        {
            "scores of 1000 and \u22121000, both wrong": "v5baa9"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
