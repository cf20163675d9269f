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


def private_seed():
    return int(call.rng().integers(2**31))


def problem(n, d, kind=float):
    """Columns of distinct whole numbers, and a y that the recording model nearly predicts."""
    rng = call.rng((n, d))
    X = np.column_stack([rng.permutation(n) for _ in range(d)]).astype(kind)
    return X, X @ n ** np.arange(d) + rng.normal(size=n)


def measures(permutation_importances, X, y, n_repeats):
    result, scores, changed = shuffles(permutation_importances, X, y, n_repeats, private_seed())
    intact = scores[~changed.any(axis=1)]
    result.require(len(intact), "was worked out without scoring the intact X.")
    drops = intact[0] - scores @ changed / n_repeats
    if not np.allclose(result.array(len(drops)), drops, rtol=1e-6, atol=1e-6):
        # These values depend on the shuffles, so only their ratio can tell mistakes apart.
        ratios = result.array(len(drops)) / np.where(drops == 0, 1, drops)
        result.fail("is not the mean drop in the score.", f"expected: {drops}", seen=ratios)


@test_case(name="the mean drop over several shuffles", hidden=True)
def several(permutation_importances):
    measures(permutation_importances, *problem(30, 3), 6)


@test_case(name="a single repeat, and a single feature", hidden=True)
def single(permutation_importances):
    measures(permutation_importances, *problem(25, 2), 1)
    measures(permutation_importances, *problem(300, 1), 5)


@test_case(name="integer arrays with repeated values", hidden=True)
def integers(permutation_importances):
    X, y = problem(80, 3, int)
    X[:, 1] %= 2
    measures(permutation_importances, X, y.astype(int), 3)


@test_case(name="features that matter, among constant and unused ones", hidden=True)
def unused(permutation_importances):
    X, rng = call.rng().normal(size=(20, 22)), np.random.default_rng(private_seed())
    X[:, 3] = 1.5
    weights = np.zeros(22)
    weights[[3, 8, 21]] = 1
    model, y = Linear(weights), X @ weights

    def score(y, y_pred):
        return 3.0 if np.allclose(y, y_pred, rtol=0, atol=1e-5) else -2.0

    expected = [5.0 * (feature in (8, 21)) for feature in range(22)]
    call(permutation_importances, model, X, y, score, 2, rng).equals(expected)


@test_case(name="a model that does worse than chance", hidden=True)
def worse(permutation_importances):
    X, y = problem(24, 2)
    measures(permutation_importances, X, 24**2 - y, 4)


@test_case(name="every order of a column is equally likely", hidden=True)
def all_orders(permutation_importances):
    X, y = problem(3, 1)
    result, _, tables = scored(permutation_importances, X, y, 200, private_seed())
    _, counts = np.unique(tables[:, :, 0], axis=0, return_counts=True)
    # The intact order is scored once in any case. Fair shuffles fail less than once in 10^12 runs.
    result.require(len(counts) == 6 and counts.min() > 1, "never uses some orders of the column.")
    X = np.arange(1500.0)[:, np.newaxis]
    result, _, tables = scored(permutation_importances, X, X[:, 0], 10, private_seed())
    # As many values should move up as down. Fair shuffles fail less than once in 10^10 runs.
    result.require(abs(np.sign(tables - X).sum()) <= 520, "favours some orders of the column.")


@test_case(name="all randomness comes from the generator", hidden=True)
def only_rng(permutation_importances):
    seeded(permutation_importances, *problem(22, 3), 3, private_seed())
