"""The course's models in NumPy: the functions that students write, and estimators built of them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reference.bagging import (
    bagging_fit,
    bagging_predict,
    hard_vote,
    knn_predict,
    logistic_gradient,
    oob_score,
)
from reference.boosting import (
    adaboost_fit,
    adaboost_scores,
    adaboost_step,
    gradient_boost_fit,
    gradient_boost_predict,
    roc_auc,
)
from reference.descent import gradient_descent, loss_fn, numerical_gradient, sse_gradient
from reference.evaluation import (
    bias_variance,
    diagnose,
    k_fold_scores,
    k_folds,
    rmse,
    stratified_split,
)
from reference.forests import (
    count_features,
    forest_fit,
    forest_importances,
    permutation_importances,
    random_feature_split,
)
from reference.linear import (
    condition_number,
    design_matrix,
    normal_equations,
    standardize,
    to_raw_units,
    to_standard_units,
)
from reference.splits import (
    best_regression_split,
    best_split,
    entropy,
    gini,
    information_gain,
    mse_impurity,
)
from reference.trees import accuracy, grow_tree, majority_class, predict_tree, tree_importances
from reference.tuning import (
    expected_improvement,
    grid_search,
    next_generation,
    parameter_grid,
    random_search,
)
from reference.with_sklearn import (
    sklearn_boosting,
    sklearn_cross_validation,
    sklearn_forest,
    sklearn_grid_search,
    sklearn_tree,
    sklearn_vote_and_bag,
)

if TYPE_CHECKING:
    from reference.estimators import (
        AdaBoostClassifier,
        BaggingClassifier,
        BaggingRegressor,
        BayesianSearchCV,
        DecisionTreeClassifier,
        DecisionTreeRegressor,
        GeneticSearchCV,
        GradientBoostingRegressor,
        GradientDescentRegressor,
        GridSearchCV,
        KNeighborsClassifier,
        LinearRegression,
        LogisticRegression,
        NotFittedError,
        RandomForestClassifier,
        RandomForestRegressor,
        RandomizedSearchCV,
        StandardScaler,
        VotingClassifier,
        accuracy_score,
        bias_variance_decomposition,
        cross_val_score,
        mean_squared_error,
        r2_score,
        roc_auc_score,
        root_mean_squared_error,
        train_test_split,
    )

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
    "accuracy",
    "accuracy_score",
    "adaboost_fit",
    "adaboost_scores",
    "adaboost_step",
    "bagging_fit",
    "bagging_predict",
    "best_regression_split",
    "best_split",
    "bias_variance",
    "bias_variance_decomposition",
    "condition_number",
    "count_features",
    "cross_val_score",
    "design_matrix",
    "diagnose",
    "entropy",
    "expected_improvement",
    "forest_fit",
    "forest_importances",
    "gini",
    "gradient_boost_fit",
    "gradient_boost_predict",
    "gradient_descent",
    "grid_search",
    "grow_tree",
    "hard_vote",
    "information_gain",
    "k_fold_scores",
    "k_folds",
    "knn_predict",
    "logistic_gradient",
    "loss_fn",
    "majority_class",
    "mean_squared_error",
    "mse_impurity",
    "next_generation",
    "normal_equations",
    "numerical_gradient",
    "oob_score",
    "parameter_grid",
    "permutation_importances",
    "predict_tree",
    "r2_score",
    "random_feature_split",
    "random_search",
    "rmse",
    "roc_auc",
    "roc_auc_score",
    "root_mean_squared_error",
    "sklearn_boosting",
    "sklearn_cross_validation",
    "sklearn_forest",
    "sklearn_grid_search",
    "sklearn_tree",
    "sklearn_vote_and_bag",
    "sse_gradient",
    "standardize",
    "stratified_split",
    "to_raw_units",
    "to_standard_units",
    "train_test_split",
    "tree_importances",
]


def __getattr__(name: str) -> Any:
    # The estimators load on first use: their base classes bring in scikit-learn, which takes a
    # second, and grading needs only the exercises.
    if name in __all__:
        return getattr(import_module("reference.estimators"), name)
    raise AttributeError(f"module 'reference' has no attribute {name!r}")
