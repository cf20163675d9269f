"""Unfitted toy models, which remember what they are fitted on so that a check can look."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from brewgrade.checks import Value
from coffeeshop.stand_ins import Cut, Says, as_rows

_ZERO = Cut(0, 0, 0, 0)


@dataclass(eq=False)
class Learner:
    """`fits` holds the X, y and sample_weight of each call of `fit`."""

    fits: list[tuple] = field(default_factory=list, init=False)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = as_rows(X).copy(), np.array(y)
        if y.shape[:1] != X.shape[:1]:
            raise ValueError(f"X has {len(X)} rows, but y has shape {y.shape}")
        weights = None if sample_weight is None else np.array(sample_weight, dtype=float)
        self.fits.append((X, y, weights))
        self._rule = self._learn(X, y, weights)
        return self

    def _learn(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> Any:
        return _ZERO

    def predict(self, X: Any) -> np.ndarray:
        if not self.fits:
            raise ValueError("this model is not fitted yet")
        return self._rule.predict(X)

    def __sklearn_clone__(self) -> Self:
        return replace(self)


@dataclass(eq=False)
class Recorder(Learner):
    """Learns nothing of use. As a forest's tree, it remembers its count and its seed too."""

    count: Any = None
    seed: Any = None


class Stump(Learner):
    """Cuts the first column where the rows that it gets wrong weigh least. For two classes."""

    def _learn(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> Cut:
        weights = np.ones(len(y)) if weights is None else weights
        labels = y.min(), y.max()
        share = ((X[:, 0] > X[:, :1]) != (y == labels[1])) @ weights / weights.sum()
        errors = np.append(share, 1 - share)
        # The first of the nearly best, so that rounding in the weights cannot break a tie.
        flipped, row = divmod(int(np.argmax(errors <= errors.min() + 1e-5)), len(y))
        return Cut(0, X[row, 0], labels[flipped], labels[1 - flipped])


class GroupMeans(Learner):
    """Says the mean y of the rows with the same last feature, which is 0 or 1."""

    def _learn(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> Cut:
        groups = X[:, -1].astype(int)
        low, high = np.bincount(groups, y, 2) / np.maximum(np.bincount(groups, minlength=2), 1)
        return Cut(-1, 0.5, low, high)


@dataclass(eq=False)
class Scripted(Learner):
    next_answers: Callable[[], Any] = field(repr=False)

    def _learn(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> Says:
        return Says(self.next_answers())


@dataclass(eq=False)
class Script:
    """A `make_model`. The k-th model to be fitted says `lines[k]` of the `numbered` rows."""

    lines: list
    turn: int = field(default=-1, init=False)

    def __call__(self) -> Scripted:
        def next_answers() -> Any:  # Copies of a model share a function, and so the turn.
            self.turn += 1
            return self.lines[self.turn % len(self.lines)]

        return Scripted(next_answers)


def opened(result: Any, *_: Any) -> Any:
    """A result with each `Learner` replaced by what it remembers, so that a test can read it."""
    numbers: dict[int, int] = {}  # Unlike addresses, these are the same in every run.

    def convert(item: Any) -> Any:
        if isinstance(item, Learner):
            settings = {key: vars(item)[key] for key in ("count", "seed") if key in vars(item)}
            return {"id": numbers.setdefault(id(item), len(numbers)), "fits": item.fits, **settings}
        return [convert(each) for each in item] if isinstance(item, list | tuple) else item

    return convert(result)


def open_models(function: Callable, *args: Any) -> Any:
    """Call the function, and show what each model in its result remembers."""
    return opened(function(*args))


def only_fits(models: list[Value]) -> list[list[Value]]:
    """The X, y and weights that each opened model saw, if each is new and was fitted once."""
    seen: set[float] = set()
    for model in models:
        is_model = isinstance(model.data, dict) and "fits" in model.data
        model.require(is_model, "should be a model made by the function that was handed in.")
        identity = model.named(model.part, model.data.get("id")).number()
        model.require(identity not in seen, "is the same object as an earlier model.")
        seen.add(identity)
    found = []
    for model in models:
        fits = Value(model.data["fits"], model.call, model.part).items()
        model.require(fits, "was never fitted.")
        model.require(len(fits) == 1, "was fitted more than once.")
        names = [f"the {name} given to {model.part}" for name in ("X", "y", "sample_weight")]
        given = zip(names, fits[0].parts(*names), strict=True)
        found.append([Value(part.data, model.call, name) for name, part in given])
    return found
