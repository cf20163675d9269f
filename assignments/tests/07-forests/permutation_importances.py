from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "permutation_importances"
points = 10
call = Caller(name, forbidden=["sklearn.inspection"])


class Linear:
    """A fitted model that predicts X @ weights."""

    def __init__(self, weights):
        self.weights = np.array(weights)
        self.__name__ = f"Linear({self.weights.tolist()})"

    def predict(self, X):
        return np.asarray(X) @ self.weights


def one_if_perfect_else_a_quarter(y, y_pred):
    return 1.0 if np.array_equal(y, y_pred) else 0.25


def a_quarter_if_perfect_else_one(y, y_pred):
    return 0.25 if np.array_equal(y, y_pred) else 1.0


def recorded(permutation_importances, X, y, weights, n_repeats, seed):
    """Call it with a score that notes what it is given, and what it answers."""
    notes = []

    def score(y, y_pred):
        value = -float(np.abs(np.subtract(y, y_pred)).mean() / np.abs(weights).max()) / 7
        notes.append(np.r_[value, y, y_pred])
        return value

    rng = np.random.default_rng(seed)
    return permutation_importances(Linear(weights), X, y, score, n_repeats, rng), np.array(notes)


def scored(permutation_importances, X, y, n_repeats, seed):
    """The result, each score that was asked for, and the table that its predictions came from."""
    (n, d), base = X.shape, int(X.max()) + 1
    weights = base ** np.arange(d)  # So the digits of a prediction spell out its row.
    text = f"permutation_importances(model, X, y, score, {n_repeats}, rng), with {n} rows in X"
    both = call.probe(recorded, permutation_importances, X, y, weights, n_repeats, seed, shown=text)
    result, notes = both.parts("importances", "notes")
    result, score = both.named("", result.data), both.named("score", None)
    result.array(d)
    notes = both.named("what score was given", notes.data).array(None, 1 + 2 * n)
    score.require((notes[:, 1 : n + 1] == y).all(), "was not given y, as it is, first.")
    return result, notes[:, 0], notes[:, n + 1 :, np.newaxis] // weights % base


def shuffles(permutation_importances, X, y, n_repeats, seed):
    """The result, the scores, and which column was changed for each score."""
    result, scores, tables = scored(permutation_importances, X, y, n_repeats, seed)
    changed = (tables != X).any(axis=1)
    result.require(
        changed.sum(axis=1).max(initial=0) <= 1, "comes from shuffling several columns at once."
    )
    same_values = (np.sort(tables, axis=1) == np.sort(X, axis=0)).all()
    result.require(same_values, "comes from changing a column's values, not only their order.")
    detail = f"expected: {n_repeats} for each feature\nactual:   {changed.sum(axis=0).tolist()}"
    enough = (changed.sum(axis=0) == n_repeats).all()
    result.require(enough, "comes from the wrong number of shuffles.", detail)
    for column in changed.T:
        orders = {table.tobytes() for table in tables[column]}
        result.require(len(orders) > n_repeats / 2, "comes from one shuffle, used again and again.")
    return result, scores, changed


def seeded(permutation_importances, X, y, n_repeats, seed):
    (result, first, _), (_, again, _), (_, other, _) = (
        shuffles(permutation_importances, X, y, n_repeats, each) for each in (seed, seed, seed + 1)
    )
    result.require(np.array_equal(first, again), "differs between generators with the same seed.")
    result.require(not np.array_equal(first, other), "is the same for different generators.")


@test_case(name="a model that uses only the first feature")
def first_feature(permutation_importances):
    X, rng = np.arange(48.0).reshape(16, 3), np.random.default_rng(0)
    model, score = Linear([1, 0, 0]), one_if_perfect_else_a_quarter
    call(permutation_importances, model, X, X[:, 0].copy(), score, 4, rng).equals([0.75, 0.0, 0.0])


@test_case(name="a score that shuffling improves")
def improves(permutation_importances):
    X, rng = np.arange(48.0).reshape(16, 3), np.random.default_rng(0)
    model, score = Linear([0, 1, 0]), a_quarter_if_perfect_else_one
    call(permutation_importances, model, X, X[:, 1].copy(), score, 2, rng).equals([0.0, -0.75, 0.0])


@test_case(name="every repeat is a fresh shuffle, from the generator")
def fresh(permutation_importances):
    X = np.arange(40.0).reshape(20, 2)
    seeded(permutation_importances, X, X @ [1, 40], 5, 0)


# The cases above are reported together, so that a check reads as one message.
cases = [first_feature, improves, fresh]
del first_feature, improves, fresh

# How each common mistake fails the cases above.
hints = [
    [
        "By the time you reach a feature, those before it are still in disorder, and it gets the blame for them. Every shuffle must start from the intact X.",
        {
            "a model that uses only the first feature": "v4c507",
            "a score that shuffling improves": "v0f46c",
            "every repeat is a fresh shuffle, from the generator": "vbbd91"
        }
    ],
    [
        "Neither a second name for X nor a slice of it is a copy, and `rng.shuffle` works in place.",
        {
            "a model that uses only the first feature": "a1ef0f",
            "a score that shuffling improves": "a1ef0f",
            "every repeat is a fresh shuffle, from the generator": "a1ef0f"
        }
    ],
    [
        "Shuffling a useful feature lowers the score, and its importance should then be positive.",
        {
            "a model that uses only the first feature": "vf0946",
            "a score that shuffling improves": "vb818a"
        }
    ],
    [
        "Your importances grow with `n_repeats`. More repeats should only make them steadier.",
        {
            "a model that uses only the first feature": "v8403e",
            "a score that shuffling improves": "v6bf42"
        }
    ],
    [
        "A shuffle can improve the score. That is no sign of an important feature, so keep the minus.",
        {
            "a score that shuffling improves": "vb818a"
        }
    ],
    [
        "Repeating the same shuffle gives the same score. Draw a new order each time.",
        {
            "every repeat is a fresh shuffle, from the generator": "vc9c70"
        }
    ],
    [
        "A shuffled column holds the very same values, in another order. Yours loses some of them.",
        {
            "every repeat is a fresh shuffle, from the generator": "v0d7c6"
        }
    ],
    [
        "Your shuffles cannot be repeated. Functions such as `np.random.permutation` take no notice of the `rng` that you were given.",
        {
            "every repeat is a fresh shuffle, from the generator": "vbb713"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
