from brewgrade.checks import review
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


# The cases above are reported together, so that a check reads as one message.
cases = [quarter, rounded, seeded]
del quarter, rounded, seeded

# How each common mistake fails the cases above.
hints = [
    [
        "int() cuts a fraction off, so 1.8 rows become 1. The docstring asks for the nearest number.",
        {
            "shares of 1.8 and 1.2 rows, with labels 3 and 7": "v492ec"
        }
    ],
    [
        "Your test set has the right size, but luck decides its mix. Draw from each class separately.",
        {
            "a quarter of eight and of four": "v2a486",
            "shares of 1.8 and 1.2 rows, with labels 3 and 7": "v2a486"
        }
    ],
    [
        "The same seed should give the same split. Functions in np.random, and new generators, know nothing of the rng that you were given.",
        {
            "the seed decides the split": "v8b512"
        }
    ],
    [
        "Let rng choose the rows, and do not seed a generator with a number of your own. If you use rng.permutation, keep its result: it leaves its argument as it was.",
        {
            "the seed decides the split": "v32617"
        }
    ],
    [
        "Your test set has the size that the training set should have. Check the order of your result, and which side gets the share test_size.",
        {
            "a quarter of eight and of four": "v16967",
            "shares of 1.8 and 1.2 rows, with labels 3 and 7": "v7fc93"
        }
    ],
    [
        "A share of 1.2 rows should become 1. The docstring asks for the nearest number.",
        {
            "shares of 1.8 and 1.2 rows, with labels 3 and 7": "v85ec4"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
