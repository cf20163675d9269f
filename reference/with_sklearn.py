"""The closing exercise of assignments 04 to 09: the same job, done with scikit-learn.

Each function imports what it needs, so that it stands alone in a notebook and so that importing
this module stays quick.
"""

from typing import Any

import numpy as np


def sklearn_tree(X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Fit a small classification tree with scikit-learn, and test it on held-out rows.

    Split X and the labels y with `train_test_split`: 20% for testing, stratified by y, and
    random_state=1. Fit a `DecisionTreeClassifier` of depth at most 2, with random_state=1, on the
    training rows. Leave every other setting at its default.

    Return (accuracy, importances): the accuracy on the test rows, and the tree's feature
    importances, of shape (d,).
    """
    from sklearn.model_selection import train_test_split
    from sklearn.tree import DecisionTreeClassifier

    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.2, stratify=y, random_state=1
    )
    tree = DecisionTreeClassifier(max_depth=2, random_state=1).fit(X_train, y_train)
    return float(tree.score(X_test, y_test)), tree.feature_importances_


def sklearn_cross_validation(
    X: np.ndarray, y: np.ndarray, leaf_share: float = 0.14
) -> tuple[float, float]:
    """Compare a regression tree's training and cross-validation errors, with scikit-learn.

    The model is a `DecisionTreeRegressor` of depth at most 4, with random_state=1, whose leaves
    each hold at least the fraction leaf_share of the rows it is fitted on. Leave every other
    setting at its default. X has shape (n, d) with n ≥ 10, y has shape (n,), and
    0 < leaf_share < 1.

    Return (train_rmse, cv_rmse). The first is the RMSE on X and y of the tree fitted on all of
    them. The second comes from 10 folds without shuffling: average the ten mean squared errors,
    and then take the square root.
    """
    from sklearn.metrics import root_mean_squared_error
    from sklearn.model_selection import cross_val_score
    from sklearn.tree import DecisionTreeRegressor

    tree = DecisionTreeRegressor(max_depth=4, min_samples_leaf=leaf_share, random_state=1)
    fold_mse = -cross_val_score(tree, X, y, cv=10, scoring="neg_mean_squared_error")
    train_rmse = root_mean_squared_error(y, tree.fit(X, y).predict(X))
    return float(train_rmse), float(np.sqrt(fold_mse.mean()))


def sklearn_vote_and_bag(
    X_train: np.ndarray, y_train: np.ndarray, X_test: np.ndarray, n_estimators: int = 20
) -> tuple[np.ndarray, np.ndarray, float]:
    """Fit two scikit-learn ensembles on the training rows, and classify X_test with each.

    The features are already standardized. "The tree" is a `DecisionTreeClassifier` of depth at
    most 4, with random_state=1. Leave every setting that is not named here at its default.

    - A `VotingClassifier` takes a hard vote of a `LogisticRegression`, a `KNeighborsClassifier`
      with 7 neighbours, and the tree.
    - A `BaggingClassifier` with random_state=1 bags n_estimators copies of the tree, and scores
      itself out of bag.

    Return (vote_labels, bag_labels, oob_accuracy). The first two hold a label for each test row.
    """
    from sklearn.ensemble import BaggingClassifier, VotingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(max_depth=4, random_state=1)
    voters = [("logistic", LogisticRegression()), ("knn", KNeighborsClassifier(7)), ("tree", tree)]
    vote = VotingClassifier(voters, voting="hard").fit(X_train, y_train)
    bag = BaggingClassifier(tree, n_estimators=n_estimators, oob_score=True, random_state=1)
    bag.fit(X_train, y_train)
    return vote.predict(X_test), bag.predict(X_test), float(bag.oob_score_)


def sklearn_forest(
    X_train: np.ndarray, y_train: np.ndarray, X_test: np.ndarray, n_estimators: int = 20
) -> tuple[np.ndarray, np.ndarray]:
    """Fit a regression forest with scikit-learn on the training rows, and predict X_test.

    Use a `RandomForestRegressor` of n_estimators trees, with random_state=1. Set min_samples_leaf
    so that each leaf holds at least 12% of the rows, and max_features so that each node draws half
    of the features, rounded down. There are at least two features. Leave every other setting at
    its default.

    Return (predictions, importances): a number for each test row, and the forest's impurity
    importances, of shape (d,).
    """
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(
        n_estimators=n_estimators, min_samples_leaf=0.12, max_features=0.5, random_state=1
    ).fit(X_train, y_train)
    return forest.predict(X_test), forest.feature_importances_


def sklearn_boosting(
    X: np.ndarray, comes_back: np.ndarray, tip: np.ndarray, n_train: int, n_estimators: int = 10
) -> tuple[float, float]:
    """Boost stumps with scikit-learn, once for who comes back and once for the tip.

    Fit on the first n_train rows, and test on the rest. Both ensembles have n_estimators trees of
    depth 1, and random_state=1. Leave every setting that is not named here at its default.

    - An `AdaBoostClassifier` learns comes_back, whose labels are 0 and 1.
    - A `GradientBoostingRegressor` learns tip. Each round draws 80% of the rows, and each node
      draws 20% of the features. Give it these shares, and leave the rounding to it.

    Return (auc, rmse) on the test rows: the ROC AUC of AdaBoost's probabilities of class 1, and
    the RMSE of the predicted tips.
    """
    from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
    from sklearn.metrics import roc_auc_score, root_mean_squared_error

    classifier = AdaBoostClassifier(n_estimators=n_estimators, random_state=1)
    classifier.fit(X[:n_train], comes_back[:n_train])
    auc = roc_auc_score(comes_back[n_train:], classifier.predict_proba(X[n_train:])[:, 1])

    regressor = GradientBoostingRegressor(
        n_estimators=n_estimators, max_depth=1, subsample=0.8, max_features=0.2, random_state=1
    ).fit(X[:n_train], tip[:n_train])
    return float(auc), float(root_mean_squared_error(tip[n_train:], regressor.predict(X[n_train:])))


def sklearn_grid_search(
    model: Any,
    grid: dict[str, list[Any]],
    scoring: str,
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
) -> tuple[dict[str, Any], float, np.ndarray]:
    """Tune a scikit-learn model with `GridSearchCV` on the training rows, and predict X_test.

    model is unfitted, has any random_state already set, and must be left as it was. grid maps
    the names of its settings to lists of values. scoring is a name such as "accuracy" or
    "neg_mean_squared_error". Use cv=3, and leave every other setting at its default.

    Return (best_params, best_score, predictions): the best combination as a dict, its mean
    cross-validated score with the sign that scikit-learn gives it, and the predictions for X_test
    of that combination refitted on all the training rows.
    """
    from sklearn.model_selection import GridSearchCV

    search = GridSearchCV(model, grid, scoring=scoring, cv=3).fit(X_train, y_train)
    return search.best_params_, float(search.best_score_), search.predict(X_test)
