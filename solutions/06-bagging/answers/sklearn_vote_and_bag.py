import numpy as np
from sklearn.ensemble import BaggingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from reference import hard_vote


def voters(k=7):
    tree = DecisionTreeClassifier(max_depth=4, random_state=1)
    return {"tree": tree, "knn": KNeighborsClassifier(k), "line": LogisticRegression()}


def fitted_bag(X, y, n_estimators, depth=4):
    tree = DecisionTreeClassifier(max_depth=depth)
    return BaggingClassifier(tree, n_estimators, oob_score=True, random_state=1).fit(X, y)


def both(X, y, X_test, n_estimators, k=7, voting="hard", depth=4):
    vote = VotingClassifier(list(voters(k).items()), voting=voting).fit(X, y)
    bag = fitted_bag(X, y, n_estimators, depth)
    return vote.predict(X_test), bag.predict(X_test), bag.oob_score_


def mistake_setting_for_score(X_train, y_train, X_test, n_estimators=20):
    """The setting, not the score.

    Your out-of-bag accuracy is 1, or True. `oob_score` is the switch that you set, and `score`
    needs data. What scikit-learn learns in `fit` has a name that ends in an underscore.
    """
    return *both(X_train, y_train, X_test, n_estimators)[:2], True


def mistake_training_rows(X_train, y_train, X_test, n_estimators=20):
    """Labels for the training rows.

    You return a label for each row that the models were fitted on. Which rows were you asked about?
    """
    return both(X_train, y_train, X_train, n_estimators)


def mistake_five_neighbours(X_train, y_train, X_test, n_estimators=20):
    """The default number of neighbours.

    Check that the vote's labels come first. If they do, count its neighbours: left to itself,
    `KNeighborsClassifier` asks five.
    """
    return both(X_train, y_train, X_test, n_estimators, k=5)


def mistake_deep_trees(X_train, y_train, X_test, n_estimators=20):
    """The bag holds fully grown trees.

    Your vote is right. Unless you hand it a model, `BaggingClassifier` bags trees of any depth.
    """
    return both(X_train, y_train, X_test, n_estimators, depth=None)


def mistake_soft_vote(X_train, y_train, X_test, n_estimators=20):
    """A soft vote.

    Your three models average their probabilities. In a hard vote, each names one label.
    """
    return both(X_train, y_train, X_test, n_estimators, voting="soft")


def mistake_fixed_size(X_train, y_train, X_test, n_estimators=20):
    """Always twenty trees.

    Your bag has the same size whatever `n_estimators` is.
    """
    return both(X_train, y_train, X_test, 20)


def mistake_training_accuracy(X_train, y_train, X_test, n_estimators=20):
    """The training accuracy.

    Your labels are right. `score` lets every tree vote on the rows that it was fitted on, whereas
    the bag works out its out-of-bag score during `fit`.
    """
    accuracy = fitted_bag(X_train, y_train, n_estimators).score(X_train, y_train)
    return *both(X_train, y_train, X_test, n_estimators)[:2], accuracy


def right_other_order(X_train, y_train, X_test, n_estimators=20):
    return list(both(X_train, y_train, X_test, n_estimators))


def right_own_vote(X_train, y_train, X_test, n_estimators=20):
    said = [model.fit(X_train, y_train).predict(X_test) for model in voters().values()]
    bag = fitted_bag(X_train, y_train, n_estimators)
    return list(hard_vote(np.array(said))), bag.predict(X_test).tolist(), bag.oob_score_


def right_scaled_again(X_train, y_train, X_test, n_estimators=20):
    vote = make_pipeline(StandardScaler(), VotingClassifier(list(voters().items())))
    bag = fitted_bag(X_train, y_train, n_estimators)
    return vote.fit(X_train, y_train).predict(X_test), bag.predict(X_test), bag.oob_score_
