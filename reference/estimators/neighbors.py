"""Classification by a vote of the nearest training rows."""

from typing import ClassVar

import numpy as np

from reference.estimators.base import Classifier
from reference.estimators.validation import (
    COUNT,
    Constraints,
)


class KNeighborsClassifier(Classifier):
    """`knn_predict`, with the shares of the vote. Of equally distant rows, the earlier counts."""

    _parameter_constraints: ClassVar[Constraints] = {"n_neighbors": [COUNT]}

    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        if self.n_neighbors > len(X):
            raise ValueError(f"n_neighbors is {self.n_neighbors}, but X has {len(X)} sample(s).")
        self.rows_, self.codes_ = X.copy(), y

    def _predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.array([self._votes(row) for row in X]) / self.n_neighbors

    def _votes(self, row: np.ndarray) -> np.ndarray:
        distances = np.sum((self.rows_ - row) ** 2, axis=1)
        nearest = np.argsort(distances, kind="stable")[: self.n_neighbors]
        return np.bincount(self.codes_[nearest], minlength=len(self.classes_))
