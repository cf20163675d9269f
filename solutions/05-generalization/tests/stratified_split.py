import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "stratified_split"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection"])


def rows_in(value, n):
    rows = value.indices(n, None)
    usable = not rows.size or np.asarray(value.data).dtype.kind in "iu"
    value.require(usable, "should hold integers, to be used as row indices.")
    return rows


def held_out(result, y, test_size):
    """Check one split, and return its test rows."""
    train, test = result.parts("train", "test")
    kept, held = rows_in(train, len(y)), rows_in(test, len(y))
    once = sorted([*kept, *held]) == list(range(len(y)))
    result.require(once, "should hold each row exactly once, in train or in test.")
    labels, sizes = np.unique(y, return_counts=True)
    counts = (y[held, None] == labels).sum(axis=0)
    fewest, most = np.ceil(test_size * sizes - 0.5001), np.floor(test_size * sizes + 0.5001)
    detail = f"classes:  {labels}\nexpected: {most.astype(int)} rows\nactual:   {counts} rows"
    test.require(fewest.sum() <= len(held) <= most.sum(), "has the wrong size.", detail, len(held))
    test.require(all((fewest <= counts) & (counts <= most)), "has the wrong mix.", detail)
    return frozenset(held.tolist())


def split(stratified_split, y, test_size, seed):
    result = call(stratified_split, y, test_size, np.random.default_rng(seed))
    return result, held_out(result, y, test_size)


@test_case(name="a quarter of eight and of four")
def quarter(stratified_split):
    for seed in range(6):
        split(stratified_split, np.array([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]), 0.25, seed)


@test_case(name="shares of 1.8 and 1.2 rows, with labels 3 and 7")
def rounded(stratified_split):
    for seed in range(6):
        split(stratified_split, np.array([3, 3, 3, 3, 3, 3, 7, 7, 7, 7]), 0.3, seed)


@test_case(name="the seed decides the split")
def seeded(stratified_split):
    y = np.arange(48) % 2
    (result, first), (_, again), (_, other) = (
        split(stratified_split, y, 0.5, s) for s in (0, 0, 1)
    )
    result.require(first == again, "differs between two generators with the same seed.")
    result.require(first != other, "is the same for generators with different seeds.")


def seed(label=""):
    return call.rng(label).integers(2**32)


def shuffled(labels, sizes):
    return call.rng(sizes).permutation(np.repeat(labels, sizes))


@test_case(name="the busy season", hidden=True)
def season(stratified_split):
    for test_size in (0.2, 0.125):
        split(stratified_split, busy_season().comes_back, test_size, seed(test_size))


@test_case(name="many classes, with labels of either sign", hidden=True)
def many_classes(stratified_split):
    y = shuffled([-7, -1, 0, 2, 1, 1000], [9, 12, 19, 6, 22, 16])
    split(stratified_split, y, 0.3, seed())


@test_case(name="classes so small that one side gets none of them", hidden=True)
def rare_classes(stratified_split):
    y = shuffled([0, 1, 2, 3], [31, 1, 2, 3])
    for test_size in (0.2, 0.9, 0.01):
        split(stratified_split, y, test_size, seed(test_size))


@test_case(name="a single class, and shares that end in a half", hidden=True)
def halves(stratified_split):
    split(stratified_split, np.full(9, 4), 0.75, seed())
    split(stratified_split, shuffled([0, 1, 2], [5, 7, 12]), 0.5, seed())


@test_case(name="all randomness comes from rng", hidden=True)
def from_rng(stratified_split):
    y = shuffled([1, 2, 3], [50, 50, 50])
    splits = [split(stratified_split, y, 0.4, s) for s in (seed(), seed(), *map(seed, range(6)))]
    (result, first), (_, again) = splits[:2]
    result.require(first == again, "differs between two generators with the same seed.")
    for label in (1, 2, 3):
        choices = {frozenset(row for row in rows if y[row] == label) for _, rows in splits}
        result.require(len(choices) > 1, "is the same for generators with different seeds.")


def draw_many(stratified_split, y, test_size, seeds):
    """For each seed, whether each row is held out."""
    tests = (stratified_split(y, test_size, np.random.default_rng(s))[1] for s in seeds)
    return np.array([np.bincount(np.array(list(t), int), minlength=len(y)) for t in tests])


def many_splits(stratified_split, y, draws):
    split(stratified_split, y, 0.5, seed())
    seeds = call.rng().integers(2**32, size=draws)
    shown = f"stratified_split(y, 0.5, rng), with {draws} seeds"
    result = call.probe(draw_many, stratified_split, y, 0.5, seeds, shown=shown)
    held = result.array(draws, len(y))
    result.require(
        len(np.unique(held, axis=0)) > 1, "is the same for generators with different seeds."
    )
    return result, held


@test_case(name="every row is equally likely to be held out", hidden=True)
def rows_are_even(stratified_split):
    result, held = many_splits(stratified_split, np.repeat([5, 2], [40, 24]), 60)
    # By Hoeffding's bound, which holds without replacement, a right answer strays this far for
    # some row or run of rows about once in 10^10.
    for width in (1, 8):
        totals = held.reshape(60, -1, width).sum(axis=(0, 2))
        even = abs(totals - 30 * width) <= np.sqrt(14 * 60 * width)
        result.require(even.all(), "favours some rows of a class over others.")


@test_case(name="every choice of rows can happen", hidden=True)
def choices_are_even(stratified_split):
    # Two of four rows can be chosen in six ways. A right answer misses one once in 10^10.
    result, held = many_splits(stratified_split, np.zeros(4, dtype=int), 140)
    result.require(len(np.unique(held, axis=0)) == 6, "never makes some of the possible choices.")
