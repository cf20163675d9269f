import numpy as np
from sklearn.model_selection import KFold, cross_val_predict, cross_validate
from sklearn.tree import DecisionTreeRegressor

from reference import k_fold_scores, rmse


def new_tree(leaf_share, max_depth=4):
    return DecisionTreeRegressor(max_depth=max_depth, min_samples_leaf=leaf_share, random_state=1)


def errors(tree, X, y, cv=10):
    """The training RMSE, and the MSE on each fold."""
    scores = cross_validate(tree, X, y, cv=cv, scoring="neg_mean_squared_error")["test_score"]
    return rmse(y, tree.fit(X, y).predict(X)), -scores


def mistake_mean_of_roots(X, y, leaf_share=0.14):
    """The mean of ten RMSEs.

    Your cv_rmse is too low. Which comes first here, the average or the root?
    """
    train, folds = errors(new_tree(leaf_share), X, y)
    return train, np.sqrt(folds).mean()


def mistake_no_root(X, y, leaf_share=0.14):
    """Mean squared errors, without their roots.

    Both of your errors are in squared dollars.
    """
    train, folds = errors(new_tree(leaf_share), X, y)
    return train**2, folds.mean()


def mistake_five_folds(X, y, leaf_share=0.14):
    """Five folds.

    That is scikit-learn's default. Ask for the number in the docstring.
    """
    train, folds = errors(new_tree(leaf_share), X, y, cv=5)
    return train, folds.mean() ** 0.5


def mistake_fixed_share(X, y, leaf_share=0.14):
    """leaf_share is ignored.

    Your leaves hold 14% of the rows, whatever the caller asks for.
    """
    train, folds = errors(new_tree(0.14), X, y)
    return train, folds.mean() ** 0.5


def mistake_no_depth_limit(X, y, leaf_share=0.14):
    """The depth is not limited.

    Large leaves hide this, but with small ones your tree grows deeper than the docstring allows.
    """
    train, folds = errors(new_tree(leaf_share, None), X, y)
    return train, folds.mean() ** 0.5


def right_cross_validate(X, y, leaf_share=0.14):
    train, folds = errors(new_tree(leaf_share), X, y, KFold(10))
    return [train, np.sqrt(np.mean(folds))]


def right_own_loop(X, y, leaf_share=0.14):
    folds = np.array(k_fold_scores(lambda: new_tree(leaf_share), X, y, 10, rmse))
    return rmse(y, new_tree(leaf_share).fit(X, y).predict(X)), np.mean(folds**2) ** 0.5


def right_held_out_predictions(X, y, leaf_share=0.14):
    tree = new_tree(leaf_share)
    squares = (y - cross_val_predict(tree, X, y, cv=10)) ** 2
    folds = [part.mean() for part in np.array_split(squares, 10)]
    return np.sqrt([(1 - tree.fit(X, y).score(X, y)) * y.var(), np.mean(folds)])
