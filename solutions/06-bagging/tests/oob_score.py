import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season
from coffeeshop.stand_ins import Leans, Says, numbered

OK_FORMAT = False
name = "oob_score"
points = 10
call = Caller(name)


def member(said, indices):
    return Says(said), np.array(indices)


@test_case(name="accuracy, where every row is out of bag for someone")
def accuracy(oob_score):
    ensemble = [
        member([1, 0, 1, 1], [0, 0, 1, 1]),
        member([1, 1, 1, 0], [2, 2, 3, 3]),
        member([0, 0, 1, 1], [1, 1, 1, 2]),
    ]
    call(oob_score, ensemble, numbered(4), np.array([1, 0, 1, 0]), "classification").equals(0.25)


@test_case(name="accuracy, where one row is in every bag")
def left_out(oob_score):
    ensemble = [member([1, 0, 0], [0, 0, 1]), member([1, 0, 1], [0, 2, 2])]
    call(oob_score, ensemble, numbered(3), np.array([1, 0, 1]), "classification").equals(0.5)


@test_case(name="R², where one row is in every bag")
def r_squared(oob_score):
    ensemble = [
        member([10.0, 2.0, 4.0], [0, 0, 1]),
        member([10.0, 3.0, 6.0], [0, 2, 2]),
        member([10.0, 3.0, 6.0], [0, 0, 0]),
    ]
    call(oob_score, ensemble, numbered(3), np.array([10.0, 2.0, 6.0]), "regression").equals(0.75)


def agrees(oob_score, answers, y, task, X=None, in_every_bag=0):
    rng, n = call.rng(answers.shape), len(y)
    X = numbered(n) if X is None else X
    ensemble = [member(said, rng.integers(n, size=n)) for said in answers]
    for _, indices in ensemble:
        indices[:in_every_bag] = np.arange(in_every_bag) * 3
    call(oob_score, ensemble, X, y, task).equals(reference.oob_score(ensemble, X, y, task))


def guesses(y, members):
    return y + call.rng("guesses").normal(size=(members, len(y)))


@test_case(name="the busy season's tips", hidden=True)
def tips(oob_score):
    tip = busy_season(60).tip
    agrees(oob_score, guesses(tip, 15), tip, "regression")


@test_case(name="who comes back, by a vote of many members", hidden=True)
def comes_back(oob_score):
    y = busy_season(80).comes_back
    agrees(oob_score, y ^ (call.rng().random((15, 80)) < 0.3), y, "classification")
    # A soft vote would follow the one member that is sure, and be wrong every time.
    y = np.array([0, 1, 0])
    models = [Leans(y, [0, 1], 0.1), Leans(y, [0, 1], 0.1), Leans(1 - y, [0, 1], 1.0)]
    ensemble = [(model, np.array([0, 0, 0])) for model in models]
    call(oob_score, ensemble, numbered(3), y, "classification").equals(1.0)


@test_case(name="negative labels, tied votes, and rows that are in every bag", hidden=True)
def labels(oob_score):
    drawn = call.rng().choice([-5, -1, 0, 8], (6, 80))
    agrees(oob_score, drawn[1:], drawn[0], "classification", in_every_bag=12)
    ensemble = [member([said] * 4, [0, 0, 0, 0]) for said in (8, -1, 3, -1, 8)]
    call(oob_score, ensemble, numbered(4), np.array([8, -1, -1, 3]), "classification").equals(2 / 3)


@test_case(name="R² when unusual rows are in every bag", hidden=True)
def unusual(oob_score):
    y = call.rng().normal(size=60)
    y[:24:3] += 9
    answers = guesses(y, 5)
    answers[:, 1::4] = 0  # A prediction of 0 is still a prediction.
    agrees(oob_score, answers, y, "regression", in_every_bag=8)


@test_case(name="integer tips, and predictions worse than the mean", hidden=True)
def negative(oob_score):
    y = call.rng().permutation(60) % 4
    agrees(oob_score, guesses(y, 6) + 3, y, "regression")
    agrees(oob_score, call.rng().integers(9, size=(7, 60)), y, "regression")


@test_case(name="a single member, with numbers and with large labels", hidden=True)
def single(oob_score):
    y = call.rng().normal(size=60)
    agrees(oob_score, guesses(y, 1), y, "regression")
    said, y = 200_000 + np.array([[0, 0, 1, 1, 0], [0, 1, 0, 1, 1]])
    ensemble = [member(said, [4, 1, 1, 4, 4])]
    call(oob_score, ensemble, numbered(5), y, "classification").equals(2 / 3)


@test_case(name="identical customers, and as many members as rows", hidden=True)
def twins(oob_score):
    y = call.rng().normal(size=20)
    agrees(oob_score, guesses(y, 20), y, "regression", X=np.tile(numbered(10), (2, 1)))
