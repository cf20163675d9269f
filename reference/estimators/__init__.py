"""The exercises, assembled into a library with scikit-learn's interface."""

from sklearn.exceptions import NotFittedError

from reference.estimators.bagging import BaggingClassifier, BaggingRegressor
from reference.estimators.boosting import AdaBoostClassifier, GradientBoostingRegressor
from reference.estimators.forests import RandomForestClassifier, RandomForestRegressor
from reference.estimators.linear import GradientDescentRegressor, LinearRegression, StandardScaler
from reference.estimators.logistic import LogisticRegression
from reference.estimators.metrics import (
    accuracy_score,
    mean_squared_error,
    r2_score,
    roc_auc_score,
    root_mean_squared_error,
)
from reference.estimators.model_selection import (
    bias_variance_decomposition,
    cross_val_score,
    train_test_split,
)
from reference.estimators.neighbors import KNeighborsClassifier
from reference.estimators.search import (
    BayesianSearchCV,
    GeneticSearchCV,
    GridSearchCV,
    RandomizedSearchCV,
)
from reference.estimators.trees import DecisionTreeClassifier, DecisionTreeRegressor
from reference.estimators.voting import VotingClassifier

__all__ = [
    "AdaBoostClassifier",
    "BaggingClassifier",
    "BaggingRegressor",
    "BayesianSearchCV",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "GeneticSearchCV",
    "GradientBoostingRegressor",
    "GradientDescentRegressor",
    "GridSearchCV",
    "KNeighborsClassifier",
    "LinearRegression",
    "LogisticRegression",
    "NotFittedError",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "RandomizedSearchCV",
    "StandardScaler",
    "VotingClassifier",
    "accuracy_score",
    "bias_variance_decomposition",
    "cross_val_score",
    "mean_squared_error",
    "r2_score",
    "roc_auc_score",
    "root_mean_squared_error",
    "train_test_split",
]
