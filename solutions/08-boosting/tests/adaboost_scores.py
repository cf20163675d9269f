import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeClassifier

import reference
from brewgrade.checks import Built, Caller, Inputs
from coffeeshop import small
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


def ensemble(rng, alphas, n, d=1):
    """Stumps that each say both labels."""
    X = small.features(rng, n, d)
    columns = rng.integers(d, size=len(alphas)).tolist()
    thresholds = [float(rng.choice(np.sort(X[:, column])[:-1])) for column in columns]
    sides = rng.integers(2, size=len(alphas)).tolist()
    cuts = zip(columns, thresholds, sides, strict=True)
    stumps = [Cut(column, threshold, low, 1 - low) for column, threshold, low in cuts]
    return list(zip(stumps, alphas, strict=True)), X


def alphas(rng, count, step=0.5):
    return rng.permutation(np.arange(1, 3 / step) * step)[:count].round(9).tolist()


inputs = Inputs(call, reference.adaboost_scores)


@inputs.ordinary("a few stumps")
def few_stumps(rng):
    yield [(Cut(0, 1), 1.5), (Cut(0, 2), 0.5)], np.array([[1.0], [2.0], [3.0]])
    # The stumps agree on nobody, so no score reaches 1 or −1.
    yield [(Cut(0, 1), 3.0), (Cut(0, 1, 1, 0), 1.0)], np.array([[1.0], [2.0]])
    yield [(Cut(0, 1), 0.1), (Cut(0, 2), 0.3)], np.array([[3.0], [2.0], [1.0]])
    for count, n, d in [(2, 3, 2), (3, 2, 1), (3, 3, 2), (5, 4, 3)]:
        yield ensemble(rng, alphas(rng, count), n, d)
        yield ensemble(rng, alphas(rng, count, step=0.01), n, d)
    # These trees are not sure of their answers, so a vote of probabilities would differ.
    X, stump = np.array([[1.0], [1.0], [1.0], [2.0], [2.0], [2.0]]), DecisionTreeClassifier()
    trees = [Built(fitted, stump, X, y) for y in ([0, 0, 1, 1, 1, 0], [1, 1, 0, 1, 1, 1])]
    yield list(zip(trees, [1.5, 0.5], strict=True)), X[2:4]


@inputs.edge("a single model, a single customer, and whole numbers")
def single(rng):
    yield ensemble(rng, [0.3], 3)
    yield [(Cut(0, 0), 0.7), (Cut(1, 0), 0.2)], np.array([[1.0, -1.0]])
    yield [(Cut(0, 1), 2), (Cut(0, 2), 1)], np.array([[1], [2], [3]])


@inputs.edge("very small and very large alphas")
def scales(rng):
    for pair in [(0.02, 0.05), (2e5, 5e5), (1.0, 2e-5)]:
        yield list(zip([Cut(0, 0), Cut(1, 0)], pair, strict=True)), np.eye(2)


@inputs.edge("models that give every customer the same label")
def constant_models(rng):
    never, always, X = Cut(0, 9), Cut(0, -9), np.array([[1.0], [2.0]])
    for members in ([(never, 0.3)], [(always, 2.0)], [(never, 1.0), (always, 0.6)]):
        yield members, X


@inputs.edge("equal alphas, a tied vote, and a model that is listed twice")
def tie(rng):
    members, X = [(Cut(0, 0), 0.8), (Cut(1, 0), 0.8)], np.array([[1.0, 0.0], [1.0, 1.0]])
    yield members, X
    yield [*members, members[0]], X


@inputs.secret("more stumps and customers")
def more(rng):
    yield ensemble(rng, rng.uniform(0.1, 2, 101).tolist(), 101, 4)
