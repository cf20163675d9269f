"""Classification by a vote of the nearest training rows."""

import numpy as np
from numpy.typing import ArrayLike

from reference.estimators import checks
from reference.estimators.base import Classifier


class KNeighborsClassifier(Classifier):
    """`knn_predict`, with the shares of the vote. Of equally distant rows, the earlier counts."""

    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        checks.check_count("n_neighbors", self.n_neighbors, high=len(X))
        self.rows_, self.codes_ = X.copy(), y

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return np.array([self._votes(row) for row in self._check_features(X)]) / self.n_neighbors

    def _votes(self, row: np.ndarray) -> np.ndarray:
        distances = np.sum((self.rows_ - row) ** 2, axis=1)
        nearest = np.argsort(distances, kind="stable")[: self.n_neighbors]
        return np.bincount(self.codes_[nearest], minlength=len(self.classes_))
