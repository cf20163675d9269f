import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


def model_and_units(rng):
    """The spreads divide one another, so that no step needs more than two decimals."""
    b = rng.choice([-3.0, -2, -1, 1, 2, 3], 2)
    x_mean, x_std = rng.integers(10, 21, 1), rng.choice([2, 4, 10], 1)
    return b, x_mean, x_std, rng.integers(5, 10), 5


QUESTIONS = [
    Ask(
        "standardize",
        """Four customers' orders came to {orders} dollars. Standardize this column.
        What is the first order in standard units?""",
        inputs=lambda rng: Input(orders=rng.choice(np.arange(2.0, 21), 4, replace=False)),
        keep=lambda orders: orders.mean() % 1 == 0 and 1 < abs(orders[0] - orders.mean()) < 8,
        answer=lambda standardize, orders: standardize(orders[:, None])[0][0, 0],
    ),
    Ask(
        "normal_equations",
        """Fit tip = b₀ + b₁ · order to these three customers, by the normal equations.
        What is the slope b₁?""",
        inputs=lambda rng: (
            np.column_stack([np.ones(3), np.sort(rng.choice(6, 3, replace=False)) + 1]),
            rng.choice(8, 3, replace=False) + 1.0,
        ),
        table=lambda X, y: {"Customer": "ABC", "Order": X[:, 1], "Tip": y},
        answer=lambda result: result[1],
    ),
    Ask(
        "to_raw_units",
        """In standard units, a model of the tip has intercept {b[0]} and slope {b[1]} on the
        order. Orders have mean {x_mean} and standard deviation {x_std}. Tips have mean {y_mean}
        and standard deviation {y_std}. What is the model's intercept in raw units?""",
        inputs=model_and_units,
        answer=lambda result: result[0],
    ),
    Ask(
        "to_standard_units",
        """In raw units, a model of the tip has intercept {b[0]} and slope {b[1]} on the
        order. Orders have mean {x_mean} and standard deviation {x_std}. Tips have mean {y_mean}
        and standard deviation {y_std}. What is the model's intercept in standard units?""",
        inputs=model_and_units,
        answer=lambda result: result[0],
        decimals=1,
    ),
]
