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


def on_the_busy_season(sklearn_boosting):
    """Call it on the last four features, of which 20% is less than one."""
    X, tip, comes_back, _ = busy_season(100)
    return sklearn_boosting(X[:, 3:], comes_back, tip, 70, 3)


@test_case(name="three rounds on four features of the busy season")
def three_rounds(sklearn_boosting):
    result = call.probe(on_the_busy_season, sklearn_boosting)
    result.equals((0.7120536, 1.9716086), "auc", "rmse")
    require_default_size(call, sklearn_boosting, 10)


def on_random_customers(sklearn_boosting, d, n_estimators, seed):
    """Call it on 47 training rows and 73 test rows, with d features."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(120, d))
    # In training, columns come in equal pairs, between which random_state decides.
    X[:47, d // 2 :] = X[:47, : d // 2]
    signal = X.sum(axis=1) + rng.normal(size=120)
    # Test rows behave the other way round, and a few huge tips deserve leaves of their own.
    comes_back, tip = (signal > 0) == (np.arange(120) < 47), signal + 9
    tip[X[:47, : d // 2].argmax(axis=0)[:3]] += 40
    return sklearn_boosting(X, comes_back.astype(int), tip, 47, n_estimators)


# Each call fits two ensembles, so there are few. The ordinary one tells every setting apart.
inputs = Inputs(call, reference.sklearn_boosting, probe=on_random_customers, parts=("auc", "rmse"))


@inputs.ordinary("many features, among which random_state breaks ties")
def tied_features(rng):
    # Of 14 features, 20% is two: not one, nor the three that "sqrt" or rounding up would give.
    yield 14, 3, 0


@inputs.secret("other customers and features")
def more(rng):
    yield 40, 1, int(rng.integers(2**32))
