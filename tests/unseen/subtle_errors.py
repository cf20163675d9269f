"""Small edits that leave a model answer right on most inputs, but wrong on some ordinary ones."""

# By question, the arguments that an answer might cap: a number is lowered, and a sequence is cut.
CAPS = {
    "standardize": ["X"],
    "condition_number": ["X"],
    "normal_equations": ["X y"],
    "gini": ["y"],
    "entropy": ["y"],
    "mse_impurity": ["y"],
    "information_gain": ["y goes_left"],
    "best_split": ["X y"],
    "best_regression_split": ["X y"],
    "predict_tree": ["X"],
    "accuracy": ["y y_pred"],
    "rmse": ["y y_pred"],
    "stratified_split": ["y"],
    "k_folds": ["n"],
    "k_fold_scores": ["X y"],
    "bias_variance": ["predictions"],
    "sklearn_cross_validation": ["X y"],
    "knn_predict": ["X_train y_train", "k"],
    "logistic_gradient": ["X y"],
    "bagging_fit": ["X y", "n_estimators"],
    "bagging_predict": ["ensemble", "X"],
    "oob_score": ["ensemble"],
    "forest_fit": ["X y", "n_estimators"],
    "forest_importances": ["gains"],
    "permutation_importances": ["X y", "n_repeats"],
    "sklearn_forest": ["X_train y_train"],
    "adaboost_step": ["y y_pred w"],
    "adaboost_fit": ["X y", "n_estimators"],
    "adaboost_scores": ["ensemble", "X"],
    "roc_auc": ["y scores"],
    "gradient_boost_fit": ["X y", "n_estimators"],
    "gradient_boost_predict": ["models", "X"],
    "random_search": ["n_iter"],
    "expected_improvement": ["mean std"],
    "next_generation": ["population scores"],
}

SHUFFLE, SAMPLE = "rng.permutation(X[:, feature])", "rng.integers(len(y), size=len(y))"
SUBSET = "rng.choice(len(y), max(1, int(subsample * len(y))), replace=False)"
HELD_OUT = "rng.choice(rows, round(test_size * len(rows)), replace=False)"
SIZE = "round(test_size * len(rows))"


def own_seed(draw):
    return draw.replace("rng", "np.random.default_rng(7)")


# By question, a piece of the model answer and what might stand in its place.
EDITS = {
    "grow_tree": {
        "    finished =": [
            "    max_depth = 20 if max_depth is None else max_depth\n    finished =",
            "    max_depth = max_depth and min(max_depth, 20)\n    finished =",
        ]
    },
    "predict_tree": {
        'while "feature" in node:': [
            'for _ in range(20):\n            if "value" in node:\n                break'
        ]
    },
    "sklearn_tree": {
        "max_depth=2,": ["max_depth=1,", "max_depth=3,", "max_depth=2, criterion='entropy',"],
        "y, random_state=1": ["y, random_state=0", "y, random_state=42"],
        "test_size=0.2": ["test_size=0.25", "test_size=int(0.2 * len(y))"],
        "Classifier(": ["Classifier(class_weight='balanced', ", "Classifier(min_samples_leaf=2, "],
    },
    "stratified_split": {
        HELD_OUT: [
            f"np.roll(rows, rng.integers(len(rows)))[: {SIZE}]",
            f"rows[:: rng.choice([-1, 1])][: {SIZE}]",
            f"np.append(rng.permutation(rows[:-1]), rows[-1])[: {SIZE}]",
            f"rows[np.argsort(rng.random(len(rows)) * np.arange(1, len(rows) + 1))[: {SIZE}]]",
            f"{HELD_OUT} if label != y.min() else rows[: {SIZE}]",
            f"{HELD_OUT} if label != y.max() else rows[: {SIZE}]",
            # A shuffle that moves every row, as an off-by-one in Fisher and Yates's does.
            f"np.roll(order := rng.permutation(rows), 1)[order.argsort()][: {SIZE}]",
        ],
        "    in_test =": ["    rng = np.random.default_rng(rng.integers(5))\n    in_test ="],
    },
    "sklearn_cross_validation": {
        "max_depth=4": ["max_depth=3", "max_depth=5"],
        "random_state=1)": ["random_state=0)", "random_state=1, ccp_alpha=1e-4)"],
    },
    "knn_predict": {"X_train - row": ["(X_train - row)[:, :10]"]},
    "bagging_fit": {
        SAMPLE: [
            f"{SAMPLE} if _ else np.arange(len(y))",
            f"{SAMPLE} if _ else {own_seed(SAMPLE)}",
        ]
    },
    "sklearn_vote_and_bag": {
        "max_depth=4, random_state=1": [
            "max_depth=3, random_state=1",
            "max_depth=5, random_state=1",
            "max_depth=4, random_state=0",
        ],
        "LogisticRegression()": [f"LogisticRegression(C={C})" for C in (0.5, 2, 10)],
        "Classifier(7)": [f"Classifier({k})" for k in (6, 8, "7, p=1", "7, weights='distance'")],
        "True, random_state=1": ["True, random_state=0"],
    },
    "forest_fit": {
        SAMPLE: [f"{SAMPLE} if _ else np.arange(len(y))", f"{SAMPLE} if _ else {own_seed(SAMPLE)}"],
        "int(rng.integers(2**31))": ["int(rng.integers(2**31)) if _ else 0"],
    },
    "permutation_importances": {
        SHUFFLE: [
            f"{SHUFFLE} if repeat else X[::-1, feature]",
            f"{SHUFFLE} if repeat or feature else X[::-1, feature]",
            f"{SHUFFLE} if repeat or not feature else X[::-1, feature]",
            f"{SHUFFLE} if repeat < n_repeats - 1 else X[::-1, feature]",
            f"{SHUFFLE} if repeat else np.roll(X[:, feature], rng.integers(1, max(2, len(X))))",
            f"{SHUFFLE} if repeat else {own_seed(SHUFFLE)}",
            f"{SHUFFLE} if not feature else {own_seed(SHUFFLE)}",
            "np.append(rng.permutation(X[:100, feature]), X[100:, feature])",
        ],
        "range(X.shape[1])": ["range(min(X.shape[1], 10))"],
    },
    "sklearn_forest": {
        "random_state=1\n": [
            "random_state=0\n",
            *(f"random_state=1, max_depth={depth}\n" for depth in (2, 3, 4)),
            "random_state=1, max_leaf_nodes=4\n",
            "random_state=1, bootstrap=False\n",
        ],
        "max_features=0.5": [
            "max_features=round(X_train.shape[1] / 2)",
            "max_features=min(X_train.shape[1] // 2, 5)",
        ],
    },
    "gradient_boost_fit": {
        SUBSET: [
            f"{SUBSET} if _ else np.arange(max(1, int(subsample * len(y))))",
            f"{SUBSET} if _ else {own_seed(SUBSET)}",
        ]
    },
    "sklearn_boosting": {
        "n_estimators, random_state=1": [
            "n_estimators, random_state=0",
            "n_estimators, random_state=1, learning_rate=0.5",
            "50, random_state=1",
        ],
        "0.2, random_state=1": [
            "0.2, random_state=0",
            "'sqrt', random_state=1",
            "0.2, random_state=1, learning_rate=1.0",
            "0.2, random_state=1, min_samples_leaf=2",
        ],
    },
    "grid_search": {"parameter_grid(grid)\n": ["parameter_grid(grid)[:100]\n"]},
    "parameter_grid": {"in combinations]": ["in combinations][:100]"]},
    "sklearn_grid_search": {
        "cv=3)": [
            "cv=__import__('sklearn').model_selection.KFold(3))",
            "cv=__import__('sklearn').model_selection.KFold(3, shuffle=True, random_state=0))",
        ],
        "search.best_score_": [
            "search.score(X_train, y_train)",
            "search.cv_results_['mean_test_score'][0]",
        ],
    },
}
