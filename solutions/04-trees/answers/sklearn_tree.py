import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score
from sklearn.model_selection import StratifiedShuffleSplit, train_test_split
from sklearn.tree import DecisionTreeClassifier


def hold_out(X, y, stratified=True):
    return train_test_split(X, y, test_size=0.2, stratify=y if stratified else None, random_state=1)


def fit_and_score(X_train, X_test, y_train, y_test, max_depth=2):
    tree = DecisionTreeClassifier(max_depth=max_depth, random_state=1).fit(X_train, y_train)
    return tree.score(X_test, y_test), tree.feature_importances_


def mistake_not_stratified(X, y):
    """The split is not stratified.

    Both parts should keep the classes in the same proportions. `train_test_split` does that only
    when you tell it which labels to stratify by.
    """
    return fit_and_score(*hold_out(X, y, stratified=False))


def mistake_training_accuracy(X, y):
    """Scored on the training rows.

    The tree is right, but it has already seen the rows that you test it on.
    """
    X_train, _, y_train, _ = hold_out(X, y)
    return fit_and_score(X_train, X_train, y_train, y_train)


def mistake_fitted_on_everything(X, y):
    """Fitted on all the rows.

    The test rows must play no part in fitting, or they are no test.
    """
    _, X_test, _, y_test = hold_out(X, y)
    return fit_and_score(X, X_test, y, y_test)


def mistake_no_depth_limit(X, y):
    """No limit on the depth.

    Left to itself, scikit-learn grows a tree until its leaves are pure.
    """
    return fit_and_score(*hold_out(X, y), max_depth=None)


def right_metric(X, y):
    X_train, X_test, y_train, y_test = hold_out(X, y)
    tree = DecisionTreeClassifier(criterion="gini", max_depth=2, random_state=1)
    tree.fit(X_train, y_train)
    return [accuracy_score(y_test, tree.predict(X_test)), list(tree.feature_importances_)]


def right_pandas(X, y):
    accuracy, importances = fit_and_score(*hold_out(pd.DataFrame(X), pd.Series(y)))
    return accuracy, pd.Series(importances)


def right_indices(X, y):
    train, test = next(StratifiedShuffleSplit(1, test_size=0.2, random_state=1).split(X, y))
    train = np.sort(train)
    return fit_and_score(X[train], X[test], y[train], y[test])
