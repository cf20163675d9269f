import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

from reference import parameter_grid


def searched(model, grid, X, y, X_test, **settings):
    search = GridSearchCV(model, grid, **settings).fit(X, y)
    return search.best_params_, search.best_score_, search.predict(X_test)


def mistake_no_scoring(model, grid, scoring, X_train, y_train, X_test):
    """The scoring is not passed on.

    Unless told otherwise, `GridSearchCV` uses the model's own score, which for a regressor is R².
    """
    return searched(model, grid, X_train, y_train, X_test, cv=3)


def mistake_five_folds(model, grid, scoring, X_train, y_train, X_test):
    """The default number of folds.

    `GridSearchCV` makes five folds unless told otherwise. How many does the docstring ask for?
    """
    return searched(model, grid, X_train, y_train, X_test, scoring=scoring)


def mistake_sign(model, grid, scoring, X_train, y_train, X_test):
    """The score has lost its sign.

    Turning it back into an error is right for a report. This function returns the score as
    scikit-learn gives it.
    """
    best, score, labels = searched(model, grid, X_train, y_train, X_test, scoring=scoring, cv=3)
    return best, abs(score), labels


def mistake_refits_the_original(model, grid, scoring, X_train, y_train, X_test):
    """The caller's model is fitted.

    The search works on copies, and has already refitted the best of them. Let it predict.
    """
    best, score, _ = searched(model, grid, X_train, y_train, X_test, scoring=scoring, cv=3)
    return best, score, model.set_params(**best).fit(X_train, y_train).predict(X_test)


def right_best_estimator(model, grid, scoring, X_train, y_train, X_test):
    search = GridSearchCV(estimator=clone(model), param_grid=grid, cv=3, scoring=scoring)
    search.fit(X_train, y_train)
    return [search.best_params_, search.best_score_, list(search.best_estimator_.predict(X_test))]


def right_pandas(model, grid, scoring, X_train, y_train, X_test):
    search = GridSearchCV(model, grid, scoring=scoring, cv=3, refit=False).fit(X_train, y_train)
    table = pd.DataFrame(search.cv_results_)
    best = table.loc[table.mean_test_score.idxmax()]
    winner = clone(model).set_params(**best.params).fit(X_train, y_train)
    return best.params, best.mean_test_score, pd.Series(winner.predict(X_test))


def right_by_hand(model, grid, scoring, X_train, y_train, X_test):
    candidates = parameter_grid(grid)
    models = [clone(model).set_params(**params) for params in candidates]
    scores = [cross_val_score(m, X_train, y_train, scoring=scoring, cv=3).mean() for m in models]
    best = np.argmax(scores)
    return candidates[best], scores[best], models[best].fit(X_train, y_train).predict(X_test)
