"""Tiny models that the checks of ensembles hand in, because it is plain what they should say."""

from typing import Any, Self

import numpy as np


class Recorder:
    """Learns nothing, and remembers how it was made and what it was fitted on."""

    def __init__(self, count: Any = None, seed: Any = None) -> None:
        self.count, self.seed = count, seed
        self.fits: list[tuple[np.ndarray, np.ndarray]] = []

    def fit(self, X: Any, y: Any) -> Self:
        self.fits.append((np.array(X), np.array(y)))
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Lets scikit-learn's `clone` copy it."""
        return {"count": self.count, "seed": self.seed}


class Says:
    """A fitted model that says `answers[i]` of any row whose first feature is i."""

    def __init__(self, answers: Any) -> None:
        self._answers = np.array(answers)
        self.__name__ = f"Says({self._answers[:8].tolist()})"  # How a failed check shows it.

    def predict(self, X: Any) -> np.ndarray:
        if np.ndim(X) != 2:
            raise ValueError(f"predict takes a 2-D array of rows, not shape {np.shape(X)}")
        return self._answers[np.asarray(X)[:, 0].astype(int)]


class Leans(Says):
    """A classifier that also gives probabilities, and is as sure of its answers as `certainty`."""

    def __init__(self, answers: Any, classes: Any, certainty: float) -> None:
        super().__init__(answers)
        self.classes_, self._certainty = np.array(classes), certainty

    def predict_proba(self, X: Any) -> np.ndarray:
        chosen = self.predict(X)[:, np.newaxis] == self.classes_
        return self._certainty * chosen + (1 - self._certainty) / len(self.classes_)


def numbered(n: int) -> np.ndarray:
    """An X of n rows, whose first feature is the row's number."""
    return np.column_stack([np.arange(n), np.arange(n) + 0.5])
