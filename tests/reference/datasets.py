"""The data on which the reference is compared with scikit-learn."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import datasets, ensemble, linear_model, model_selection, neighbors, tree

import reference
from coffeeshop.data import busy_season

SKLEARN = SimpleNamespace(
    **vars(ensemble) | vars(linear_model) | vars(model_selection) | vars(neighbors) | vars(tree)
)

classification = pytest.mark.parametrize("name", ["comes_back", "breast_cancer", "wine"])
regression = pytest.mark.parametrize("name", ["tip", "diabetes"])


@cache
def raw(name):
    if name in ("tip", "comes_back"):
        season = busy_season(450)
        X, y = season.X, getattr(season, name)
    else:
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    # Read-only, so that a model that alters its input fails.
    X.flags.writeable = y.flags.writeable = False
    return X, y


@cache
def load(name):
    """(X, y, X_test, y_test), standardized, on a grid that survives scikit-learn's float32."""
    X, y = raw(name)
    X = np.round((X - X.mean(axis=0)) / X.std(axis=0) * 4096) / 4096
    train, test = np.split(np.random.default_rng(0).permutation(len(y)), [2 * len(y) // 3])
    parts = X[train], y[train], X[test], y[test]
    for part in parts:
        part.flags.writeable = False
    return parts


def fit_both(make, X, y, **fit_params):
    """Ours and scikit-learn's, each made by `make(library)`."""
    return [make(library).fit(X, y, **fit_params) for library in (reference, SKLEARN)]
