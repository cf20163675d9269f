import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_boosting"
points = 10
call = Caller(name)


@test_case(name="a loyalty card that tells all", points=1.5)
def one_question(sklearn_boosting):
    # The mean misses every tip by 2, and each round at the default rate removes a tenth of that.
    card = np.array([0, 1] * 6)
    result = call(sklearn_boosting, card.reshape(-1, 1), card, 2.0 + 4 * card, 10, 2)
    result.equals((1.0, 2 * 0.9**2), "auc", "rmse")


@test_case(name="three rounds on the busy season", points=1.5)
def three_rounds(sklearn_boosting):
    X, tip, comes_back, _ = busy_season(100)
    call(sklearn_boosting, X, comes_back, tip, 70, 3).equals((0.7477679, 1.9369182), "auc", "rmse")


def agrees(sklearn_boosting, *args):
    call.agrees(sklearn_boosting, reference.sklearn_boosting, *args, parts=("auc", "rmse"))


@test_case(name="the default number of rounds, and more features", hidden=True, points=2.5)
def default_rounds(sklearn_boosting):
    X, tip, comes_back, _ = busy_season(160, seed=int(call.rng().integers(2**32)))
    # Of 14 features, 20% is two: not one, nor the three that "sqrt" or rounding up would give.
    X = np.hstack([X, X + call.rng("copies").normal(size=X.shape) * X.std(axis=0)])
    agrees(sklearn_boosting, X, comes_back, tip, 97)


@test_case(name="misleading training rows, and extreme targets", hidden=True, points=2)
def misleading(sklearn_boosting):
    X, comes_back = np.r_[0:10, 0:10].reshape(-1, 1), np.repeat([0, 1, 1, 0], 5)
    tip = np.linspace(1, 3, 20)
    tip[[0, 9]] = 50, -40  # The best stump gives one of these a leaf of its own.
    agrees(sklearn_boosting, X, comes_back, tip, 10, 1)


@test_case(name="many features, among which random_state breaks ties", hidden=True, points=2.5)
def tied_features(sklearn_boosting):
    rng = call.rng()
    X = rng.normal(size=(120, 20))
    X[:50] = X[:50, :1]  # The columns differ only on the test rows.
    signal = X.mean(axis=1) + rng.normal(0, 0.5, 120)
    agrees(sklearn_boosting, X, (signal > 0).astype(int), signal, 50, 3)
