from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller

OK_FORMAT = False
name = "gradient_boost_fit"
points = 10
call = Caller(name, forbidden=["sklearn.ensemble"])


class Halves:
    """Predicts the mean target of a row's half. Column 0 numbers the rows, column 1 the halves."""

    fits = 0

    def fit(self, X, y):
        self.fits += 1
        self.rows, halves = np.asarray(X).T.astype(int)
        self.targets = np.array(y, dtype=float)
        counts = np.bincount(halves, minlength=2)
        self.means = np.bincount(halves, self.targets, minlength=2) / np.maximum(counts, 1)
        return self

    def predict(self, X):
        return self.means[np.asarray(X)[:, 1].astype(int)]


def halves(n):
    return np.column_stack([np.arange(n), np.arange(n) >= n / 2])


def record(gradient_boost_fit, y, rounds, rate, subsample, seed):
    rng = np.random.default_rng(seed)  # Given a generator, this returns it as it is.
    result = gradient_boost_fit(Halves, halves(len(y)), y, rounds, rate, subsample, rng)
    if result is None:
        return None
    start, models = result
    return start, [(m.fits, m.rows.tolist(), m.targets.tolist()) for m in models]


def fitted(gradient_boost_fit, y, rounds, rate, subsample, size, seed=0):
    """The start, and for each model its rows and their targets, in the order of the rows."""
    shown = f"gradient_boost_fit(make_model, X, y, {rounds}, {rate}, {subsample}, rng)"
    shown += f" with y = {y[:9]},\nand models that predict the mean of each half of the rows"
    settings = (rounds, rate, subsample, seed)
    result = call.probe(record, gradient_boost_fit, np.array(y), *settings, shown=shown)
    start, models = result.parts("start", "models")
    lessons = []
    for k, model in enumerate(models.items(rounds, "model")):
        model = result.named(f"model {k}", model.data)
        fits, rows, targets = model.parts("fits", "rows", "targets")
        model.require(fits.number() == 1, "was fitted more than once. Each round needs its own.")
        rows = rows.indices(len(y), None)
        model.require(len(rows) == size, f"was fitted on {len(rows)} rows, not {size}.")
        result.require(len(set(rows)) == size, "has a model that was given the same row twice.")
        order = np.argsort(rows)
        lessons.append((rows[order], result.named(targets.part, targets.array(size)[order])))
    return start, lessons


@test_case(name="three rounds on four tips, at a learning rate of 0.5")
def three_rounds(gradient_boost_fit):
    start, lessons = fitted(gradient_boost_fit, [1.0, 3.0, 6.0, 10.0], 3, 0.5, 1.0, size=4)
    start.equals(5.0)
    wanted = [[-4, -2, 1, 5], [-2.5, -0.5, -0.5, 3.5], [-1.75, 0.25, -1.25, 2.75]]
    for (_, targets), residuals in zip(lessons, wanted, strict=True):
        targets.equals(residuals)


@test_case(name="rows that were not drawn are corrected too")
def not_drawn(gradient_boost_fit):
    # Any six of the seven include both halves, so the first model is exact whatever is drawn.
    _, lessons = fitted(gradient_boost_fit, [1, 1, 1, 1, 8, 8, 8], 30, 1.0, 0.95, size=6)
    later = np.concatenate([targets.data for _, targets in lessons[1:]])
    lessons[1][1].named("a later model", later).require(
        np.allclose(later, 0, atol=1e-6),
        "was given a residual other than 0, though the first model was exact.",
        seen=np.ptp(later) > 6,
    )


@test_case(name="each round draws its own half of the rows")
def own_rows(gradient_boost_fit):
    start, lessons = fitted(gradient_boost_fit, [2.0] * 10, 8, 0.1, 0.5, size=5)
    draws = {tuple(rows) for rows, _ in lessons}
    start.named("every model", None).require(len(draws) > 1, "was fitted on the same rows.")


# The cases above are reported together, so that a check reads as one message.
cases = [three_rounds, not_drawn, own_rows]
del three_rounds, not_drawn, own_rows

# How each common mistake fails the cases above.
hints = [
    [
        "Your second model is fitted as if the learning rate were 1. The residuals must be those of the ensemble as it will later predict.",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v0e9c3"
        }
    ],
    [
        "Your first two rounds are right. From the third on, the residual must allow for every model so far, and not only the latest.",
        {
            "three rounds on four tips, at a learning rate of 0.5": "vd09f7",
            "rows that were not drawn are corrected too": "v098e4"
        }
    ],
    [
        "That is a bootstrap. Here no row may come twice in a round. What does your way of drawing do by default?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v31d36",
            "rows that were not drawn are corrected too": "v31d36",
            "each round draws its own half of the rows": "v31d36"
        }
    ],
    [
        "A model learns from some of the rows, but once in the ensemble it predicts for all of them.",
        {
            "rows that were not drawn are corrected too": "v27b09"
        }
    ],
    [
        "The rows that miss your draw are never learnt from. Where in your function is the draw made?",
        {
            "each round draws its own half of the rows": "vc6b5b"
        }
    ],
    [
        "Before any model is fitted, which single number is the best guess at everybody's tip?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "v59fbe"
        }
    ],
    [
        "Fitting a model again wipes what it knew, so your list holds the last round many times over. How often do you call `make_model`?",
        {
            "three rounds on four tips, at a learning rate of 0.5": "vb4d1b",
            "rows that were not drawn are corrected too": "vb4d1b",
            "each round draws its own half of the rows": "vb4d1b"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
