"""The cheap model of a Bayesian search: what the scores so far suggest about the others."""

from collections.abc import Sequence

import numpy as np


def believed_scores(
    tried: Sequence[int], scores: Sequence[float], candidates: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mean and standard deviation of each candidate's score, for one positive setting.

    They come from a Gaussian process on the setting's logarithm, since a step from 1 to 2 matters
    about as much as one from 20 to 40.
    """
    # Imported here because it is slow to load, and grading never needs it.
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    process = GaussianProcessRegressor(kernels.Matern(nu=2.5), optimizer=None, normalize_y=True)
    process.fit(np.log(tried)[:, None], scores)
    return process.predict(np.log(candidates)[:, None], return_std=True)
