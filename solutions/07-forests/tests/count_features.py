from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

OK_FORMAT = False
name = "count_features"
points = 10
call = Caller(name)


def counts(count_features, max_features, n_features, expected):
    result = call(count_features, max_features, n_features)
    result.equals(expected)
    result.require(isinstance(result.data, int), "should be an int.", f"actual:   {result.data}")


@test_case(name="the named rules")
def named(count_features):
    counts(count_features, "sqrt", 7, 2)
    counts(count_features, "log2", 40, 5)
    counts(count_features, None, 7, 7)


@test_case(name="a count and a share")
def numbers(count_features):
    counts(count_features, 1, 7, 1)
    counts(count_features, 1.0, 7, 7)
    counts(count_features, 0.5, 7, 3)


@test_case(name="a tenth of seven features")
def tenth(count_features):
    counts(count_features, 0.1, 7, 1)


def agrees(count_features, *pairs):
    for pair in pairs:
        counts(count_features, *pair, reference.count_features(*pair))


@test_case(name="square roots, at and beside perfect squares", hidden=True)
def roots(count_features):
    side = int(call.rng().integers(5, 99))
    agrees(count_features, *(("sqrt", n) for n in (3, 4, side**2 - 1, side**2, side**2 + 1)))
    agrees(count_features, ("sqrt", 1000**2 - 1))


@test_case(name="logarithms, at and beside powers of two", hidden=True)
def logarithms(count_features):
    agrees(count_features, *(("log2", n) for n in (2, 7, 8, 63, 64, 1025, 2**16 - 1)))


@test_case(name="no limit", hidden=True)
def no_limit(count_features):
    agrees(count_features, (None, 2), (None, int(call.rng().integers(8, 500))))


@test_case(name="whole numbers, from one to all", hidden=True)
def whole(count_features):
    agrees(count_features, (2, 9), (1, 30), (12, 12), (int(call.rng().integers(3, 90)), 100))


@test_case(name="shares, up to all", hidden=True)
def shares(count_features):
    agrees(count_features, (0.75, 13), (0.125, 80), (0.9999, 20), (1.0, 30), (0.2, 14))


@test_case(name="never fewer than one", hidden=True)
def at_least_one(count_features):
    agrees(count_features, (0.3, 10), (0.001, 50), (0.4, 2), ("log2", 1))


@test_case(name="every rule on one feature, and on two", hidden=True)
def few(count_features):
    rules = (None, "sqrt", "log2", 1, 1.0, 0.5)
    agrees(count_features, *((rule, n) for n in (1, 2) for rule in rules))
