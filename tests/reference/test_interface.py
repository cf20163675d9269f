"""What every estimator promises: it fits into scikit-learn's tools, and explains bad input."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import validate_data

import reference as ref
from reference import estimators
from tests.reference.datasets import load

PACKAGE = Path(ref.__file__).parent
TREE = ref.DecisionTreeClassifier(max_depth=3, random_state=0)
DEPTHS = {"max_depth": [1, 2]}
CLASSIFIERS = [
    TREE,
    ref.LogisticRegression(),
    ref.KNeighborsClassifier(),
    ref.VotingClassifier([("tree", TREE), ("knn", ref.KNeighborsClassifier())]),
    ref.BaggingClassifier(TREE, 5, random_state=0),
    ref.RandomForestClassifier(5, random_state=0),
    ref.AdaBoostClassifier(n_estimators=5, random_state=0),
    ref.GridSearchCV(TREE, DEPTHS, cv=2),
    ref.RandomizedSearchCV(TREE, DEPTHS, cv=2, random_state=0),
    ref.BayesianSearchCV(TREE, DEPTHS, cv=2, random_state=0),
    ref.GeneticSearchCV(TREE, DEPTHS, cv=2, random_state=0),
]
REGRESSORS = [
    ref.LinearRegression(),
    ref.GradientDescentRegressor(max_iter=50),
    ref.DecisionTreeRegressor(max_depth=2, random_state=0),
    ref.BaggingRegressor(n_estimators=5, random_state=0),
    ref.RandomForestRegressor(5, random_state=0),
    ref.GradientBoostingRegressor(n_estimators=10, subsample=0.8, random_state=0),
]
X, y, _, _ = load("wine")


def name_of(value):
    return type(value).__name__


def needs_models(model):
    return hasattr(model, "cv") or hasattr(model, "voting")


every_model = pytest.mark.parametrize("model", CLASSIFIERS + REGRESSORS, ids=name_of)


@pytest.mark.parametrize("model", [*CLASSIFIERS, *REGRESSORS, ref.StandardScaler()], ids=name_of)
def test_it_passes_sklearns_common_checks(model):
    check_estimator(model, on_skip=None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "model",
    [
        *(type(model)() for model in CLASSIFIERS + REGRESSORS if not needs_models(model)),
        ref.VotingClassifier([("tree", TREE), ("line", ref.LogisticRegression())], voting="soft"),
        ref.BaggingClassifier(ref.KNeighborsClassifier(3)),
        ref.GridSearchCV(ref.DecisionTreeRegressor(random_state=0), {"max_depth": [3, 6]}, cv=2),
    ],
    ids=name_of,
)
def test_defaults_and_other_settings_pass_the_common_checks_too(model):
    check_estimator(model, on_skip=None)


def test_the_common_checks_cover_every_estimator():
    exported = {name for name in ref.__all__ if hasattr(getattr(ref, name), "fit")}
    assert exported == {*map(name_of, CLASSIFIERS + REGRESSORS), "StandardScaler"}


@every_model
def test_the_data_is_checked_once_however_many_members_there_are(model, monkeypatch):
    checked = []

    def spy(estimator, *data, **options):
        checked.append(estimator)
        return validate_data(estimator, *data, **options)

    monkeypatch.setattr("reference.estimators.base.validate_data", spy)
    fitted = clone(model)
    fitted.fit(X, y).predict(X)
    assert checked == [fitted, fitted]


def test_an_ensemble_respects_the_methods_of_a_subclass():
    class Generous(ref.DecisionTreeRegressor):
        def predict(self, X):
            return super().predict(X) + 100

    assert ref.BaggingRegressor(Generous(), 3).fit(X, y).predict(X).min() >= 100


@every_model
def test_it_works_inside_sklearns_tools(model):
    assert is_classifier(model) == (model in CLASSIFIERS)
    assert repr(clone(model)) == repr(model)
    scores = cross_val_score(model, X, y, cv=2, error_score="raise")
    assert_allclose(scores, ref.cross_val_score(model, X, y, cv=2))
    assert scores.mean() > 0.5
    pipeline = make_pipeline(ref.StandardScaler(), model)
    grid = {"standardscaler": [ref.StandardScaler(), "passthrough"]}
    assert GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(X, y).score(X, y) > 0.5


@every_model
def test_a_seeded_fit_is_repeatable_from_pandas_and_survives_pickling(model):
    fitted = pickle.loads(pickle.dumps(clone(model).fit(X, y)))
    index = np.arange(len(y))[::-1]
    again = clone(model).fit(pd.DataFrame(X, index), pd.Series(y, index))
    assert_allclose(fitted.predict(X), again.predict(pd.DataFrame(X)), atol=1e-12)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=name_of)
def test_labels_may_be_text(model):
    names = np.array(["espresso", "latte", "mocha"])
    predicted = clone(model).fit(X, pd.Series(names[y])).predict(X)
    assert_array_equal(predicted, names[clone(model).fit(X, y).predict(X)])


@every_model
@pytest.mark.parametrize("columns", [["alcohol", "acid"], [0, 1]])
def test_reordered_columns_are_refused(model, columns):
    table = pd.DataFrame(X[:, :2], columns=columns)
    fitted = clone(model).fit(table, y)
    with pytest.warns(UserWarning, match="feature names"):
        assert_allclose(fitted.predict(table), fitted.predict(X[:, :2].tolist()))
    with pytest.raises(ValueError, match="same order"):
        fitted.predict(table[columns[::-1]])


@pytest.mark.parametrize("model", CLASSIFIERS, ids=name_of)
def test_every_classifier_can_be_bagged(model):
    assert ref.BaggingClassifier(model, 3, random_state=0).fit(X, y).score(X, y) > 0.8


@every_model
def test_bad_data_is_explained_and_leaves_no_stale_fit(model):
    holed = X.copy()
    holed[3, 2] = np.nan
    for bad_X, bad_y, message in [
        (holed, y, "X contains NaN"),
        (X, np.where(y == 0, np.nan, y), "y contains NaN"),
        (X, y[1:], "118, 117"),
        (X[:, 0], y, "reshape"),
        (X, np.column_stack([y, y]), "1d array"),
        (X[:0], y[:0], "0 sample"),
        ([["large"], ["small"]], [0, 1], "string to float"),
    ]:
        fitted = clone(model).fit(X, y)
        with pytest.raises(ValueError, match=message):
            fitted.fit(bad_X, bad_y)
        with pytest.raises(ref.NotFittedError, match="not fitted"):
            fitted.predict(X)
    fitted.fit(X, y)
    with pytest.raises(ValueError, match="X contains NaN"):
        fitted.predict(holed)
    with pytest.raises(ValueError, match=r"2 features, but .* expecting 13"):
        fitted.predict(X[:, :2])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (ref.DecisionTreeClassifier(criterion="mse"), "criterion.*gini"),
        (ref.DecisionTreeClassifier(max_depth=2.5), "max_depth"),
        (ref.DecisionTreeRegressor(min_samples_leaf=1.0), "min_samples_leaf"),
        (ref.DecisionTreeRegressor(random_state="one"), "random_state"),
        (ref.RandomForestClassifier(max_features=14), "max_features .* 13"),
        (ref.RandomForestRegressor(max_features="auto"), "max_features"),
        (ref.RandomForestRegressor(0), "n_estimators"),
        (ref.BaggingClassifier(ref.LinearRegression()), "instance of a classifier"),
        (ref.BaggingRegressor(ref.LinearRegression), "must be an instance"),
        (ref.AdaBoostClassifier(ref.KNeighborsClassifier()), "sample_weight"),
        (ref.AdaBoostClassifier(learning_rate=np.nan), "learning_rate"),
        (ref.GradientBoostingRegressor(subsample=1.5), "subsample"),
        (ref.GradientDescentRegressor(learning_rate=0.1), "diverges .* Stay under"),
        (ref.LogisticRegression(C=0), "'C' parameter"),
        (ref.LogisticRegression(max_iter=1), "No convergence"),
        (ref.KNeighborsClassifier(119), "n_neighbors .* 118"),
        (ref.VotingClassifier([TREE]), "unique name"),
        (ref.VotingClassifier([("a", TREE), ("a", TREE)]), "unique name"),
        (ref.GridSearchCV(TREE, {"depth": [1]}), "'max_depth'.* not 'depth'"),
        (ref.GridSearchCV(TREE, {"max_depth": 3}), "list of values"),
        (ref.GridSearchCV(TREE, {"max_depth": range(10**9)}), "limit is 1,000,000"),
        (ref.GridSearchCV(TREE, DEPTHS, cv=1), "'cv' parameter"),
        (ref.GridSearchCV(TREE, DEPTHS, scoring="mse"), "neg_mean_squared_error"),
        (ref.GridSearchCV(TREE, DEPTHS, scoring=lambda *_: np.nan), "is nan"),
        (ref.GridSearchCV(TREE, {"max_depth": [1, 0]}), "max_depth"),
        (ref.BaggingClassifier(ref.DecisionTreeClassifier(max_depth=0)), "max_depth"),
        (ref.BayesianSearchCV(TREE, DEPTHS, n_iter=0), "n_iter"),
        (ref.GeneticSearchCV(TREE, DEPTHS, mutation_rate=2), "mutation_rate"),
    ],
)
def test_a_bad_setting_is_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: clone(TREE).fit(X * 1j, y), "Complex"),
        (lambda: clone(TREE).fit(X, y + 0.5), "continuous"),
        (lambda: clone(TREE).fit(X[:2], ["tea", None]), "missing"),
        (lambda: clone(TREE).fit(X[:2], pd.Series(["tea", None], dtype="string")), "NaN"),
        (lambda: clone(TREE).fit(X[:2], pd.Series([1, None], dtype="Int64")), "NaN"),
        (lambda: ref.cross_val_score(TREE, X, y + 0.5), "continuous"),
        (lambda: clone(TREE).fit(X, y, sample_weight=y - 1), "sample_weight"),
        (lambda: ref.LogisticRegression().fit(X, 0 * y), "at least two classes"),
        (lambda: ref.RandomForestRegressor(oob_score=True).fit([[1]], [1]), "out of bag"),
        (lambda: ref.RandomForestClassifier().feature_importances_, "not fitted"),
        (lambda: ref.GridSearchCV(TREE, DEPTHS, refit=False).fit(X, y).predict(X), "refit"),
        (lambda: ref.accuracy_score([0, 1], ["0", "1"]), "text"),
        (lambda: ref.mean_squared_error([1, 2], [1]), "inconsistent"),
        (lambda: ref.roc_auc_score(y, y), "exactly two classes"),
        (lambda: ref.train_test_split(X, y[1:]), "inconsistent"),
        (lambda: ref.train_test_split(X, test_size=20), "test_size"),
        (lambda: ref.train_test_split([1], test_size=0.5), "too few rows"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_exercises_do_not_load_sklearn():
    code = (
        "import sys, reference; reference.gini([0, 1]); hasattr(reference, 'other');"
        "assert not {'sklearn', 'reference.estimators'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=PACKAGE.parent)


def test_no_exercise_or_course_test_names_an_estimator():
    names = "|".join(["estimators", *estimators.__all__])
    use = re.compile(rf"\breference\.({names})\b|from reference import .*\b({names})\b")
    exercises = set(PACKAGE.glob("*.py")) - {PACKAGE / "__init__.py"}
    course_tests = set(PACKAGE.parent.glob("solutions/*/tests/*.py"))
    assert exercises and course_tests
    assert [path for path in exercises | course_tests if use.search(path.read_text("utf-8"))] == []


def test_estimators_take_no_algorithm_from_sklearn():
    source = "\n".join(path.read_text("utf-8") for path in PACKAGE.glob("estimators/*.py"))
    imported = re.findall(r"^ *(?:from|import) ((?:sklearn|scipy)\.?\w*)", source, re.MULTILINE)
    assert set(imported) == {"sklearn.base", "sklearn.exceptions", "sklearn.utils"}


def test_every_estimator_is_exported():
    assert all(getattr(ref, name) is getattr(estimators, name) for name in estimators.__all__)
