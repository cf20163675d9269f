import numpy as np
import pandas as pd
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.metrics import mean_squared_error, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from reference import roc_auc

STUMPS = {"max_depth": 1, "subsample": 0.8, "max_features": 0.2, "random_state": 1}


def boosted(X, labels, tip, n, rounds, score=AdaBoostClassifier.decision_function, **changes):
    ada = AdaBoostClassifier(n_estimators=rounds, random_state=1).fit(X[:n], labels[:n])
    tips = GradientBoostingRegressor(n_estimators=rounds, **STUMPS | changes).fit(X[:n], tip[:n])
    misses = tip[n:] - tips.predict(X[n:])
    return roc_auc_score(labels[n:], score(ada, X[n:])), np.sqrt(np.mean(misses**2))


def mistake_labels_for_scores(X, comes_back, tip, n_train, n_estimators=10):
    """The AUC of the predicted labels.

    `predict` gives only 0 and 1, so most pairs tie. The ROC curve needs to know how sure the
    model is.
    """
    return boosted(X, comes_back, tip, n_train, n_estimators, AdaBoostClassifier.predict)


def mistake_wrong_column(X, comes_back, tip, n_train, n_estimators=10):
    """The probability of the wrong class.

    `predict_proba` has a column for each class, in the order of `classes_`. Yours ranks the
    customers backwards.
    """
    auc, rmse = boosted(X, comes_back, tip, n_train, n_estimators)
    return 1 - auc, rmse


def mistake_no_root(X, comes_back, tip, n_train, n_estimators=10):
    """The MSE in place of the RMSE.

    Your error is in squared dollars.
    """
    auc, rmse = boosted(X, comes_back, tip, n_train, n_estimators)
    return auc, rmse**2


def mistake_default_depth(X, comes_back, tip, n_train, n_estimators=10):
    """The regressor's trees are not stumps.

    AdaBoost uses stumps unless told otherwise. Look up what `GradientBoostingRegressor` uses.
    """
    return boosted(X, comes_back, tip, n_train, n_estimators, max_depth=3)


def mistake_all_features(X, comes_back, tip, n_train, n_estimators=10):
    """Every node sees every feature.

    The regressor draws two things at random: rows for each round, and features for each node.
    Each has its own setting.
    """
    return boosted(X, comes_back, tip, n_train, n_estimators, max_features=None)


def mistake_one_feature(X, comes_back, tip, n_train, n_estimators=10):
    """A count of features in place of a share.

    20% of the shop's seven features is one, but X may have any number of columns.
    """
    return boosted(X, comes_back, tip, n_train, n_estimators, max_features=1)


def mistake_all_rows(X, comes_back, tip, n_train, n_estimators=10):
    """Every round sees every row.

    The regressor has a setting for the share of the rows that each round draws.
    """
    return boosted(X, comes_back, tip, n_train, n_estimators, subsample=1.0)


def right_decision_function(X, comes_back, tip, n_train, n_estimators=10):
    return list(boosted(X, comes_back, tip, n_train, n_estimators))


def right_own_auc(X, comes_back, tip, n_train, n_estimators=10):
    parts = train_test_split(X, comes_back, tip, train_size=n_train, shuffle=False)
    X_train, X_test, back_train, back_test, tip_train, tip_test = parts
    stump = DecisionTreeClassifier(max_depth=1, random_state=1)
    ada = AdaBoostClassifier(estimator=stump, n_estimators=n_estimators, random_state=1)
    ada.fit(X_train, back_train)
    tips = GradientBoostingRegressor(n_estimators=n_estimators, **STUMPS).fit(X_train, tip_train)
    mse = mean_squared_error(tip_test, tips.predict(X_test))
    return roc_auc(back_test, ada.predict_proba(X_test)[:, 1]), mse**0.5


def right_pandas(X, comes_back, tip, n_train, n_estimators=10):
    return boosted(pd.DataFrame(X), pd.Series(comes_back), pd.Series(tip), n_train, n_estimators)
