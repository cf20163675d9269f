import numpy as np

from brewgrade.checks import Input
from brewgrade.quiz import Ask


def three_customers(rng):
    X = np.column_stack([np.ones(3), np.sort(rng.choice(5, 3, replace=False)) + 1])
    return X, rng.integers(1, 10, 3) * 1.0, rng.integers(1, [4, 3]) * 1.0


def small_misses(X, y, b):
    return set(abs(y - X @ b)) <= {1, 2, 3, 4, 5}


def customers(X, y):
    return {"Customer": "ABC", "Order": X[:, 1], "Tip": y}


QUESTIONS = [
    Ask(
        "loss_fn",
        "The owner guesses that tip = {b[0]} + {b[1]} · order. What is the SSE of her guess?",
        inputs=three_customers,
        keep=small_misses,
        table=customers,
        decimals=0,
    ),
    Ask(
        "sse_gradient",
        """The model is tip = b₀ + b₁ · order. At b = ({b}), what is the entry for b₁ in the
        gradient of the SSE?""",
        inputs=three_customers,
        keep=small_misses,
        table=customers,
        answer=lambda result: result[1],
        decimals=0,
    ),
    Ask(
        "gradient_descent",
        """The model is tip = b₀ + b₁ · order. Start at b = ({b}), and take one step of gradient
        descent on the SSE, with a learning rate of {learning_rate}. What is b₁ now?""",
        inputs=lambda rng: (*three_customers(rng), 0.01, 1),
        keep=small_misses,
        table=customers,
        answer=lambda result: result[0][1],
    ),
    Ask(
        "numerical_gradient",
        """Let f(b) = {a}b³ − {c}b. Estimate its slope at b = {at} by a central difference,
        with h = {h}.""",
        inputs=lambda rng: Input(
            a=rng.integers(2, 5), c=rng.integers(2, 30), at=rng.choice([-3, -1, 1, 3]), h=2
        ),
        answer=lambda numerical_gradient, a, c, at, h: numerical_gradient(
            lambda b: a * b[0] ** 3 - c * b[0], np.array([float(at)]), h
        )[0],
        decimals=0,
    ),
]
