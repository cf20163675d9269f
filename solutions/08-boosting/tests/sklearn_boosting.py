import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop.data import busy_season
from coffeeshop.signatures import require_default_size

OK_FORMAT = False
name = "sklearn_boosting"
points = 10
call = Caller(name)


@test_case(name="a loyalty card that tells all")
def one_question(sklearn_boosting):
    # The mean misses every tip by 2, and each round at the default rate removes a tenth of that.
    card = np.array([0, 1] * 6)
    result = call(sklearn_boosting, card.reshape(-1, 1), card, 2.0 + 4 * card, 10, 2)
    result.equals((1.0, 2 * 0.9**2), "auc", "rmse")
    require_default_size(call, sklearn_boosting, 10)


@test_case(name="three rounds on the busy season")
def three_rounds(sklearn_boosting):
    X, tip, comes_back, _ = busy_season(100)
    call(sklearn_boosting, X, comes_back, tip, 70, 3).equals((0.7477679, 1.9369182), "auc", "rmse")


def on_random_customers(sklearn_boosting, d, n_estimators, seed):
    """Call it on 47 training rows and 73 test rows, with d features."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(120, d))
    # In training, columns come in equal pairs, between which random_state decides.
    X[:47, d // 2 :] = X[:47, : d // 2]
    signal = X.sum(axis=1) + rng.normal(size=120)
    return sklearn_boosting(X, (signal > 0).astype(int), signal + 9, 47, n_estimators)


# Each call fits two ensembles, so there are few. The ordinary one tells every setting apart.
inputs = Inputs(call, reference.sklearn_boosting, parts=("auc", "rmse"))


@inputs.ordinary("many features, among which random_state breaks ties", probe=on_random_customers)
def tied_features(rng):
    # Of 14 features, 20% is two: not one, nor the three that "sqrt" or rounding up would give.
    yield 14, 4, 0


@inputs.edge("misleading training rows, and extreme targets")
def misleading(rng):
    X, comes_back = np.r_[0:10, 0:10].reshape(-1, 1), np.repeat([0, 1, 1, 0], 5)
    tip = np.arange(20.0)
    tip[[0, 9]] = 90, -80  # The best stump gives one of these a leaf of its own.
    yield X, comes_back, tip, 10, 1


@inputs.secret("other customers and features", probe=on_random_customers)
def more(rng):
    yield 40, 2, int(rng.integers(2**32))
