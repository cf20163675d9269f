from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs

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


def judge(result, count, max_features, n_features):
    result.equals(count)
    result.require(isinstance(result.data, int), "should be an int.", f"actual:   {result.data}")


inputs = Inputs(call, reference.count_features, judge=judge)


@inputs.ordinary("each kind of max_features")
def each_kind(rng):
    for n_features in (7, 10, 15, 40):
        for max_features in (None, "sqrt", "log2", 3, 0.5, 0.375):
            yield max_features, n_features
    yield from [("sqrt", 9), ("sqrt", 100), ("log2", 8), ("log2", 64), (2, 9), (0.75, 13)]


@inputs.edge("a count of 1, and a share of 1.0")
def one(rng):
    yield from [(1, 2), (1.0, 2), (1, 30), (1.0, 30), (12, 12)]


@inputs.edge("never fewer than one")
def at_least_one(rng):
    yield from [(0.4, 2), (0.001, 50), ("log2", 1), (0.5, 1)]


@inputs.edge("one feature, and two")
def few(rng):
    yield from [(None, 1), ("sqrt", 1), (1, 1), (1.0, 1), ("sqrt", 2), ("log2", 2), (0.5, 2)]


@inputs.edge("just below a whole number")
def nearly_whole(rng):
    yield from [(0.9999, 20), ("sqrt", 1000**2 - 1), ("log2", 2**16 - 1)]


@inputs.secret("more features")
def more(rng):
    for n_features in rng.integers(50, 500, 2).tolist():
        for max_features in (None, "sqrt", "log2", int(rng.integers(2, 50)), 0.625):
            yield max_features, n_features
