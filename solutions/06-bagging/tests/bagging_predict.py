import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeClassifier

import reference
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop import small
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


def bag(rng, answers, task):
    """Members that say these answers, of rows that come in another order."""
    X = rng.permutation(numbered(len(answers[0])))
    return [(Says(said), rng.integers(3, size=3)) for said in np.array(answers).tolist()], X, task


def untied(rng, labels, voters, n):
    """Votes in which one label has more than half."""
    votes = rng.choice(labels, (voters, n))
    votes[: voters // 2 + 1] = votes[0]
    return rng.permuted(votes, axis=0)


inputs = Inputs(call, reference.bagging_predict)


@inputs.ordinary("a few members, for both tasks")
def few_members(rng):
    yield bag(rng, [[1.0, 4.0, 2.5], [2.0, 6.0, 3.0]], "regression")
    yield bag(rng, [[0, 1], [1, 1], [0, 0]], "classification")
    yield bag(rng, [[1, 7], [4, 1], [4, 7]], "classification")
    yield bag(rng, [[2, 5], [0, 1], [2, 3], [1, 1], [3, 4]], "classification")
    for m, n, step in [(3, 2, 0.5), (3, 3, 0.5), (3, 4, 0.1), (4, 2, 0.1), (7, 3, 0.01)]:
        yield bag(rng, small.numbers(rng, (m, n), -2, 9, step), "regression")
        yield bag(rng, untied(rng, [0, 1] if m == n else [1, 4, 7], m, n), "classification")
    # A soft vote would follow the one member that is sure.
    unsure = [([0, 1], 0.1), ([0, 1], 0.1), ([1, 0], 1.0)]
    ensemble = [(Leans(said, np.arange(2), sure), np.arange(2)) for said, sure in unsure]
    yield ensemble, numbered(2), "classification"
    X, y = numbered(3), np.array([2, 5, 8])
    samples = np.array([[0, 0, 1], [1, 2, 2], [0, 2, 2]])
    trees = [Built(fitted, DecisionTreeClassifier(random_state=0), X[i], y[i]) for i in samples]
    yield list(zip(trees, samples, strict=True)), X[[2, 0]], "classification"


@inputs.edge("tied votes")
def tied(rng):
    yield bag(rng, [[1, 0], [0, 1]], "classification")
    yield bag(rng, [[0, 2], [1, 3]], "classification")
    yield bag(rng, [[8, 10], [3, 9], [9, 11]], "classification")


@inputs.edge("negative and large labels")
def any_labels(rng):
    yield bag(rng, [[-1, 1], [-1, -1], [1, 1]], "classification")
    yield bag(rng, 200_000 + np.array([[0, 1], [1, 2], [1, 2]]), "classification")


@inputs.edge("regression on integers that look like labels")
def integers(rng):
    yield bag(rng, [[0, 1], [1, 1], [0, 0]], "regression")
    yield bag(rng, [[2.0, 5.0], [3.0, 5.0], [3.0, 1.0]], "regression")
    ensemble, X, task = bag(rng, [[0.5, 1.5], [2.0, 3.0], [2.0, 0.25]], "regression")
    yield ensemble, X.astype(int), task


@inputs.edge("a single member, and a single row")
def single(rng):
    yield bag(rng, [[1.5, 4.0]], "regression")
    yield bag(rng, [[3, 1]], "classification")
    yield bag(rng, [[1.5], [4.0], [0.5]], "regression")
    yield bag(rng, [[4], [9], [9]], "classification")


@inputs.secret("more members and rows")
def more(rng):
    yield bag(rng, rng.normal(2, 3, (105, 2)), "regression")
    yield bag(rng, rng.normal(2, 3, (3, 105)), "regression")
    yield bag(rng, untied(rng, range(12), 9, 12), "classification")
