import numpy as np
from otter.test_files import test_case
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier

import reference
from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_grid_search"
points = 10
call = Caller(name)


def tune(sklearn_grid_search, model, *args):
    before = dict(vars(model))
    result = sklearn_grid_search(model, *args)
    return result, vars(model) == before


def finds(sklearn_grid_search, wanted, model, grid, scoring, *data):
    shown = f"sklearn_grid_search({type(model).__name__}(…), {grid}, {scoring!r}, …)"
    outcome = call.probe(tune, sklearn_grid_search, model, grid, scoring, *data, shown=shown)
    result, untouched = outcome.parts("result", "model")
    outcome.named("", result.data).equals(wanted, "best_params", "best_score", "predictions")
    untouched.require(untouched.number(), "was fitted or changed. Leave it as it was.")


@test_case(name="which constant tip is the better guess?", points=1.5)
def constant(sklearn_grid_search):
    # Guessing 4 has an MSE of 2.5, 0 and 6.5 on the three folds. Guessing 2 has 0.5, 4 and 20.5.
    X, tips = np.zeros((6, 1)), np.array([2.0, 3.0, 4.0, 4.0, 6.0, 7.0])
    model, grid = DummyRegressor(strategy="constant"), {"constant": [2, 4]}
    wanted = ({"constant": 4}, -3.0, [4.0, 4.0])
    finds(sklearn_grid_search, wanted, model, grid, "neg_mean_squared_error", X, tips, X[:2])


@test_case(name="early and late customers come back, which takes two questions", points=1.5)
def two_questions(sklearn_grid_search):
    hours, comes_back = np.array([[8.0], [13.0], [18.0]] * 3), np.array([1, 0, 1] * 3)
    # Depths 2 and 3 tie, and scikit-learn takes the earlier.
    model, grid = DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2, 3]}
    wanted, new = ({"max_depth": 2}, 1.0, [0, 1]), np.array([[12.0], [19.0]])
    finds(sklearn_grid_search, wanted, model, grid, "accuracy", hours, comes_back, new)


def agrees(sklearn_grid_search, *args):
    finds(sklearn_grid_search, call.expected(reference.sklearn_grid_search, *args), *args)


def season():
    return busy_season(130, seed=int(call.rng().integers(2**32)))


@test_case(name="a tree, with uneven classes and another scoring", hidden=True, points=3.5)
def tree(sklearn_grid_search):
    X, tip, *_ = season()
    generous = np.where(tip > np.quantile(tip, 0.7), 5, -1)
    model = DecisionTreeClassifier(criterion="entropy", random_state=3)
    grid = {"min_samples_leaf": [0.04], "max_depth": [1, None], "max_features": ["sqrt"]}
    agrees(sklearn_grid_search, model, grid, "balanced_accuracy", X[:100], generous[:100], X[100:])


@test_case(name="a forest, scored by its squared error", hidden=True, points=3.5)
def forest(sklearn_grid_search):
    X, tip, *_ = season()
    model = RandomForestRegressor(n_estimators=1, random_state=5)
    grid = {"max_depth": [4], "min_samples_leaf": [0.3, 0.05], "max_features": [0.8]}
    agrees(sklearn_grid_search, model, grid, "neg_mean_squared_error", X[:100], tip[:100], X[100:])
