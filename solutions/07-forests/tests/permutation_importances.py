import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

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


# A fair shuffle leaves 16 different values in their order once in 2·10^13 times.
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
    """What was scored, other than the intact X, whose d columns are each 0, 1, … n − 1."""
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


def with_notes(importances, model, X, y, score, n_repeats, rng):
    return importances, np.array(score.notes)


def judge(both, _, model, X, y, score, n_repeats, rng):
    """The model's weights are powers of a base, so the digits of a prediction spell out its row."""
    (n, d), (result, notes) = X.shape, both.parts("importances", "notes")
    result = both.named("", result.data)
    importances = result.array(d)
    notes = both.named("what score was given", notes.data).array(None, 1 + 2 * n)
    both.named("score", None).require((notes[:, 1 : n + 1] == y).all(), "was not given y first.")
    scores, tables = notes[:, 0], notes[:, n + 1 :, np.newaxis] // model.weights % base_for(n)
    changed = (tables != X).any(axis=1)
    result.require((changed.sum(axis=1) <= 1).all(), "comes from several columns shuffled at once.")
    same_values = (np.sort(tables, axis=1) == np.sort(X, axis=0)).all()
    result.require(same_values, "comes from changing a column's values, not only their order.")
    # A shuffle of a few rows may change nothing, and then drops the score by 0.
    shuffles = changed.sum(axis=0)
    enough = (shuffles == n_repeats if n >= MANY else shuffles <= n_repeats).all()
    detail = f"expected: {n_repeats} for each feature\nactual:   {shuffles.tolist()}"
    result.require(enough, "comes from the wrong number of shuffles.", detail)
    intact = Score()(y, model.predict(X))
    drops = (intact - scores) @ changed / n_repeats
    if not np.allclose(importances, drops, rtol=1e-6, atol=1e-6):
        # These values depend on the shuffles, so only their ratio can tell mistakes apart.
        ratios = importances / np.where(drops == 0, 1, drops)
        detail = f"The intact X scores {intact:.6g}, and your calls of score gave {scores[:13]}."
        detail += f"\nexpected: {drops}\nactual:   {importances}"
        result.fail("is not the mean drop in the score.", detail, seen=ratios)


def base_for(n):
    return 10 if n <= 10 else 100


def generator(rng):
    return np.random.default_rng(int(rng.integers(1000)))


def problem(rng, X, n_repeats, sign=1):
    """With a sign of −1, the model does worse than chance."""
    model = Linear([base_for(len(X)) ** column for column in range(X.shape[1])])
    return model, X, sign * model.predict(X) + 1.5, Score(), n_repeats, generator(rng)


def columns(rng, n, d):
    return np.column_stack([rng.permutation(n) for _ in range(d)]).astype(float)


def uses_all_orders(result, _, n, n_repeats):
    # Fair shuffles miss one of the six orders with a chance of 6 · (5/6)^160 = 1e-12.
    _, counts = np.unique(result.indices(n, None, n), axis=0, return_counts=True)
    counts = np.append(counts, n_repeats - counts.sum())
    result.require(len(counts) == 6 and counts.min() > 0, "never uses some orders of the column.")
    is_short = counts[-1] > n_repeats / 6 and not chance.is_likely(counts[-1], n_repeats, 1 / 6)
    result.require(not is_short, "comes from too few shuffles, or from many that change nothing.")
    result.require(chance.is_likely(counts, n_repeats, 1 / 6), "favours some orders.")


def moves(permutation_importances, n, n_repeats):
    """How many more values move up the column than down, and the most neighbours left together."""
    orders = orders_scored(permutation_importances, n, n_repeats)
    together = (abs(np.diff(orders)) == 1).sum(axis=1)
    return np.sign(orders - np.arange(n)).sum(), together.max(initial=0)


def is_mixed(result, *_):
    ups, together = (part.number() for part in result.parts("ups minus downs", "neighbours"))
    # For 15,000 values this is 7 standard deviations, which fair shuffles pass once in 10^11.
    result.require(abs(ups) <= 500, "favours some orders of the column.")
    # A fair shuffle leaves two pairs together on average, and over 20 once in 10^14.
    result.require(together <= 20, "comes from a shuffle that leaves many neighbours together.")


def only_the_last_matters(result, _, model, X, *rest):
    result.equals(0.75 * (np.arange(X.shape[1]) == X.shape[1] - 1))


inputs = Inputs(call, judge=judge, look=with_notes)


@inputs.ordinary("a few rows, with every order of a column equally likely")
def few_rows(rng):
    for n, d, n_repeats in [(5, 1, 2), (5, 2, 2), (6, 2, 3), (7, 3, 2), (7, 2, 3), (MANY, 2, 3)]:
        yield problem(rng, columns(rng, n, d), n_repeats)
    for n in (6, 7):
        yield problem(rng, columns(rng, n, 1), 3, sign=-1)
    yield Input(MANY, 2, 2).judged_by(is_fresh, probe=orders_by_seed)
    yield Input(3, 160).judged_by(uses_all_orders, probe=orders_scored)
    yield Input(1500, 10).judged_by(is_mixed, probe=moves)
    X, y = np.column_stack([np.ones(MANY), np.arange(MANY) / 4]), np.arange(float(MANY))
    tree = Built(fitted, DecisionTreeRegressor(), X, y)
    real = Input(tree, X, y, one_if_perfect_else_a_quarter, 1, generator(rng))
    yield real.judged_by(only_the_last_matters)


@inputs.edge("a single repeat, and a single row")
def single(rng):
    yield problem(rng, columns(rng, 6, 2), 1)
    yield problem(rng, np.array([[1.0, 2.0]]), 2)


@inputs.edge("integer arrays, repeated values, and a constant column")
def integers(rng):
    model, X, y, *rest = problem(rng, columns(rng, 6, 2).astype(int), 3)
    yield model, X, y.astype(int), *rest
    yield problem(rng, np.column_stack([np.arange(8) % 2, np.full(8, 3.0)]), 3)


@inputs.secret("more rows, repeats and features")
def more(rng):
    yield problem(rng, columns(rng, 40, 3), 7)
    X, model = columns(rng, MANY, 12), Linear(np.eye(12)[-1])
    wide = Input(model, X, model.predict(X), one_if_perfect_else_a_quarter, 1, generator(rng))
    yield wide.judged_by(only_the_last_matters)
