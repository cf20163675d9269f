import math

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor


def fitted(X, y, n_estimators, **changes):
    settings = {"min_samples_leaf": 0.12, "max_features": 0.5, "random_state": 1} | changes
    return RandomForestRegressor(n_estimators, **settings).fit(X, y)


def results(forest, X):
    return forest.predict(X), forest.feature_importances_


def mistake_twelve_rows(X_train, y_train, X_test, n_estimators=20):
    """Twelve rows, not 12%.

    Like `max_features`, `min_samples_leaf` reads an int as a count and a float as a share.
    """
    return results(fitted(X_train, y_train, n_estimators, min_samples_leaf=12), X_test)


def mistake_all_features(X_train, y_train, X_test, n_estimators=20):
    """Every node sees every feature.

    By default a `RandomForestRegressor` draws all the features, which is plain bagging.
    """
    return results(fitted(X_train, y_train, n_estimators, max_features=1.0), X_test)


def mistake_no_leaf_limit(X_train, y_train, X_test, n_estimators=20):
    """Leaves of any size.

    Your trees give a single customer a leaf of her own. Which setting limits the size of a leaf?
    """
    return results(fitted(X_train, y_train, n_estimators, min_samples_leaf=1), X_test)


def mistake_training_rows(X_train, y_train, X_test, n_estimators=20):
    """Predictions for the training rows.

    You return a tip for each row that the forest was fitted on. Which rows were you asked about?
    """
    return results(fitted(X_train, y_train, n_estimators), X_train)


def mistake_fixed_size(X_train, y_train, X_test, n_estimators=20):
    """Always twenty trees.

    Your forest has the same size whatever `n_estimators` is.
    """
    return results(fitted(X_train, y_train, 20), X_test)


def mistake_leaf_rounded_down(X_train, y_train, X_test, n_estimators=20):
    """Leaves of just under 12%.

    A count that is rounded down falls short of the share. scikit-learn takes the share itself.
    """
    leaf = max(1, int(0.12 * len(y_train)))
    return results(fitted(X_train, y_train, n_estimators, min_samples_leaf=leaf), X_test)


def mistake_square_root(X_train, y_train, X_test, n_estimators=20):
    """The square root of the features.

    That is the usual rule for classifiers, but this forest draws half.
    """
    return results(fitted(X_train, y_train, n_estimators, max_features="sqrt"), X_test)


def mistake_split_size(X_train, y_train, X_test, n_estimators=20):
    """The limit is on the node that splits.

    `min_samples_split` lets a large node cut off a tiny leaf. Another setting limits the leaves.
    """
    changes = {"min_samples_leaf": 1, "min_samples_split": 0.12}
    return results(fitted(X_train, y_train, n_estimators, **changes), X_test)


def right_counts(X_train, y_train, X_test, n_estimators=20):
    n, d = X_train.shape
    counts = {"min_samples_leaf": math.ceil(0.12 * n), "max_features": max(1, d // 2)}
    return results(fitted(X_train, y_train, n_estimators, **counts), X_test)


def right_pandas(X_train, y_train, X_test, n_estimators=20):
    forest = fitted(pd.DataFrame(X_train), pd.Series(y_train), n_estimators)
    return [pd.Series(part) for part in results(forest, pd.DataFrame(X_test))]


def right_own_average(X_train, y_train, X_test, n_estimators=20):
    forest = fitted(X_train, y_train, n_estimators)
    tips = np.mean([tree.predict(X_test) for tree in forest.estimators_], axis=0)
    return tips.tolist(), forest.feature_importances_.tolist()
