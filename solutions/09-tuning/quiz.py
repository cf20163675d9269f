import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


class AnyModel:
    def __init__(self, *args, **params):
        pass

    def fit(self, X, y):
        return self


def grid_and_combination(rng):
    depths = sorted(rng.choice(np.arange(2, 10), 5, replace=False).tolist())
    leaves = sorted(rng.choice([1, 5, 10, 20, 30, 50], 4, replace=False).tolist())
    return Input(depths=depths, leaves=leaves, depth=rng.choice(depths), leaf=rng.choice(leaves))


def place_in_grid(parameter_grid, depths, leaves, depth, leaf):
    combinations = parameter_grid({"min_samples_leaf": leaves, "max_depth": depths})
    return 1 + combinations.index({"max_depth": depth, "min_samples_leaf": leaf})


def best_depth(grid_search, depths, errors):
    scores = dict(zip(depths, -errors.mean(axis=0).round(9), strict=True))
    X, y, grid = np.zeros((2, 1)), np.zeros(2), {"max_depth": depths}
    _, best, _ = grid_search(AnyModel, X, y, grid, lambda params: scores[params["max_depth"]])
    return best["max_depth"]


def candidate(rng):
    """Its z is in the table."""
    best, std = rng.integers(60, 86), rng.choice([2, 3, 4, 5, 6])
    return np.array([best + std * rng.choice([-1, -0.5, 0.5, 1])]), np.array([std * 1.0]), best


QUESTIONS = [
    Ask(
        "parameter_grid",
        """A grid gives `min_samples_leaf` the values {leaves}, and `max_depth` the values
        {depths}. In the list that `parameter_grid` makes, where does `max_depth` = {depth} with
        `min_samples_leaf` = {leaf} come? Count from 1.""",
        inputs=grid_and_combination,
        answer=place_in_grid,
        decimals=0,
    ),
    Ask(
        "grid_search",
        """A grid search tries these depths from left to right. A depth's score is minus its mean
        RMSE over two folds. Which depth does the search refit?""",
        inputs=lambda rng: Input(
            depths=sorted(rng.choice(np.arange(1, 16), 5, replace=False).tolist()),
            errors=rng.integers(9, 17, (2, 5)) / 10,
        ),
        table=lambda depths, errors: {
            "`max_depth`": depths,
            "RMSE on the first fold": errors[0],
            "RMSE on the second fold": errors[1],
        },
        answer=best_depth,
        decimals=0,
    ),
    Ask(
        "expected_improvement",
        """The best score so far is {best}. We believe that a candidate's score is normal, with
        mean {mean} and standard deviation {std}. What is its expected improvement?""",
        inputs=candidate,
        table=lambda: {
            "z": [-1, -0.5, 0.5, 1],
            "Φ(z)": [0.159, 0.309, 0.691, 0.841],
            "φ(z)": [0.242, 0.352, 0.352, 0.242],
        },
        answer=lambda result: result[0],
    ),
]
