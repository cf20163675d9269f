import numpy as np
from otter.test_files import test_case
from sklearn.tree import DecisionTreeRegressor

from brewgrade.checks import Caller, Input, Inputs
from coffeeshop import bootstrap_checks as bootstrap
from coffeeshop import chance, small
from coffeeshop.learners import Recorder, open_models, opened
from coffeeshop.stand_ins import numbered

OK_FORMAT = False
name = "bagging_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def judge(result, _, make_model, X, y, n_estimators, rng):
    pairs = [pair.parts("model", "indices") for pair in result.items(n_estimators, "pair")]
    sets = bootstrap.training_sets([model for model, _ in pairs], X)
    for (X_seen, y_seen), (_, indices) in zip(sets, pairs, strict=True):
        rows = indices.indices(len(y), len(y))
        # The order of a sample's rows is of no account.
        seen = sorted(zip(X_seen.tolist(), y_seen.tolist(), strict=True))
        listed = sorted(zip(X[rows].tolist(), y[rows].tolist(), strict=True))
        if seen != listed:
            detail = f"indices: {rows.tolist()[:12]}\nfitted on: {seen[:12]}"
            same_X = [row for row, _ in seen] == [row for row, _ in listed]
            whole = np.array_equal(X_seen, X) and not same_X
            result.require(not whole, "has a model fitted on all of X, not on its sample.", detail)
            result.require(same_X, "has a model whose X is not the rows of its indices.", detail)
            result.fail("has a model whose y does not belong to its rows of X.", detail)


@test_case(name="three models, each fitted on its own rows")
def three_models(bagging_fit):
    args = Recorder, numbered(6), np.arange(6) * 10, 3, np.random.default_rng(0)
    judge(call.probe(open_models, bagging_fit, *args), None, *args)


def samples(bagging_fit, X, y, n_estimators):
    """The rows that each model saw."""
    return bootstrap.rows_seen(bagging_fit(Recorder, X, y, n_estimators, np.random.default_rng(0)))


@test_case(name="rows are drawn with replacement, afresh for each model")
def replacement(bagging_fit):
    # Fair draws leave out a row with a chance of 4 · 0.75^80 = 4e-10.
    result = call.probe(samples, bagging_fit, numbered(4), np.arange(4), 20)
    bootstrap.counts_of(result, result.data, 20, 4)


@test_case(name="the generator decides the samples")
def seeded(bagging_fit):
    args = Recorder, numbered(16), np.arange(16), 2
    chance.require_each_seeded(call.probe(bootstrap.samples_by_seed, bagging_fit, *args))


def generator(rng):
    return np.random.default_rng(int(rng.integers(1000)))


def is_fair(result, _, make_model, X, y, n_estimators, rng):
    bootstrap.require_fair(result, result.data, y, n_estimators)


def tips_by_row(ensemble, make_model, X, *_):
    return [(model.predict(X[indices]), indices) for model, indices in ensemble]


def knows_its_rows(result, _, make_model, X, y, n_estimators, rng):
    for pair in result.items(n_estimators, "pair"):
        said, indices = pair.parts("predictions for its rows", "indices")
        fits = np.allclose(said.array(len(y)), y[indices.indices(len(y), len(y))])
        result.require(fits, "has a fully grown tree that does not know the tips of its indices.")


inputs = Inputs(call, judge=judge, look=opened)


@inputs.ordinary("a few customers, each as likely to be drawn as any other")
def few_customers(rng):
    for n, d, n_estimators in [(4, 2, 2), (5, 1, 3), (5, 2, 2), (6, 3, 2), (7, 2, 4), (8, 2, 2)]:
        y = small.numbers(rng, n, 1, 9) if n % 2 else small.labels(rng, n, 3)
        yield Recorder, small.features(rng, n, d) / 2, y, n_estimators, generator(rng)
    X, y = numbered(8), np.array([0, 1, 1, 0, 1, 0, 0, 1])
    fair = Input(Recorder, X, y, 150, generator(rng))
    yield fair.judged_by(is_fair, look=bootstrap.rows_seen)
    seeded = Input(Recorder, numbered(16), np.arange(16), 2)
    yield seeded.judged_by(chance.require_each_seeded, probe=bootstrap.samples_by_seed)
    real = Input(DecisionTreeRegressor, numbered(6), np.arange(6) + 0.5, 2, generator(rng))
    yield real.judged_by(knows_its_rows, look=tips_by_row)


@inputs.edge("an integer X, identical customers, and more features than rows")
def odd_tables(rng):
    yield Recorder, np.array([[1], [4], [2]]), np.array([0.5, 2.5, 1.25]), 2, generator(rng)
    yield Recorder, np.ones((4, 1)), np.array([-1, 5, 2, 0]), 3, generator(rng)
    yield Recorder, small.features(rng, 3, 5), np.array([7, 8, 9]), 2, generator(rng)


@inputs.edge("a single model, and a single row")
def single(rng):
    alone = Input(Recorder, numbered(25), np.arange(25), 1, generator(rng))
    yield alone.judged_by(bootstrap.require_repeats, look=bootstrap.rows_seen)
    yield Recorder, np.array([[2.5, -1.0]]), np.array([7]), 1, generator(rng)


@inputs.edge("so few rows that samples recur")
def few_rows(rng):
    bags = Input(Recorder, numbered(2), np.array([0, 1]), 4)
    yield bags.judged_by(bootstrap.require_any_sample, probe=bootstrap.samples_of_nine_calls)


def is_bootstrap(result, _, make_model, X, y, n_estimators, rng):
    judge(result, _, make_model, X, y, n_estimators, rng)
    rows = result.items()[0].items()[1].indices(len(y), len(y))
    is_likely = chance.is_likely(len(set(rows)), len(y), 1 - (1 - 1 / len(y)) ** len(y))
    result.require(is_likely, "has a sample that does not hold about 63% of the rows.")


@inputs.secret("hundreds of customers", judge=is_bootstrap)
def more(rng):
    yield Recorder, rng.normal(size=(300, 2)), rng.normal(size=300), 1, generator(rng)
