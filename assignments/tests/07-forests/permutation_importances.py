from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Built, Caller, Input, Inputs
from coffeeshop import chance
from coffeeshop.stand_ins import Linear, Score, fitted

OK_FORMAT = False
name = "permutation_importances"
points = 10
call = Caller(name, forbidden=["sklearn.inspection"])


def one_if_perfect_else_a_quarter(y, y_pred):
    return 1.0 if np.array_equal(y, y_pred) else 0.25


def a_quarter_if_perfect_else_one(y, y_pred):
    return 0.25 if np.array_equal(y, y_pred) else 1.0


MANY = 16


@test_case(name="a model that uses only the first feature")
def first_feature(permutation_importances):
    X, rng = np.arange(3.0 * MANY).reshape(MANY, 3), np.random.default_rng(0)
    model, score = Linear([1, 0, 0]), one_if_perfect_else_a_quarter
    call(permutation_importances, model, X, X[:, 0].copy(), score, 4, rng).equals([0.75, 0.0, 0.0])


@test_case(name="a score that shuffling improves")
def improves(permutation_importances):
    X, rng = np.arange(3.0 * MANY).reshape(MANY, 3), np.random.default_rng(0)
    model, score = Linear([0, 1, 0]), a_quarter_if_perfect_else_one
    call(permutation_importances, model, X, X[:, 1].copy(), score, 2, rng).equals([0.0, -0.75, 0.0])


def orders_scored(permutation_importances, n, n_repeats, d=1, seed=0):
    """What was scored, other than the intact X, whose d columns are each 0, 1, \u2026 n \u2212 1."""
    X, model = np.tile(np.arange(float(n))[:, np.newaxis], d), Linear(100 ** np.arange(d))
    y, score = model.predict(X), Score()
    permutation_importances(model, X, y.copy(), score, n_repeats, np.random.default_rng(seed))
    orders = np.array(score.notes)[:, n + 1 :]
    return orders[(orders != y).any(axis=1)]


def orders_by_seed(permutation_importances, n, n_repeats, d):
    return [orders_scored(permutation_importances, n, n_repeats, d, seed) for seed in chance.SEEDS]


def is_fresh(result, _, n, n_repeats, d):
    orders, shuffles = result.items(len(chance.SEEDS))[0].array(None, n), n_repeats * d
    detail = f"expected: {shuffles}\nactual:   {len(orders)}"
    result.require(len(orders) == shuffles, "comes from the wrong number of shuffles.", detail)
    different = {order.tobytes() for order in orders}
    result.require(len(different) == shuffles, "comes from one shuffle, used more than once.")
    chance.require_each_seeded(result)


@test_case(name="every repeat is a fresh shuffle, from the generator")
def fresh(permutation_importances):
    is_fresh(call.probe(orders_by_seed, permutation_importances, MANY, 2, 1), None, MANY, 2, 1)


# The cases above are reported together, so that a check reads as one message.
cases = [first_feature, improves, fresh]
del first_feature, improves, fresh

# How each common mistake fails the cases above.
hints = [
    [
        "By the time you reach a feature, those before it are still in disorder, and it gets the blame for them. Every shuffle must start from the intact X.",
        {
            "a model that uses only the first feature": "v4c507",
            "a score that shuffling improves": "v0f46c"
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
            "every repeat is a fresh shuffle, from the generator": "v353b3"
        }
    ],
    [
        "Your shuffles cannot be repeated. Functions such as `np.random.permutation` take no notice of the `rng` that you were given.",
        {
            "every repeat is a fresh shuffle, from the generator": "v74dbf"
        }
    ],
    [
        "A shuffle can improve the score, and the result should show it.",
        {
            "a score that shuffling improves": "vc6df1"
        }
    ],
    [
        "A single shuffle may be lucky. Where does `n_repeats` come in?",
        {
            "every repeat is a fresh shuffle, from the generator": "v38fca"
        }
    ],
    [
        "Accuracy does not mind, but R\xb2 does. The true values come first.",
        {
            "every repeat is a fresh shuffle, from the generator": "v38fca"
        }
    ],
    [
        "Your first importance is right. Where is your list of scores emptied?",
        {
            "a model that uses only the first feature": "vf02b7",
            "a score that shuffling improves": "v0e0a6"
        }
    ],
    [
        "One of your shuffles comes out the same whatever the seed. Every repeat of every feature needs its own draw from `rng`, and reversing a column is no draw.",
        {
            "every repeat is a fresh shuffle, from the generator": "va8eda"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
