from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop.stand_ins import Leans, Says, fitted, numbered

OK_FORMAT = False
name = "bagging_predict"
points = 10
call = Caller(name)


def members(*answers):
    return [(Says(said), np.array([0, 0, 1])) for said in answers]


@test_case(name="the mean of three tips")
def tips(bagging_predict):
    ensemble = members([2.0, 5.0], [3.0, 5.0], [7.0, 6.5])
    call(bagging_predict, ensemble, numbered(2), "regression").equals([4.0, 5.5])


@test_case(name="a vote among three labels")
def vote(bagging_predict):
    ensemble = members([1, 7], [7, 2], [7, 2])
    call(bagging_predict, ensemble, numbered(2), "classification").equals([7, 2])


@test_case(name="tips that happen to be whole dollars")
def whole_dollars(bagging_predict):
    ensemble = members([1, 4, 2], [2, 4, 7])
    call(bagging_predict, ensemble, numbered(3), "regression").equals([1.5, 4.0, 4.5])


# The cases above are reported together, so that a check reads as one message.
cases = [tips, vote, whole_dollars]
del tips, vote, whole_dollars

# How each common mistake fails the cases above.
hints = [
    [
        "The mean of some labels need not be a label at all. What should `task` change?",
        {
            "a vote among three labels": "vc1400"
        }
    ],
    [
        "You average each member's predictions over the customers. Each customer needs an average over the members.",
        {
            "the mean of three tips": "s79842",
            "tips that happen to be whole dollars": "s13fb6"
        }
    ],
    [
        "Rounding the mean is a vote only while the labels are 0 and 1. You have written one that works for any labels.",
        {
            "a vote among three labels": "v13fe5"
        }
    ],
    [
        "You return one member's tip. For regression, every member should pull the result its way.",
        {
            "the mean of three tips": "vd7bfe",
            "tips that happen to be whole dollars": "vc2154"
        }
    ],
    [
        "The middle prediction is a fair summary, but the docstring asks for another.",
        {
            "the mean of three tips": "v07643"
        }
    ],
    [
        "When the members predict whole numbers, so do you. An array of integers drops the fraction of whatever is stored in it.",
        {
            "tips that happen to be whole dollars": "v3e600"
        }
    ],
    [
        "Rounding the mean is a vote only while the labels are 0 and 1. You have written one that works for any labels.",
        {
            "a vote among three labels": "v089af"
        }
    ],
    [
        "`hard_vote` wants a row for each voter, and the members are the voters. Print the shape of what you hand it.",
        {
            "a vote among three labels": "s79842"
        }
    ],
    [
        "Each row needs a prediction of its own. Along which axis do the members lie?",
        {
            "the mean of three tips": "sf689c",
            "tips that happen to be whole dollars": "sf86e2"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
