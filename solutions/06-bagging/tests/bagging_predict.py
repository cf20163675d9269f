import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.stand_ins import Leans, Says, numbered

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


def agrees(bagging_predict, answers, task):
    rng, n = call.rng(answers.shape), answers.shape[1]
    ensemble = [(Says(said), rng.integers(50, size=50)) for said in answers]
    X = rng.permutation(numbered(n))
    call(bagging_predict, ensemble, X, task).equals(reference.bagging_predict(ensemble, X, task))


@test_case(name="many members predict tips", hidden=True)
def regression(bagging_predict):
    agrees(bagging_predict, call.rng().normal(2, 3, (60, 20)), "regression")


@test_case(name="two classes, with tied votes and members that are unsure", hidden=True)
def two_classes(bagging_predict):
    agrees(bagging_predict, call.rng().integers(2, size=(4, 60)), "classification")
    # A soft vote would follow the one member that is sure.
    models = [Leans([0, 1], [0, 1], 0.1), Leans([0, 1], [0, 1], 0.1), Leans([1, 0], [0, 1], 1.0)]
    ensemble = [(model, np.array([0, 0, 1])) for model in models]
    call(bagging_predict, ensemble, numbered(2), "classification").equals([0, 1])


@test_case(name="many classes, with negative and large labels", hidden=True)
def many_classes(bagging_predict):
    agrees(bagging_predict, call.rng().choice([-8, -1, 0, 3, 40], (6, 50)), "classification")
    agrees(bagging_predict, call.rng().integers(200_000, 200_003, (5, 8)), "classification")


@test_case(name="regression on integers that look like labels", hidden=True)
def integers(bagging_predict):
    agrees(bagging_predict, call.rng().integers(2, size=(7, 30)), "regression")


@test_case(name="a single member", hidden=True)
def single_member(bagging_predict):
    agrees(bagging_predict, call.rng().normal(size=(1, 6)), "regression")
    agrees(bagging_predict, call.rng().integers(5, size=(1, 6)), "classification")


@test_case(name="a single row", hidden=True)
def single_row(bagging_predict):
    agrees(bagging_predict, call.rng().normal(size=(5, 1)), "regression")
    agrees(bagging_predict, np.array([[4], [9], [1], [9]]), "classification")


@test_case(name="as many members as rows", hidden=True)
def square(bagging_predict):
    agrees(bagging_predict, call.rng().normal(size=(12, 12)), "regression")
    agrees(bagging_predict, call.rng().integers(3, size=(12, 12)), "classification")
