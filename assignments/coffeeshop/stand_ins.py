"""Fitted toy models and toy functions that checks hand in: it is plain what each should say."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np


def as_rows(X: Any) -> np.ndarray:
    """X as an array. What scikit-learn's models refuse is refused here too."""
    rows = np.asarray(X)
    if rows.ndim != 2 or not rows.size:
        raise ValueError(f"a model takes a 2-D array of one or more rows, not shape {rows.shape}")
    return rows


def numbered(n: int) -> np.ndarray:
    """An X of n rows, whose first feature is the row's number."""
    return np.column_stack([np.arange(n), np.arange(n) + 0.5])


@dataclass(eq=False)
class Says:
    """Says `answers[i]` of any row whose first feature is i."""

    answers: Any

    def predict(self, X: Any) -> np.ndarray:
        return np.asarray(self.answers)[as_rows(X)[:, 0].astype(int)]


@dataclass(eq=False)
class Leans(Says):
    """A classifier that also gives probabilities, and is as sure of its answers as `certainty`."""

    classes_: np.ndarray
    certainty: float

    def predict_proba(self, X: Any) -> np.ndarray:
        chosen = self.predict(X)[:, np.newaxis] == self.classes_
        return self.certainty * chosen + (1 - self.certainty) / len(self.classes_)


@dataclass(eq=False)
class Cut:
    """Says `low` where a column is at most a threshold, and `high` elsewhere."""

    column: int
    threshold: float
    low: float = 0
    high: float = 1

    def predict(self, X: Any) -> np.ndarray:
        return np.where(as_rows(X)[:, self.column] <= self.threshold, self.low, self.high)


@dataclass(eq=False)
class Linear:
    """Says X @ weights."""

    weights: Any

    def predict(self, X: Any) -> np.ndarray:
        return as_rows(X) @ self.weights


@dataclass(eq=False)
class Finds:
    """A find_split that always answers `split`, and remembers what it was given."""

    split: tuple | None
    calls: list = field(default_factory=list, init=False)

    def __call__(self, X: Any, y: Any) -> tuple | None:
        self.calls.append((np.array(X), np.array(y)))
        return self.split


@dataclass(eq=False)
class Score:
    """Minus the mean squared error, over 100. It remembers what it was given and what it said."""

    notes: list = field(default_factory=list, init=False)

    def __call__(self, y: Any, y_pred: Any) -> float:
        y, y_pred = np.array(y), np.array(y_pred)
        value = -float((y - y_pred) @ (y - y_pred)) / len(y) / 100
        self.notes.append(np.concatenate([[value], y, y_pred]))
        return value


def fitted(model: Any, X: Any, y: Any) -> Any:
    """Lets an example spell a fitted scikit-learn model."""
    return model.fit(X, y)
