import numpy as np
from otter.test_files import test_case
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.tree import DecisionTreeRegressor

import reference
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "sklearn_grid_search"
points = 10
call = Caller(name)


def with_the_model(result, model, *others):
    return result, repr(vars(model))


def judge(outcome, expected, model, *others):
    result, after = outcome.parts("result", "model")
    outcome.named("", result.data).equals(expected[0], "best_params", "best_score", "predictions")
    after.require(after.data == repr(vars(model)), "was fitted or changed. Leave it as it was.")


@test_case(name="which constant tip is the better guess?")
def constant(sklearn_grid_search):
    # Guessing 4 has an MSE of 2.5, 0 and 6.5 on the three folds. Guessing 2 has 0.5, 4 and 20.5.
    X, tips = np.zeros((6, 1)), np.array([2.0, 3.0, 4.0, 4.0, 6.0, 7.0])
    model, grid = DummyRegressor(strategy="constant"), {"constant": [2, 4]}
    arguments = model, grid, "neg_mean_squared_error", X, tips, X[:2]
    outcome = call.look(with_the_model, sklearn_grid_search, *arguments)
    judge(outcome, [({"constant": 4}, -3.0, [4.0, 4.0])], model)


# A search takes a few milliseconds for each combination, so there are few of both.
inputs = Inputs(call, reference.sklearn_grid_search, judge=judge, look=with_the_model)


@inputs.ordinary("two ways to guess a label, with another scoring")
def guesses(rng):
    # The classes come in runs, so folds that are not stratified would miss some.
    # The folds differ in size, so their mean score is not the score on all the rows.
    X, comes_back = np.zeros((10, 1)), np.repeat([5, -1], [7, 3])
    model, grid = DummyClassifier(constant=-1), {"strategy": ["constant", "most_frequent"]}
    yield model, grid, "neg_mean_absolute_error", X, comes_back, X[:2]


@inputs.secret("more rows, and more settings")
def more_rows(rng):
    X, tips = rng.normal(size=(70, 4)), rng.normal(size=60)
    tree = DecisionTreeRegressor(random_state=3)
    grid = {"min_samples_leaf": [0.1], "max_depth": [None], "max_features": ["sqrt"]}
    yield tree, grid, "neg_mean_squared_error", X[:60], tips, X[60:]
