import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

import reference
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop import small
from coffeeshop.stand_ins import Leans, Says, fitted, numbered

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


def unseen_by(samples):
    return (samples[:, :, np.newaxis] != np.arange(samples.shape[1])).all(axis=1)


def bootstraps(rng, m, n):
    """Each member misses a row, and each row is missed by a member."""
    while True:
        samples = rng.integers(n, size=(m, n))
        unseen = unseen_by(samples)
        if unseen.any(axis=0).all() and unseen.any(axis=1).all():
            return samples


def bag(answers, samples, y, task):
    ensemble = list(map(member, np.array(answers).tolist(), samples))
    return ensemble, numbered(len(y)), np.array(y), task


def tips(rng, m, n, step=1.0):
    y = rng.permutation(2 * n)[:n] + 1.0
    answers = np.round(y + small.numbers(rng, (m, n), step=step), 9)
    return bag(answers, bootstraps(rng, m, n), y, "regression")


def votes(rng, m, n, labels):
    """No vote is tied, and the bag is neither always right nor always wrong."""
    y = np.array(labels)[small.labels(rng, n, len(labels))]
    samples = bootstraps(rng, m, n)
    unseen = unseen_by(samples)[:, :, np.newaxis]
    while True:
        answers = np.where(rng.random((m, n)) < 0.3, y, rng.choice(labels, (m, n)))
        counts = np.sort(((answers[:, :, np.newaxis] == labels) & unseen).sum(axis=0))
        if (counts[:, -1] > counts[:, -2]).all():
            args = bag(answers, samples, y, "classification")
            if 0 < reference.oob_score(*args) < 1:
                return args


inputs = Inputs(call, reference.oob_score)
# Each row is out of bag for two of these three members.
ONE_ROW_EACH = [[0, 0, 0], [1, 1, 1], [2, 2, 2]]


@inputs.ordinary("a few members, for both tasks")
def few_members(rng):
    yield bag([[2.0, 5.0], [3.0, 7.0]], [[0, 0], [1, 1]], [2.0, 6.0], "regression")
    for m, n, labels in [(3, 4, [0, 1]), (4, 3, [1, 4, 7]), (7, 6, [0, 1, 2])]:
        yield votes(rng, m, n, labels)
        yield tips(rng, m, n, step=1.0 if m < 5 else 0.1)
    # Three members judge each row. A mean of the labels or a median of the tips would differ.
    samples = [[0, 0]] * 3 + [[1, 1]] * 3
    yield bag([[0, 2], [0, 2], [0, 9], [1, 0], [1, 0], [7, 0]], samples, [1, 2], "classification")
    answers = [[0.5, 2.0], [0.5, 2.0], [0.5, 9.0], [1.0, 0.5], [1.0, 0.5], [7.0, 0.5]]
    yield bag(answers, samples, [1.0, 2.0], "regression")
    # The winner has only half of the votes, and is not their median.
    answers = [[0, 1], [0, 4], [0, 7], [0, 7], *[[1, 0]] * 4]
    yield bag(answers, [[0, 0]] * 4 + [[1, 1]] * 4, [1, 7], "classification")
    # A soft vote would follow the one member that is sure.
    unsure = [([0, 1], 0.1), ([0, 1], 0.1), ([1, 0], 1.0)] * 2
    models = [Leans(said, np.arange(2), sure) for said, sure in unsure]
    ensemble = list(zip(models, np.array(samples), strict=True))
    yield ensemble, numbered(2), np.array([0, 1]), "classification"
    X, y = np.array([[1.0], [2.0], [4.0], [7.0]]), np.array([1.0, 2.0, 5.0, 6.0])
    samples = np.array([[0, 0, 2, 2], [1, 3, 3, 1]])
    trees = [Built(fitted, DecisionTreeRegressor(), X[rows], y[rows]) for rows in samples]
    yield list(zip(trees, samples, strict=True)), X, y, "regression"


@inputs.edge("rows that are in every bag")
def in_every_bag(rng):
    samples = [[0, 0, 1], [0, 2, 2]]
    yield bag([[1, 0, 1], [1, 1, 0]], samples, [1, 0, 1], "classification")
    yield bag([[0, 0, 1], [0, 1, 0]], samples, [0, 0, 1], "classification")
    yield bag([[9.0, 2.0, 4.0], [9.0, 3.0, 6.0]], samples, [9.0, 2.0, 6.0], "regression")
    yield bag([[1.0, 5.0, 4.0]], [[1, 1, 1]], [2.0, 5.0, 6.0], "regression")


@inputs.edge("a member that saw every row")
def saw_everything(rng):
    samples = [[0, 0], [1, 0], [1, 1]]
    yield bag([[0, 0], [0, 1], [0, 1]], samples, [0, 1], "classification")
    yield bag([[2.0, 5.0], [2.0, 6.0], [3.0, 6.0]], samples, [2.0, 6.0], "regression")


@inputs.edge("tied votes")
def tied(rng):
    yield bag([[0, 1, 1], [1, 0, 1], [0, 0, 1]], ONE_ROW_EACH, [0, 0, 1], "classification")
    yield bag([[0, 0, 1], [0, 0, 1], [1, 1, 1]], ONE_ROW_EACH, [0, 0, 1], "classification")
    yield bag([[3, 8, 9], [8, 3, 9], [3, 3, 9]], ONE_ROW_EACH, [3, 3, 8], "classification")


@inputs.edge("negative and large labels, and predictions of 0 and −1")
def any_values(rng):
    yield bag([[1, -1, 1], [-1, 1, 1], [-1, -1, 0]], ONE_ROW_EACH, [-1, 1, 1], "classification")
    yield bag([[-1, -1], [-1, -1]], [[0, 0], [1, 1]], [-1, 1], "classification")
    yield bag([[200_000] * 2] * 2, [[0, 0], [1, 1]], [200_000, 200_001], "classification")
    answers = [[1.0, 0.0, -1.0], [0.0, 2.0, 3.0], [0.0, 3.0, 4.0]]
    yield bag(answers, ONE_ROW_EACH, [1.0, 2.0, 4.0], "regression")


@inputs.edge("integer tips, and identical customers")
def integers(rng):
    yield bag([[1, 2, 4], [2, 2, 5], [1, 3, 4]], ONE_ROW_EACH, [1, 2, 6], "regression")
    yield bag([[2.0, 5.5], [2.5, 7.0]], [[0, 0], [1, 1]], [2, 6], "regression")
    ensemble = [member([2.0], [0, 0]), member([5.0], [1, 1])]
    yield ensemble, np.zeros((2, 1)), np.array([2.0, 6.0]), "regression"


@inputs.secret("more members and rows")
def more(rng):
    yield tips(rng, 101, 6, step=0.001)
    yield votes(rng, 8, 9, [0, 1, 2])
