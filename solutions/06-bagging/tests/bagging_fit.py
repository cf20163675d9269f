import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller
from coffeeshop import bootstrap_checks as bootstrap
from coffeeshop.data import busy_season
from coffeeshop.stand_ins import Recorder, numbered

OK_FORMAT = False
name = "bagging_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


def recorded(bagging_fit, X, y, n_estimators, seed):
    rng = np.random.default_rng(seed)
    return bootstrap.opened(bagging_fit(lambda: Recorder(), X, y, n_estimators, rng))


def sampled(bagging_fit, n_estimators, n, seed):
    rng = np.random.default_rng(seed)
    ensemble = bagging_fit(lambda: Recorder(), numbered(n), np.arange(n) % 2, n_estimators, rng)
    return bootstrap.rows_seen([model for model, _ in ensemble])


def shown(n_estimators, n):
    return f"bagging_fit(make_model, X, y, {n_estimators}, rng), where X has {n} rows"


def draw(bagging_fit, seed):
    return lambda m, n: call.probe(sampled, bagging_fit, m, n, seed, shown=shown(m, n))


def fits_its_samples(bagging_fit, X, y, n_estimators, seed):
    text = shown(n_estimators, len(y))
    result = call.probe(recorded, bagging_fit, X, y, n_estimators, seed, shown=text)
    pairs = [pair.parts("model", "indices") for pair in result.items(n_estimators, "pair")]
    sets = bootstrap.training_sets([model for model, _ in pairs], X)
    samples = [indices.indices(len(y), len(y)) for _, indices in pairs]
    for (X_seen, y_seen), rows in zip(sets, samples, strict=True):
        whole = np.array_equal(X_seen, X) and not np.array_equal(X_seen, X[rows])
        result.require(not whole, "has a model that was fitted on all of X, not on its sample.")
        # The order of a sample's rows is of no account.
        seen, listed = np.column_stack([X_seen, y_seen]), np.column_stack([X[rows], y[rows]])
        seen, listed = seen[np.lexsort(seen.T[::-1])], listed[np.lexsort(listed.T[::-1])]
        same = seen == listed
        result.require(same[:, :-1].all(), "has a model whose X is not the rows of its indices.")
        result.require(same.all(), "has a model whose y does not belong to its rows of X.")
    return result, np.array(samples)


@test_case(name="three models, each fitted on its own rows")
def three_models(bagging_fit):
    fits_its_samples(bagging_fit, numbered(10), np.arange(10) * 10, 3, 0)


@test_case(name="rows are drawn with replacement, afresh for each model")
def replacement(bagging_fit):
    bootstrap.require_replacement(draw(bagging_fit, 0))


@test_case(name="the generator decides the samples")
def seeded(bagging_fit):
    bootstrap.require_seeded(lambda seed: draw(bagging_fit, seed)(3, 10), 0)


def private_seed():
    return int(call.rng().integers(2**31))


@test_case(name="the busy season's tips", hidden=True)
def season(bagging_fit):
    shop = busy_season()
    fits_its_samples(bagging_fit, shop.X, shop.tip, 5, private_seed())


@test_case(name="a single model, a single row, and a single feature", hidden=True)
def single(bagging_fit):
    result, samples = fits_its_samples(bagging_fit, numbered(40), np.arange(40), 1, private_seed())
    result.require(len(set(samples[0])) < 40, "has no sample in which a row is repeated.")
    fits_its_samples(bagging_fit, np.array([[2.5, -1.0]]), np.array([7]), 2, private_seed())
    fits_its_samples(bagging_fit, numbered(12)[:, 1:], np.arange(12), 2, private_seed())


@test_case(name="identical customers, and more features than rows", hidden=True)
def twins(bagging_fit):
    X = np.tile(call.rng().integers(-9, 10, (4, 15)), (3, 1))
    fits_its_samples(bagging_fit, X, np.arange(12) % 6 - 3, 14, private_seed())


@test_case(name="thousands of rows", hidden=True)
def thousands(bagging_fit):
    X, y = numbered(2500), call.rng().normal(size=2500)
    result, samples = fits_its_samples(bagging_fit, X, y, 2, private_seed())
    result.require(samples.max() >= 2400, "never draws the later rows.")


@test_case(name="every row is equally likely, and a sample holds about 63% of them", hidden=True)
def fair(bagging_fit):
    bootstrap.require_fair_on_many_rows(draw(bagging_fit, private_seed()))


@test_case(name="fair draws from very few rows", hidden=True)
def few_rows(bagging_fit):
    bootstrap.require_fair_on_few_rows(draw(bagging_fit, private_seed()))


@test_case(name="all randomness comes from the generator", hidden=True)
def only_rng(bagging_fit):
    bootstrap.require_seeded(lambda seed: draw(bagging_fit, seed)(25, 30), private_seed())
