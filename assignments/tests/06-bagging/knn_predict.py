from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "knn_predict"
points = 10
call = Caller(name, forbidden=["sklearn.neighbors"])


@test_case(name="five customers on a line, and three neighbours")
def line(knn_predict):
    X_train, y_train = np.array([[1.0], [2.0], [4.0], [7.0], [8.0]]), np.array([1, 0, 0, 1, 1])
    call(knn_predict, X_train, y_train, np.array([[0.0], [6.0]]), 3).equals([0, 1])


@test_case(name="the nearest as the crow flies")
def crow(knn_predict):
    X_train, y_train = np.array([[0.0, 5.0], [3.0, 3.0], [-6.0, 0.0]]), np.array([4, 7, 9])
    call(knn_predict, X_train, y_train, np.array([[0.0, 0.0], [-5.0, 1.0]]), 1).equals([7, 9])


@test_case(name="a tied vote")
def tied_vote(knn_predict):
    X_train, y_train = np.array([[0.0], [3.0], [9.0]]), np.array([5, 2, 5])
    call(knn_predict, X_train, y_train, np.array([[1.0], [8.0]]), 2).equals([2, 2])


# The cases above are reported together, so that a check reads as one message.
cases = [line, crow, tied_vote]
del line, crow, tied_vote

# How each common mistake fails the cases above.
hints = [
    [
        "That is a fair rule, but not the docstring's. You have already written a vote that breaks ties in the right way.",
        {
            "a tied vote": "v3f678"
        }
    ],
    [
        "You return k labels. `hard_vote` wants a row for each voter, and here the voters are the neighbours. Print the shape of what you hand it.",
        {
            "five customers on a line, and three neighbours": "s79842",
            "the nearest as the crow flies": "s95bfb",
            "a tied vote": "vef8b1"
        }
    ],
    [
        "You add up the sizes of the differences, which makes (3, 3) further from the origin than (0, 5). What does Pythagoras say?",
        {
            "the nearest as the crow flies": "ve4ac3"
        }
    ],
    [
        "Which end of the sorted distances holds the neighbours?",
        {
            "five customers on a line, and three neighbours": "v1a968",
            "the nearest as the crow flies": "v44649"
        }
    ],
    [
        "Your predictions are those of the single nearest row. All k neighbours get an equal vote.",
        {
            "five customers on a line, and three neighbours": "v089af",
            "a tied vote": "v3f678"
        }
    ],
    [
        "Standard units are often wise, but they are the caller's choice. Measure the distances on the features as they are.",
        {
            "the nearest as the crow flies": "ve5dc5"
        }
    ],
    [
        "A difference of 3 in one feature then cancels one of \u22123 in another. Look at your brackets.",
        {
            "the nearest as the crow flies": "ve4ac3"
        }
    ],
    [
        "The rows of X are newcomers, so the nearest training row is a neighbour like any other.",
        {
            "five customers on a line, and three neighbours": "v26f3c",
            "the nearest as the crow flies": "v6dec6"
        }
    ],
    [
        "Count the rows that vote. A slice `[:k]` already holds k of them.",
        {
            "five customers on a line, and three neighbours": "v26f3c",
            "the nearest as the crow flies": "v6dec6",
            "a tied vote": "v3f678"
        }
    ],
    [
        "That is a known variant, but here each of the k neighbours has one vote.",
        {
            "five customers on a line, and three neighbours": "v089af",
            "a tied vote": "v3f678"
        }
    ],
    [
        "Your labels are right until two rows are equally far away. Exactly k different rows must vote, so choose them by position, and not by the value of their distance.",
        {
            "five customers on a line, and three neighbours": "v26f3c"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
