import numpy as np
from otter.test_files import test_case

from brewgrade.checks import Caller, Input, Inputs

OK_FORMAT = False
name = "stratified_split"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection"])


def rows_in(value, n):
    rows = value.indices(n, None)
    usable = not rows.size or np.asarray(value.data).dtype.kind in "iu"
    value.require(usable, "should hold integers, to be used as row indices.")
    return rows


def is_split(result, _, y, test_size, rng):
    train, test = result.parts("train", "test")
    kept, held = rows_in(train, len(y)), rows_in(test, len(y))
    once = sorted([*kept, *held]) == list(range(len(y)))
    detail = f"train: {kept}\ntest:  {held}"
    result.require(once, "should hold each row exactly once, in train or in test.", detail)
    labels, sizes = np.unique(y, return_counts=True)
    counts = (y[held, None] == labels).sum(axis=0)
    fewest, most = np.ceil(test_size * sizes - 0.5001), np.floor(test_size * sizes + 0.5001)
    detail = f"classes:  {labels}\nexpected: {most.astype(int)} rows\nactual:   {counts} rows"
    test.require(fewest.sum() <= len(held) <= most.sum(), "has the wrong size.", detail, len(held))
    test.require(all((fewest <= counts) & (counts <= most)), "has the wrong mix.", detail)


def splits(stratified_split, y, test_size):
    for seed in range(4):
        arguments = y, test_size, np.random.default_rng(seed)
        is_split(call(stratified_split, *arguments), None, *arguments)


def held_out(stratified_split, y, seeds):
    """For each seed, the rows that a split in half holds out."""
    return [sorted(stratified_split(y, 0.5, np.random.default_rng(s))[1]) for s in seeds]


def follows_its_seed(result, _, y, seeds):
    first, again, other = (rows.array(None).tolist() for rows in result.items(3))
    result.require(first == again, "differs between two generators with the same seed.")
    result.require(first != other, "is the same for generators with different seeds.")


@test_case(name="a quarter of eight and of four")
def quarter(stratified_split):
    splits(stratified_split, np.array([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]), 0.25)


@test_case(name="shares of 1.8 and 1.2 rows, with labels 3 and 7")
def rounded(stratified_split):
    splits(stratified_split, np.array([3, 3, 3, 3, 3, 3, 7, 7, 7, 7]), 0.3)


@test_case(name="the seed decides the split")
def seeded(stratified_split):
    arguments = np.arange(40) % 2, [0, 0, 1]
    follows_its_seed(call.probe(held_out, stratified_split, *arguments), None, *arguments)


def is_fair(result, _, y, seeds):
    """For 36 seeds and classes of 2 and 30 rows. A right answer fails less than once in 10^7."""
    draws = [rows.indices(len(y), None) for rows in result.items(len(seeds))]
    held = np.array([np.bincount(rows, minlength=len(y)) for rows in draws])
    kinds = len(np.unique(held, axis=0))
    result.require(kinds > 1, "is the same for generators with different seeds.")
    # Along the larger class, the side changes 15 times a draw. Each margin is 6 deviations.
    changes = np.count_nonzero(np.diff(held[:, 2:]))
    is_free = kinds >= 12 and abs(changes - 15 * len(seeds)) <= 97
    result.require(is_free, "never makes some of the possible choices.")
    totals = held.sum(axis=0)
    mean_place = totals[2:] @ np.arange(30) / (15 * len(seeds))
    is_even = totals.min() > 0 and totals.max() < len(seeds) and abs(mean_place - 14.5) <= 1.61
    detail = f"How often each row is held out: {totals}"
    result.require(is_even, "favours some rows over others.", detail)


def given(rng, labels, sizes, test_size):
    y = rng.permutation(np.repeat(labels, sizes))
    return y, test_size, np.random.default_rng(int(rng.integers(100)))


inputs = Inputs(call, judge=is_split)


@inputs.ordinary("a few customers, and every choice equally likely")
def few_customers(rng):
    for sizes, test_size in [
        ([4, 4], 0.25),
        ([3, 6], 0.3),
        ([6, 4], 0.3),
        ([9, 6], 0.2),
        ([4, 4, 8], 0.25),
        ([6, 4, 7], 0.3),
        ([5, 4, 6, 3], 0.4),
        ([8, 4, 4, 4], 0.7),
    ]:
        yield given(rng, range(len(sizes)), sizes, test_size)
    yield Input(np.arange(40) % 2, [5, 5, 6]).judged_by(follows_its_seed, probe=held_out)
    yield Input(np.repeat([0, 1], [2, 30]), range(36)).judged_by(is_fair, probe=held_out)


@inputs.edge("labels of either sign")
def any_labels(rng):
    yield given(rng, [-1, 1], [4, 4], 0.25)
    yield given(rng, [-7, 0, 2, 1000], [4, 8, 4, 4], 0.25)


@inputs.edge("classes so small that one side gets none of them")
def rare_classes(rng):
    for test_size in (0.2, 0.9, 0.01):
        yield given(rng, [0, 1, 2], [6, 1, 2], test_size)


@inputs.edge("a single class, and shares that end in a half")
def halves(rng):
    yield given(rng, [4], [4], 0.75)
    yield given(rng, [0, 1, 2], [3, 5, 2], 0.5)


@inputs.secret("many customers")
def many_customers(rng):
    yield given(rng, [0, 1], rng.integers(50, 150, 2) * 2, 0.2)
    yield given(rng, range(5), [9, 12, 19, 6, 22], 0.3)
